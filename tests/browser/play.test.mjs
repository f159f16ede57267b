// Two people play a game over a link.

import assert from 'node:assert/strict'
import test from 'node:test'
import { DRAW, O_WINS, X_WINS, agreement, openPlayer, openPlayers, playMoves, startServer } from './harness.mjs'

const EMPTY = '.........'

test('X wins, O wins and they draw, with marks swapped for each game', async (t) => {
  const server = await startServer(t)
  const first = await openPlayer(t, server.room())
  await first.until({ seat: 'X', owner: true, link: 'alone', status: /Waiting/ })
  const second = await openPlayer(t, first.page.url())
  const both = [first, second]
  await second.until({ seat: 'O', owner: false, status: "X's turn", link: 'direct' })

  await playMoves([first, second], X_WINS)
  await second.until({ board: 'XXXOO....', status: /X wins!/, note: /completed a line/ })
  await second.press('Play again?')

  await first.until({ seat: 'O', board: EMPTY })
  await playMoves([second, first], O_WINS)
  await second.until({ board: 'XXO.O.O.X', status: /O wins!/ })
  await first.press('Play again?')

  await playMoves([first, second], DRAW)
  const { status, people } = await agreement(both)
  assert.equal(status, 'Draw.')
  assert.deepEqual(people.map(({ score }) => score), ['2-1-0', '0-1-2'])
})

test('a spectator who joins mid-game sees the board, and their clicks do nothing', async (t) => {
  const room = (await startServer(t)).room()
  const [x, o] = await openPlayers(t, room, 2)
  await playMoves([x, o], [0, 3, 1])

  const spectator = await openPlayer(t, room)
  await spectator.until({ seat: 'none', board: 'XX.O.....', status: "O's turn", note: /next to play/ })
  assert.equal(await spectator.offer('Reset').count(), 0)
  await spectator.cell(8).click()
  await x.cell(7).click()
  await o.cell(0).click()

  await playMoves([o, x], [4, 2])
  assert.equal((await agreement([x, o, spectator])).board, 'XXXOO....')
})

test('two rooms on one server stay apart', async (t) => {
  const server = await startServer(t)
  const [here, there] = await Promise.all([openPlayers(t, server.room(), 2), openPlayers(t, server.room(), 2)])
  await Promise.all([playMoves(here, [0, 1, 2]), playMoves(there, [8, 7])])

  const seen = [await agreement(here), await agreement(there)]
  assert.deepEqual(seen.map(({ board }) => board), ['XOX......', '.......OX'])
  assert.deepEqual(seen.map(({ people }) => people.length), [2, 2])
})

test('a game is finished after the server is killed', async (t) => {
  const server = await startServer(t)
  const pair = await openPlayers(t, server.room(), 2)
  await playMoves(pair, X_WINS.slice(0, 2))
  for (const player of pair) await player.until({ link: 'direct' })

  await server.kill()
  await assert.rejects(fetch(server.url))
  await playMoves(pair, X_WINS.slice(2))
  assert.equal((await agreement(pair)).status, 'X wins!')
})

test('a game is played from a plain-http LAN address', async (t) => {
  const server = await startServer(t)
  if (!server.lanUrl) return t.skip('this machine has no LAN address')
  const pair = await openPlayers(t, server.room(server.lanUrl), 2)
  assert.equal(await pair[0].page.evaluate(() => isSecureContext), false)

  await pair[1].until({ link: 'direct' })
  await playMoves(pair, O_WINS)
  assert.equal((await agreement(pair)).status, 'O wins!')
})

test('Reset asks first, clears the board unscored and says who did it', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await o.rename('Second')
  await playMoves([x, o], [0, 3])

  for (const decline of [() => o.press('Keep playing'), () => o.page.keyboard.press('Escape')]) {
    await o.press('Reset')
    await o.page.getByRole('dialog').waitFor()
    await decline()
    await o.page.getByRole('dialog').waitFor({ state: 'hidden' })
  }
  assert.equal((await agreement([x, o])).board, 'X..O.....')

  await o.press('Reset')
  await o.press('Confirm')
  const { people } = await x.until({ seat: 'X', board: EMPTY, note: 'Second reset the board.' })
  assert.deepEqual(people.map(({ score }) => score), ['0-0-0', '0-0-0'])
})

test('the question is withdrawn if the game ends while it is open', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await playMoves([x, o], X_WINS.slice(0, 4))
  await o.press('Reset')
  await o.page.getByRole('dialog').waitFor()
  await x.play(X_WINS[4])
  await o.page.getByRole('dialog').waitFor({ state: 'hidden' })
  await o.until({ status: /X wins!/ })
})

test('Leave asks first, then forfeits the game, and Rejoin comes back with the score', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await playMoves([x, o], [0, 3])
  await o.press('Leave')
  await o.press('Confirm')
  await x.until({ status: /X wins!.*Waiting/, note: /left the game/ })
  await o.until({ seat: 'none', status: 'You left the room' })
  assert.equal(await o.button('New room').count(), 1)

  await o.press('Rejoin')
  await o.until({ seat: 'X', board: EMPTY })
  assert.deepEqual((await agreement([x, o])).people.map(({ score }) => score), ['0-0-1', '1-0-0'])
})

test('the win can be claimed from a player who stays away', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await playMoves([x, o], [0, 3, 1])
  await o.page.goto('about:blank')
  await x.until({ status: "O's turn", note: /reconnecting/, clock: 'paused' })
  await x.page.getByText(/Seat saved for \d+ s/).waitFor()

  await x.press('Claim the win')
  await x.until({ status: /X wins!/ })
})
