// A match with something to lose.

import { X_WINS, openPlayer, playMoves } from './harness.mjs'
import { allScore, allSee, gather, youAre } from './people.mjs'

export const UNDER_WAY = 'O...X....'
export const ANN_LEADS = { Ann: '1-0-0', Bob: '0-0-1' }

/** Ann has won the first game. In the second Bob is X, and wins with 3, 1, 5. */
export async function startMatch(t, server) {
  const link = server.room()
  const [ann, bob] = await gather(['Ann', 'Bob'], () => openPlayer(t, link))
  await playMoves([ann, bob], X_WINS)
  await ann.press('Play again?')
  await playMoves([bob, ann], [4, 0])
  await allSee([ann, bob], { board: UNDER_WAY })
  return { link, ann, bob }
}

/** Waits until this page is Ann's in that match, and returns it. */
export async function assertHasMatch(player) {
  await player.until({ seat: 'O', board: UNDER_WAY, people: youAre('Ann') })
  await allScore([player], ANN_LEADS)
  return player
}
