// Games across NATs and firewalls, and paths that fail mid-game.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { hostGroup, tablesOf } from './class.mjs'
import { X_WINS, agreement, eventually, playMoves } from './harness.mjs'
import { NEEDS_HOMES, PUBLIC, playersAtHome, startInternet } from './homes.mjs'
import { readHandshake } from './seal.mjs'

const allOn = (players, link, ms) => Promise.all(players.map((player) => player.until({ link }, ms)))

const wasSentPublicAddress = ({ signals }) => signals.some((signal) => signal.includes(PUBLIC))

/** Two handshakes with them must have been tried, one after the players went direct. */
async function assertLearnedNothing(stranger) {
  const tries = () => stranger.signals.filter((signal) => readHandshake(signal).Offer).length
  const before = tries()
  await eventually(() => assert.ok(tries() > before), 40_000)
  await sleep(1_000)
  assert.deepEqual([wasSentPublicAddress(stranger), stranger.home.knocks()], [false, 0])
  await stranger.until({ link: 'relay' })
}

test('two friends are direct by their third move, and neither a watcher nor the queue learns an address', NEEDS_HOMES, async (t) => {
  const [x, o, watcher, queued] = await playersAtHome(t, Array(4).fill('preserving'))
  await watcher.press('Just watch')
  await x.press('None')
  await x.play(0)
  await assertLearnedNothing(o)
  await o.play(3)
  await allOn([x, o], 'direct', 5_000)
  assert.ok([x, o].every((player) => wasSentPublicAddress(player) && player.home.knocks() > 0))
  await Promise.all([watcher, queued].map(assertLearnedNothing))
})

test("nor does a locked group's big screen", NEEDS_HOMES, async (t) => {
  const { room, arrive } = await startInternet(t)
  const host = await arrive(room)
  const group = await hostGroup(host)
  const pupils = [await arrive(group), await arrive(group)]
  await host.press('Lock room')
  await host.press('Start')
  const screen = await arrive(group.replace('#', '?screen#'))
  await playMoves((await tablesOf(pupils))[0], X_WINS)
  await eventually(() => assert.ok(pupils.every(wasSentPublicAddress)))
  await assertLearnedNothing(screen)
})

test('two in one home are direct before either has moved', NEEDS_HOMES, async (t) => {
  const { room, arrive } = await startInternet(t)
  const x = await arrive(room)
  const pair = [x, await arrive(room, x)]
  await allOn(pair, 'direct')
  assert.ok(!pair.some(wasSentPublicAddress))
})

test('fully random NATs play on the relay, and give the handshake up', NEEDS_HOMES, async (t) => {
  const pair = await playersAtHome(t, ['random', 'random'])
  await playMoves(pair, X_WINS)
  const iceStates = () => pair[0].page.evaluate(() => window.iceStates)
  await eventually(async () => assert.match((await iceStates()).join(), /checking.*given up/))
  assert.ok(!(await iceStates()).includes('connected'))
  await allOn(pair, 'relay')
})

test('with UDP blocked for one of three, the game is played under one owner', NEEDS_HOMES, async (t) => {
  const { room, arrive } = await startInternet(t)
  const [x, o] = [await arrive(room), await arrive(room, 'no-udp')]
  const watcher = await arrive(room, x)
  const everyone = [x, o, watcher]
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
  await playMoves(pair, [0, 1])
  await allOn(pair, 'direct')

  o.home.block('udp')
  await x.play(2)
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
    await playMoves(pair, index ? [0, 8, 5] : [0, 8])
    await allOn(pair, 'direct')
    const { seat } = await roamer.until({ status: /your move/ })

    roamer.home.block('udp', 'tcp')
    const cut = Date.now()
    await roamer.cell(4).click()
    await Promise.all(pair.map((player) => player.until({ note: /reconnecting/ })))
    t.diagnostic(`both were told after ${Date.now() - cut} ms`)
    roamer.home.roam()
    await other.play(2)
    await roamer.until({ seat, link: 'direct', board: index ? 'X.X.OX..O' : 'X.O.X...O' })
    roamer.home.unblock()
  })
}
