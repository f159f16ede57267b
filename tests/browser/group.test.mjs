// A room with more people than seats.

import assert from 'node:assert/strict'
import test from 'node:test'
import { DRAW, X_WINS, agreement, openPlayers, playMoves, startServer } from './harness.mjs'

/** Opens a room for people called A, B, C and so on. */
async function gather(t, count) {
  const players = await openPlayers(t, (await startServer(t)).room(), count)
  for (const [index, player] of players.entries()) await player.rename('ABCD'[index])
  return players
}

/** Waits until every screen has this status and these people, in the order X, O, the queue. */
async function allShow(players, status, people) {
  const list = (rows) => rows.map(({ name, score }) => `${name} ${score}`).join(', ')
  await players[0].until({ status, people: (rows) => list(rows) === people })
  const agreed = await agreement(players)
  assert.match(agreed.status, status)
  assert.equal(list(agreed.people), people)
}

/** Like `playMoves`, but every screen must show each move before the next is made. */
async function playWatched(everyone, pair, cells) {
  for (const [ply, cell] of cells.entries()) {
    await pair[ply % 2].play(cell)
    assert.equal((await agreement(everyone)).board[cell], 'XO'[ply % 2])
  }
}

test('four people rotate through a win, a draw, a forfeit on time and a departure', async (t) => {
  const everyone = await gather(t, 4)
  const [a, b, c, d] = everyone
  await (await b.reveal(b.field('Winner stays'))).check()
  await a.press('10 s')
  await allShow(everyone, /X's turn/, 'A 0-0-0, B 0-0-0, C 0-0-0, D 0-0-0')
  await d.until({ note: /number 2 in the queue/ })

  await playWatched(everyone, [a, b], X_WINS)
  await allShow(everyone, /X wins!/, 'A 1-0-0, B 0-0-1, C 0-0-0, D 0-0-0')
  await d.page.getByText(/Next game in \d s/).waitFor()
  assert.equal(await a.button('Play again?').count(), 0)
  await allShow(everyone, /X's turn/, 'C 0-0-0, A 1-0-0, D 0-0-0, B 0-0-1')

  // After a draw, whoever has sat longer goes.
  await playWatched(everyone, [c, a], DRAW)
  await allShow(everyone, /Draw/, 'C 0-1-0, A 1-1-0, D 0-0-0, B 0-0-1')
  await allShow(everyone, /X's turn/, 'D 0-0-0, C 0-1-0, B 0-0-1, A 1-1-0')

  await playWatched(everyone, [d, c], [4, 0])
  await d.until({ clock: 'low' })
  await d.page.getByText('Time is nearly up.').waitFor({ state: 'attached' })
  const seconds = (await Promise.all(everyone.map((player) => player.screen()))).map((screen) => screen.seconds)
  assert.ok(Math.min(...seconds) > 0 && Math.max(...seconds) - Math.min(...seconds) <= 1, `countdowns: ${seconds}`)
  await allShow(everyone, /O wins!/, 'D 0-0-1, C 1-1-0, B 0-0-1, A 1-1-0')
  await b.until({ note: 'D ran out of time.' })
  await allShow(everyone, /X's turn/, 'B 0-0-1, C 1-1-0, A 1-1-0, D 0-0-1')

  await playWatched(everyone, [b, c], [4, 0])
  await c.press('Leave')
  await c.press('Confirm')
  await allShow([a, b, d], /X's turn/, 'A 1-1-0, B 1-0-1, D 0-0-1')
  assert.match(await d.page.locator('.last-result').textContent(), /B.* beat .*C.*, who was gone/)
})

test('someone can just watch, and then queue again at the back', async (t) => {
  const everyone = await gather(t, 4)
  const sides = (expected) => ({ people: (rows) => rows.map(({ name, side }) => name + side).join() === expected })
  await everyone[2].press('Just watch')
  await everyone[0].until(sides('AX,BO,D1,C'))
  await everyone[2].press('Join the queue')
  await everyone[0].until(sides('AX,BO,D1,C2'))
})

test('with Winner stays, Reset becomes Resign, and the settings lock during a game', async (t) => {
  const [a, b, c] = await gather(t, 3)
  assert.ok(await c.field('Winner stays').isDisabled())
  await (await a.reveal(a.field('Winner stays'))).check()
  await playMoves([a, b], [4, 0])
  await c.until({ board: 'O...X....' })
  assert.ok(await c.field('Winner stays').isChecked())
  assert.ok(await a.field('Winner stays').isDisabled())
  assert.equal(await b.offer('Reset').count(), 0)

  await b.press('Resign')
  await b.press('Confirm')
  await c.until({ status: /X wins!/, note: 'B resigned.' })
})

test('a half-typed name survives what happens in the room', async (t) => {
  const [a, b] = await gather(t, 2)
  await (await b.reveal(b.field('Your name'))).fill('Half')
  await a.play(4)
  await b.until({ board: '....X....' })
  assert.equal(await b.field('Your name').inputValue(), 'Half')

  await b.rename('   ')
  assert.equal(await b.field('Your name').inputValue(), 'B')
})
