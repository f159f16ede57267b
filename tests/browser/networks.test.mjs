// Games across NATs and firewalls, and paths that fail mid-game.
// Runs alone: other browsers would notice the interfaces that it adds.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { X_WINS, agreement, eventually, playMoves } from './harness.mjs'
import { NEEDS_HOMES, playersAtHome } from './homes.mjs'

const allOn = (players, link, ms) => Promise.all(players.map((player) => player.until({ link }, ms)))

test('fully random NATs play on the relay, and give the handshake up', NEEDS_HOMES, async (t) => {
  const pair = await playersAtHome(t, ['random', 'random'])
  await playMoves(pair, X_WINS)
  const iceStates = () => pair[0].page.evaluate(() => window.iceStates)
  await eventually(async () => assert.ok((await iceStates()).includes('given up')))
  assert.equal((await iceStates())[0], 'checking')
  assert.ok(!(await iceStates()).includes('connected'))
  await allOn(pair, 'relay')
})

test('with UDP blocked for one of three, the game is played under one owner', NEEDS_HOMES, async (t) => {
  const everyone = await playersAtHome(t, ['preserving', 'no-udp', 'preserving'])
  const [x, o, watcher] = everyone
  await playMoves([x, o], X_WINS)
  await watcher.until({ link: 'direct' })
  await allOn([x, o], 'relay')
  const { people } = await agreement(everyone)
  assert.deepEqual(people.map(({ owner }) => owner), [true, false, false])
  o.home.unblock()
})

test('port-preserving NATs go direct, and cutting either path or both loses no move', NEEDS_HOMES, async (t) => {
  const pair = await playersAtHome(t, ['preserving', 'preserving'])
  const [x, o] = pair
  await allOn(pair, 'direct')
  await x.play(0)

  o.home.block('udp')
  await playMoves([o, x], [1, 2])
  await allOn(pair, 'relay')
  await x.until({ owner: true })
  o.home.unblock()
  await allOn(pair, 'direct', 30_000)

  o.home.block('tcp')
  await o.play(4)
  // Long enough for the page to give its socket up.
  await sleep(5_000)
  await x.play(3)
  await allOn(pair, 'direct')
  o.home.unblock()

  await o.until({ status: /your move/ })
  o.home.block('udp', 'tcp')
  await o.cell(5).click()
  await sleep(10_000)
  await o.until({ link: 'offline', board: 'XOXXO....' })
  o.home.unblock()
  await playMoves([x, o], [7, 6, 8])
  assert.equal((await agreement(pair)).status, 'Draw.')
})

for (const [role, index] of [['owner', 0], ['guest', 1]]) {
  test(`the ${role} goes from Wi-Fi to cellular with a move on its way`, NEEDS_HOMES, async (t) => {
    const pair = await playersAtHome(t, ['preserving', 'preserving'])
    const [roamer, other] = index ? pair.toReversed() : pair
    await allOn(pair, 'direct')
    await playMoves(pair, index ? [0] : [0, 8])
    const { seat } = await roamer.until({ status: /your move/ })

    roamer.home.block('udp', 'tcp')
    const cut = Date.now()
    await roamer.cell(4).click()
    await Promise.all(pair.map((player) => player.until({ note: /reconnecting/ })))
    t.diagnostic(`both were told after ${Date.now() - cut} ms`)
    roamer.home.roam()
    await other.play(2)
    await roamer.until({ seat, link: 'direct', board: index ? 'X.X.O....' : 'X.O.X...O' })
    roamer.home.unblock()
  })
}
