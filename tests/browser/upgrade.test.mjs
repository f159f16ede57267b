// Pages and stored matches of the real release 1 meet the current build.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { X_WINS, agreement, playMoves } from './harness.mjs'
import { startMixedRoom } from './release-1.mjs'

for (const [owner, order] of [
  ['old', ['openOld', 'openCurrent']],
  ['current', ['openCurrent', 'openOld']],
]) {
  test(`an old and a current page finish a game that the ${owner} one owns`, async (t) => {
    const room = await startMixedRoom(t)
    const pair = [await room[order[0]](), await room[order[1]]()]
    await playMoves(pair, X_WINS)

    const { board, status, people } = await agreement(pair)
    assert.deepEqual([board, status], ['XXXOO....', 'X wins!'])
    assert.deepEqual(people.map(({ score, owner }) => [score, owner]), [['1-0-0', true], ['0-0-1', false]])
  })
}
