// Nothing that a player has is deleted unless they ask.

import assert from 'node:assert/strict'
import test from 'node:test'
import { makeRoom } from '../../benches/browser/values.mjs'
import { inspect } from './checks.mjs'
import { hostGroup } from './class.mjs'
import { O_WINS, X_WINS, eventually, openPlayer, playMoves, startServer } from './harness.mjs'
import { ANN_LEADS, UNDER_WAY, assertHasMatch, startMatch } from './match.mjs'
import { allScore, allSee, close, gather, reopen } from './people.mjs'
import { plant, storedBy } from './stored.mjs'

const misdated = (days) => `{ const { now } = Date; Date.now = () => now() + ${days} * 86_400_000 }`
const tally = ({ page }) => page.locator('.tally b').textContent()

/** A page of this browser at the site's address, in which Noughts is not running. */
async function blankPage({ context }, server) {
  const page = await context.newPage()
  await page.goto(`${server.url}healthz`)
  return page
}

test('a match is kept through five weeks away, and through a visit with the wrong date', async (t) => {
  const server = await startServer(t)
  const { link, ann, bob } = await startMatch(t, server)
  await close(ann, bob)
  for (const days of [35, 400, -365]) {
    const options = { context: ann.context, init: misdated(days) }
    await close(await openPlayer(t, server.url, options))
    await close(await assertHasMatch(await openPlayer(t, link, options)))
  }
  const pair = [await reopen(t, link, bob), await assertHasMatch(await reopen(t, link, ann))]
  await playMoves(pair, [3, 1, 5])
  await allScore(pair, { Ann: '1-0-1', Bob: '1-0-1' })
})

test('a host whose second tab takes over, and who joins as someone else, can be the host again', async (t) => {
  const host = await openPlayer(t, (await startServer(t)).url)
  const link = await hostGroup(host)
  const second = await openPlayer(t, link, { context: host.context, wait: false })
  await second.until({ host: true, connection: 'live', people: (people) => !people.length })
  await host.press('Join as a second player')
  await host.until({ host: false, connection: 'live' })
  await close(host, second)
  await (await openPlayer(t, link, { context: host.context, wait: false })).until({ host: true, connection: 'live' })
})

test('damage to a stored player costs nothing, and to a game only that game; it is told once and kept', async (t) => {
  const server = await startServer(t)
  const { link, ann, bob } = await startMatch(t, server)
  await close(ann, bob)
  const page = await blankPage(ann, server)
  const isTold = (player) => player.page.getByText('It has been set aside').isVisible()

  for (const [part, score] of [[':player:', ANN_LEADS.Ann], [':game:', '0-0-0']]) {
    const stored = await storedBy(page)
    const area = Object.keys(stored.archive).some((key) => key.includes(part)) ? 'archive' : 'local'
    const [key, text] = Object.entries(stored[area]).find(([key]) => key.includes(part))
    const middle = text.length >> 1
    const damaged = `${text.slice(0, middle)}XXXXXXXX${text.slice(middle + 8)}`
    await plant(page, { [area]: { [key]: damaged } })

    const back = await reopen(t, link, ann)
    await eventually(async () => assert.ok(await isTold(back)))
    await back.until({ board: UNDER_WAY, seat: 'O', people: (rows) => rows[1].name === 'Ann' && rows[1].score === score })
    if (part === ':game:') await inspect(back, 'damage')
    await back.page.reload()
    await back.until({ connection: 'live' })
    assert.ok(!(await isTold(back)))
    await close(back)
    assert.ok(Object.values((await storedBy(page)).local).some((value) => Buffer.from(value, 'base64').includes(damaged)))
  }
  await allScore([await reopen(t, link, ann), await reopen(t, link, bob)], ANN_LEADS)
})

test('solo games and their scores outlive the tab, and two tabs share them', async (t) => {
  const { url } = await startServer(t)
  const mode = 'Or two people on one screen'
  const first = await openPlayer(t, url)
  await first.press('Unbeatable')
  await first.cell(0).click()
  await first.until({ board: 'X...O....' })
  await first.press(mode)
  for (const cell of O_WINS) await first.cell(cell).click()
  await first.press('Play again?')
  await first.cell(4).click()
  await first.until({ board: '....X....' })
  await close(first)

  const tabs = [await reopen(t, url, first), await reopen(t, url, first)]
  await tabs[0].press('Unbeatable')
  await tabs[0].until({ board: 'X...O....', status: /your move/ })
  for (const tab of tabs) await tab.press(mode)
  for (const [ply, cell] of [0, 3, 1, 5].entries()) {
    await tabs[ply % 2].cell(cell).click()
    await allSee(tabs, { board: (board) => board[4] === 'X' && board[cell] !== '.' })
  }
  await tabs[0].press('Play again?')
  await allSee(tabs, { board: '.........' })
  for (const tab of tabs) await eventually(async () => assert.equal(await tally(tab), '0–2'))
})

