// A room waits for a slow link and for a server that is down, but not for someone who never played.

import assert from 'node:assert/strict'
import { openInFirefox } from './firefox.mjs'
import { X_WINS, agreement, eventually, launchBrowser, openPlayer, playMoves, startServer } from './harness.mjs'
import { overlapping } from './overlap.mjs'
import { EMPTY_BOARD, allSee } from './people.mjs'
import { ON_RELAY } from './probes.mjs'
import { startProxy } from './proxy.mjs'

/** By then Firefox holds a redialled WebSocket back for longer than a test waits for anything. */
const OUTAGE_MS = 45_000
const SLOW_JOIN_MS = 60_000

const scoresOf = ({ people }) => people.map(({ score }) => score)

/** Runs in the page. Keeps it on the relay, and records whatever it shows, however briefly. */
function recordOnRelay() {
  delete window.RTCPeerConnection
  const seen = (window.seen = { notices: new Set(), owned: new Set() })
  let hasJoined = false
  new MutationObserver(() => {
    const { connection, link, owner } = document.querySelector('main')?.dataset ?? {}
    hasJoined ||= connection === 'live'
    if (!hasJoined) return
    seen.owned.add(owner === 'true')
    if (connection !== 'live') seen.notices.add(connection)
    if (link === 'offline') seen.notices.add(link)
    if (document.querySelector('[data-person*=away]')) seen.notices.add('someone is away')
  }).observe(document, { subtree: true, childList: true, attributes: true })
}

async function assertUndisturbed(owner, guest) {
  const recorded = ({ page }) => page.evaluate(() => ({ notices: [...window.seen.notices], owned: [...window.seen.owned] }))
  assert.deepEqual(
    { owner: await recorded(owner), guest: await recorded(guest) },
    { owner: { notices: [], owned: [true] }, guest: { notices: [], owned: [false] } },
  )
}

overlapping('patience', (test) => {
  test('after a long outage Firefox is back as soon as the server is, and has lost nothing', async (t, idle) => {
    const server = await startServer(t)
    const proxy = await startProxy(t, server)
    const link = server.room(proxy.url)
    const ann = await openPlayer(t, link, ON_RELAY)
    const bob = await openInFirefox(t, link, { 'media.peerconnection.enabled': false })
    const cat = await openPlayer(t, link, ON_RELAY)
    const everyone = [ann, bob, cat]
    await playMoves([ann, bob], [0, 3, 1])
    await allSee(everyone, { board: 'XX.O.....', link: 'relay' })

    await server.kill()
    await idle(OUTAGE_MS)
    // The worst moment for the server to return: Firefox has just been refused again.
    const tries = () => proxy.refused.filter(({ headers }) => /Firefox/.test(headers['user-agent'])).length
    const before = tries()
    await eventually(() => assert.ok(tries() > before, 'Firefox has stopped trying'), 90_000)
    await server.start()

    await bob.until({ connection: 'live', link: 'relay', seat: 'O', board: 'XX.O.....' })
    await playMoves([bob, ann], [4, 2])
    assert.deepEqual(scoresOf(await agreement(everyone)), ['1-0-0', '0-0-1', '0-0-0'])
  })

  test('a link preview that took a seat and went silent gives way to a friend, unscored', async (t) => {
    const link = (await startServer(t)).room()
    const ann = await openPlayer(t, link)
    const browser = await launchBrowser(t)
    await openPlayer(t, link, { browser })
    await ann.until({ status: /X's turn/ })
    process.kill(-browser.pid, 'SIGSTOP')
    await ann.play(4)

    const bob = await openPlayer(t, link)
    const { seat } = await bob.until({ seat: /[XO]/, board: EMPTY_BOARD, status: /X's turn/ })
    assert.deepEqual(new Set(scoresOf(await agreement([ann, bob]))), new Set(['0-0-0']))
    await playMoves(seat === 'X' ? [bob, ann] : [ann, bob], X_WINS)
    assert.deepEqual(scoresOf(await agreement([ann, bob])).slice(0, 2), ['1-0-0', '0-0-1'])
  })

  for (const [whose, ownerMs, guestMs] of [
    ["the owner's link", 3_000, 0],
    ["the guest's link", 0, 3_000],
    ['both links', 1_500, 1_500],
  ]) {
    test(`a 3 s round trip, spent on ${whose}, brings no notice and no change of owner`, async (t, idle) => {
      const server = await startServer(t)
      const { hash } = new URL(server.room())
      const open = async (roundTripMs) => {
        const proxy = await startProxy(t, server, { roundTripMs })
        return openPlayer(t, proxy.url + hash, { init: recordOnRelay, wait: false })
      }
      const owner = await open(ownerMs)
      await owner.until({ seat: 'X', link: 'alone' }, SLOW_JOIN_MS)
      const pair = [owner, await open(guestMs)]
      await idle()
      await pair[1].until({ seat: 'O', link: 'relay' }, SLOW_JOIN_MS)

      for (const [ply, cell] of X_WINS.entries()) {
        await assertUndisturbed(...pair)
        await pair[ply % 2].play(cell)
      }
      assert.deepEqual(scoresOf(await agreement(pair)), ['1-0-0', '0-0-1'])
      await assertUndisturbed(...pair)
    })
  }
})
