// No result is lost, reversed or made up, whoever closes the page and in whatever order they return.
// The cases that must outwait a clock are in tests/room/returning.rs.

import assert from 'node:assert/strict'
import { O_WINS, X_WINS, agreement, openPlayer, playMoves, startServer } from './harness.mjs'
import { overlapping } from './overlap.mjs'
import { EMPTY_BOARD, LONG_GONE_MS, allScore, allSee, assertNotOffered, close, gather, reopen } from './people.mjs'

const ANN_WON = { Ann: '1-0-0', Bob: '0-0-1' }

/** A new room in which Ann is X, Bob is O, and everyone has seen these moves. */
async function startGame(t, cells) {
  const link = (await startServer(t)).room()
  const players = await gather(['Ann', 'Bob'], () => openPlayer(t, link))
  await playMoves(players, cells)
  await allSee(players, { board: (board) => cells.every((cell) => board[cell] !== '.') })
  return { link, players }
}

overlapping('results', (test) => {
  test('two newcomers who find the room empty keep their game, and so do those who return', async (t, idle) => {
    const { link, players } = await startGame(t, X_WINS)
    await close(...players)
    await idle(LONG_GONE_MS)

    const newcomers = await gather(['Cat', 'Dan'], () => openPlayer(t, link))
    await playMoves(newcomers, O_WINS)
    const [ann, bob] = [await reopen(t, link, players[0]), await reopen(t, link, players[1])]
    await allScore([ann, bob, ...newcomers], { ...ANN_WON, Cat: '0-0-1', Dan: '1-0-0' })
  })

  test('someone who left mid-game has lost it, even if they rejoin an empty room', async (t) => {
    const { link, players } = await startGame(t, [0, 3])
    const bob = players[1]
    await bob.press('Leave')
    await bob.press('Confirm')
    await players[0].until({ status: /X wins!/ })
    await close(players[0])

    await bob.press('Rejoin')
    await bob.until({ connection: 'live', people: (people) => people.find(({ you }) => you)?.score === '0-0-1' })
    await assertNotOffered(bob, 'Claim the win')
    await allScore([await reopen(t, link, players[0]), bob], ANN_WON)
  })

  test('a game that was reset one move from its end can be put back, and not reset again', async (t) => {
    const { players } = await startGame(t, [0, 3, 1, 4])
    const [ann, bob] = players
    await bob.press('Reset')
    await bob.page.getByRole('button', { name: /Confirm/ }).click()
    await allSee(players, { board: EMPTY_BOARD })
    await assertNotOffered(bob, 'Put it back')

    await ann.press('Put it back')
    await allSee(players, { board: 'XX.OO....' })
    await bob.offer('Resign').waitFor({ state: 'attached' })
    await assertNotOffered(bob, 'Reset')
    await ann.play(2)
    await allScore(players, ANN_WON)
    assert.equal((await agreement(players)).status, 'X wins!')
  })
})