test('with storage full, play goes on, the page says so, and nothing old is dropped', async (t) => {
  const server = await startServer(t)
  const { link, ann, bob } = await startMatch(t, server)
  await ann.page.evaluate(() => {
    for (let size = 1 << 22, index = 0; size; index++) {
      try {
        localStorage.setItem(index, 'x'.repeat(size))
      } catch {
        size >>= 1
      }
    }
  })
  await playMoves([bob, ann], [3, 1, 5])
  await ann.page.getByText("new games won't be kept").waitFor()
  await allScore([ann, bob], { Ann: '1-0-1', Bob: '1-0-1' })
  assert.ok((await ann.button('Back up').boundingBox()).y < 200, 'it is on the screen')
  await inspect(ann, 'storage-full')
  await ann.press('Got it')
  await ann.page.getByText("new games won't be kept").waitFor({ state: 'hidden' })
  await close(ann, bob)
  await (await reopen(t, link, ann)).until({ seat: 'O', people: (rows) => /^1-0-/.test(rows[1].score) })
})

test('the page asks for lasting storage once a game has been finished', async (t) => {
  const init = () => (navigator.storage.persist = async () => (window.hasAsked = true))
  const link = (await startServer(t)).room()
  const pair = [await openPlayer(t, link, { init }), await openPlayer(t, link)]
  await playMoves(pair, X_WINS.slice(0, 4))
  assert.equal(await pair[0].page.evaluate(() => window.hasAsked), undefined)
  await pair[0].play(X_WINS[4])
  await pair[0].page.waitForFunction(() => window.hasAsked)
})

test('Forget says what will go, and then removes all of that room and nothing of another', async (t) => {
  const server = await startServer(t)
  const { link, ann, bob } = await startMatch(t, server)
  const room = new URL(link).hash.slice(1)
  await close(ann, bob)
  const others = await gather(['Ann'], () => reopen(t, server.room(), ann))
  others.push(...(await gather(['Cat'], () => openPlayer(t, others[0].page.url()))))
  await playMoves(others, X_WINS)
  await others[0].page.goto(server.url)
  const { page } = others[0]
  const keysOfRoom = async () => Object.values(await storedBy(page)).flatMap(Object.keys).filter((key) => key.includes(room))

  const rooms = await others[0].rooms()
  await others[0].press(/^Forget the room with .?Bob/)
  assert.match(await page.locator('dialog[open] h2').textContent(), /Bob.*unfinished game.*1–0–0/)
  await others[0].press('Keep it')
  assert.equal((await keysOfRoom()).length, 3)
  await others[0].press(/^Forget the room with .?Bob/)
  await others[0].press('Confirm')
  await eventually(async () => assert.deepEqual(await keysOfRoom(), []))
  await eventually(async () => assert.equal(await page.locator('[data-finished]').count(), 1))
  await rooms.click()
  await allScore(others, { Ann: '1-0-0', Cat: '0-0-1' })
})

test('a game that had to give up the table is offered to its players again', async (t) => {
  const link = (await startServer(t)).room()
  const [ann, bob] = await gather(['Ann', 'Bob'], () => openPlayer(t, link))
  await playMoves([ann, bob], [4, 0])
  await ann.until({ board: UNDER_WAY })
  await close(ann, bob)
  const others = await gather(['Cat', 'Dan'], () => openPlayer(t, link))
  await playMoves(others, X_WINS.slice(0, 2))
  const pair = [await reopen(t, link, ann), await reopen(t, link, bob)]
  await playMoves(others, X_WINS.slice(2))
  for (const other of others) await other.press('Leave')
  await pair[1].until({ note: /Your unfinished game has been kept/ })
  await inspect(pair[1], 'resume')
  await pair[1].press('Resume game')
  await allSee(pair, { board: UNDER_WAY })
  await playMoves(pair, [3, 1, 5])
  await allScore(pair, { Ann: '1-0-0', Bob: '0-0-1' })
})

test('rooms beyond the latest five are one tap away', async (t) => {
  const server = await startServer(t)
  const player = await openPlayer(t, `${server.url}healthz`, { wait: false })
  const rooms = Array.from({ length: 12 }, (_, index) => makeRoom(`room-${index}`, 1))
  await plant(player.page, { local: Object.assign({}, ...rooms.map(({ local }) => local)) })
  await player.page.goto(server.url)
  const listed = await player.rooms()
  await eventually(async () => assert.equal(await listed.count(), 5))
  assert.match(await listed.first().textContent(), /Sunny Heron.*1 won/)
  await player.press('Show all')
  await eventually(async () => assert.equal(await listed.count(), 12))
})
