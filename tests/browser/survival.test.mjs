// A match outlives reloads, sleeping phones, copied tabs and the loss of its owner or server.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { X_WINS, agreement, eventually, launchBrowser, openPlayer, openPlayers, playMoves, startServer } from './harness.mjs'
import { ON_RELAY, metric } from './probes.mjs'

/** A player in a browser of their own, all of which stops when the phone is locked. */
async function openOnPhone(t, link, options) {
  const browser = await launchBrowser(t)
  const player = await openPlayer(t, link, { browser, ...options })
  return Object.assign(player, {
    lock: () => process.kill(-browser.pid, 'SIGSTOP'),
    unlock: () => process.kill(-browser.pid, 'SIGCONT'),
  })
}

const isAway = (side) => (people) => people.some((person) => person.side === side && person.away)
const nobodyAway = (count) => (people) => people.length === count && !people.some(({ away }) => away)

for (const socket of ['stalled', 'closed']) {
  test(`the creator is frozen, their socket ${socket}, when the friend arrives`, async (t) => {
    const server = await startServer(t, socket === 'closed' ? ['--idle-timeout', '4'] : [])
    const link = server.room()
    const creator = await openOnPhone(t, link)
    creator.lock()
    if (socket === 'closed') await eventually(async () => assert.equal(await metric(server, 'connections'), 0))
    const friend = await openPlayer(t, link)
    await friend.until({ status: /Waiting/, owner: true })

    creator.unlock()
    const { seat } = await creator.until({ status: /X's turn/ })
    const { people } = await agreement([creator, friend])
    assert.equal(people.filter(({ owner }) => owner).length, 1)
    await playMoves(seat === 'X' ? [creator, friend] : [friend, creator], X_WINS)
  })
}

test("the owner's phone locks mid-game: the others carry on, and it wakes to its seat", async (t) => {
  const link = (await startServer(t)).room()
  const x = await openOnPhone(t, link)
  const [o, watcher] = await openPlayers(t, link, 2)
  await x.press('10 s')
  await x.play(0)
  await o.until({ board: 'X........' })

  x.lock()
  await o.until({ owner: true, people: isAway('X'), note: /reconnecting/ })
  await o.play(3)
  await watcher.until({ board: 'X..O.....' })
  // Until the turn that the old owner was timing is long over.
  await sleep(8_000)
  x.unlock()
  await x.until({ owner: false, seat: 'X', board: 'X..O.....' })
  await playMoves([x, o], [1, 4, 2])
  const { people } = await agreement([x, o, watcher])
  assert.deepEqual(people.map(({ score }) => score), ['1-0-0', '0-0-1', '0-0-0'])
})

test("the owner's tab closes, and so does the next owner's", async (t) => {
  const link = (await startServer(t)).room()
  const [x, o, third, fourth] = await openPlayers(t, link, 4)
  await playMoves([x, o], [4, 0])
  await x.page.close()
  await o.until({ owner: true, board: 'O...X....' })
  await o.page.close()
  await third.until({ owner: true, board: 'O...X....' })
  await agreement([third, fourth])
})

test('a player whose screen is off until every connection has died rejoins unaided', async (t) => {
  const server = await startServer(t, ['--idle-timeout', '9'])
  const link = server.room()
  const x = await openPlayer(t, link)
  const o = await openOnPhone(t, link)
  await x.play(0)
  await o.until({ link: 'direct', board: 'X........' })

  o.lock()
  await eventually(async () => assert.equal(await metric(server, 'connections'), 1))
  await x.until({ link: 'alone', people: isAway('O'), clock: (state) => state !== 'running' })
  o.unlock()
  await x.until({ link: 'direct', people: nobodyAway(2) })
  await playMoves([o, x], [3, 1, 4, 2])
})

test('countdowns agree though one clock is minutes off and another stood still in sleep', async (t) => {
  const link = (await startServer(t)).room()
  const slowWallClock = () => {
    const now = Date.now
    Date.now = () => now() - 7 * 60_000
  }
  const sleepyUptime = () => {
    const now = performance.now.bind(performance)
    let asleep = 0
    performance.now = () => now() - asleep
    window.nap = (ms) => {
      for (const wake = now() + ms; now() < wake; );
      asleep += ms
    }
  }
  const x = await openPlayer(t, link, { init: slowWallClock })
  const o = await openPlayer(t, link, { init: sleepyUptime })
  const assertAgreed = (most) =>
    eventually(async () => {
      const [one, other] = (await Promise.all([x.screen(), o.screen()])).map(({ seconds }) => seconds)
      assert.ok(Math.abs(one - other) <= 1 && one <= most && one > 15, `${one} s and ${other} s`)
    }, 5_000)
  await playMoves([x, o], [4, 8, 0])
  await assertAgreed(29)
  await o.page.evaluate(() => window.nap(5_000))
  await assertAgreed(27)
  await o.play(1)
})

test('twenty reloads at any moment leave no error, no ghost and equal boards', async (t) => {
  const link = (await startServer(t)).room()
  const everyone = await openPlayers(t, link, 3)
  const [x, o] = everyone
  await playMoves([x, o], [0, 3])
  for (let round = 0; round < 20; round++) {
    await everyone[round % 4 === 3 ? 1 : round % 2].page.reload({ waitUntil: 'commit' })
    // From before the wasm has run to the middle of a WebRTC handshake.
    await sleep(((round * 73) % 450) + (round % 4 === 1 ? 1000 : 0))
  }
  await x.until({ seat: 'X', people: nobodyAway(3) })
  await playMoves([x, o], [1, 4, 2])
  assert.equal((await agreement(everyone)).board, 'XXXOO....')
})

test('a match resumes after everyone has closed the page', async (t) => {
  const link = (await startServer(t)).room()
  const before = await openPlayers(t, link, 2)
  await playMoves(before, X_WINS)
  await before[0].press('Play again?')
  await playMoves(before.toReversed(), [4, 0])
  for (const { page } of before) await page.close()

  const after = []
  for (const { context } of before) after.push(await openPlayer(t, link, { context }))
  await after[1].play(8)
  const { board, people } = await agreement(after)
  assert.deepEqual([board, people.map(({ score }) => score)], ['O...X...X', ['0-0-1', '1-0-0']])
})

test('a duplicated tab is a second player, who can continue as the first instead', async (t) => {
  const link = (await startServer(t)).room()
  const first = await openPlayer(t, link)
  const copied = await first.page.evaluate(() => JSON.stringify(sessionStorage))
  assert.match(copied, /noughts:tab/)
  const init = `Object.assign(sessionStorage, ${copied})`
  const second = await openPlayer(t, link, { context: first.context, init })
  await second.until({ seat: 'O' })
  await first.until({ seat: 'X', people: nobodyAway(2) })

  await second.press('Continue as them')
  await first.until({ connection: 'displaced', seat: 'none' })
  await second.until({ seat: 'X', connection: 'live', people: nobodyAway(1) })
})

test('if two browsers hold one identity the newer keeps it, and they do not fight', async (t) => {
  const link = (await startServer(t)).room()
  const [x, o] = await openPlayers(t, link, 2)
  await x.play(0)
  const copy = await openPlayer(t, link, { storageState: await x.context.storageState() })
  await x.until({ connection: 'displaced' })
  await playMoves([o, copy], [3, 1, 4, 2])
  assert.equal((await x.screen()).connection, 'displaced')
})

test('moves that are lost, doubled or replayed after the rematch are each applied once', async (t) => {
  const link = (await startServer(t)).room()
  const unreliable = () => {
    delete window.RTCPeerConnection
    const { send } = WebSocket.prototype
    const post = (window.post = { copies: 2, sent: [] })
    WebSocket.prototype.send = function (text) {
      post.sent.push(() => send.call(this, text))
      for (let copy = 0; copy < post.copies; copy++) send.call(this, text)
    }
  }
  const x = await openPlayer(t, link, ON_RELAY)
  const o = await openPlayer(t, link, { init: unreliable })
  await playMoves([x, o], [0, 3, 1])
  await o.until({ status: /your move/ })
  await o.page.evaluate(async () => {
    window.post.copies = 0
    document.querySelector('[data-cell="4"]').click()
    await new Promise(setTimeout)
    window.post.copies = 2
  })
  await x.play(2)
  await x.press('Play again?')
  await playMoves([o, x], [8, 7])
  await o.page.evaluate(() => window.post.sent.splice(0).forEach((again) => again()))
  await o.play(6)
  assert.equal((await agreement([x, o])).board, '......XOX')
})

test('six people who open a new link at the same moment get one owner, one X and one O', async (t) => {
  const link = (await startServer(t)).room()
  const six = await openPlayers(t, 'about:blank', 6, { wait: false })
  await Promise.all(six.map(({ page }) => page.goto(link, { waitUntil: 'commit' })))
  const screens = await Promise.all(six.map((player) => player.until({ connection: 'live', people: nobodyAway(6) })))
  assert.equal(screens.filter(({ owner }) => owner).length, 1)
  assert.deepEqual(screens.map(({ seat }) => seat).sort(), ['O', 'X', 'none', 'none', 'none', 'none'])
})

test('the server restarts mid-game: board, seats and score survive, and a newcomer joins', async (t) => {
  const server = await startServer(t)
  const link = server.room()
  const x = await openPlayer(t, link)
  const o = await openPlayer(t, link, ON_RELAY)
  await playMoves([x, o], X_WINS)
  await x.press('Play again?')
  await o.play(4)
  await x.until({ board: '....X....' })

  await server.kill()
  await x.until({ link: 'offline', note: /offline/ })
  await x.cell(0).click()
  await server.start()
  await o.until({ board: 'O...X....' })
  const newcomer = await openPlayer(t, link)
  const { people } = await agreement([x, o, newcomer])
  assert.deepEqual(people.map(({ score }) => score), ['0-0-1', '1-0-0', '0-0-0'])
})

test('storage that is damaged, old or blocked never stops a game', async (t) => {
  const link = (await startServer(t)).room()
  const x = await openPlayer(t, link)
  const playerKeys = () => x.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(':player:')))
  const [old] = await playerKeys()
  await x.page.evaluate((key) => {
    const [room] = key.split(':').at(-1).split(' ')
    localStorage[`noughts:player:junk:${room}`] = 'not base64'
    localStorage[`noughts:player:later:${room}`] = btoa('\x02from a later release')
  }, old)
  await x.page.addInitScript(() => {
    const now = Date.now
    Date.now = () => now() + 31 * 24 * 3_600_000
  })
  await x.page.reload()
  await x.until({ seat: 'X', connection: 'live' })
  const keys = await playerKeys()
  assert.deepEqual([keys.length, keys.includes(old)], [3, true], 'nothing is removed')

  const blockStorage = () => {
    const get = () => {
      throw new DOMException('denied', 'SecurityError')
    }
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } })
  }
  await playMoves([x, await openPlayer(t, link, { init: blockStorage })], X_WINS)
})
