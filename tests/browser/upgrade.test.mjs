// Pages and stored matches of the real release 1 meet the current build.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { X_WINS, agreement, playMoves } from './harness.mjs'
import { EMPTY_BOARD, allScore, allSee, close, gather, youAre } from './people.mjs'
import { startMixedRoom } from './release-1.mjs'

const ANN_WON = { Ann: '1-0-0', Bob: '0-0-1' }
const ONE_EACH = { Ann: '1-0-1', Bob: '1-0-1' }

/** Starts the next game, in which Bob is X, and plays these cells. */
async function rematch(ann, bob, cells) {
  await ann.press('Play again?')
  await bob.until({ seat: 'X', board: EMPTY_BOARD })
  await playMoves([bob, ann], cells)
}

/** Whatever was converted or merged is now stored, and must not be added again when it is read. */
async function reloadEach(players) {
  for (const player of players) {
    await player.page.reload()
    await player.until({ connection: 'live' })
  }
}

test('a match that release 1 stored opens with its names, seats, board and score, and goes on', async (t) => {
  const room = await startMixedRoom(t)
  const before = await gather(['Ann', 'Bob'], room.openOld)
  await playMoves(before, X_WINS)
  await rematch(...before, [0, 3])
  await allSee(before, { board: 'X..O.....' })
  await close(...before)

  // Alone at first, so that all she shows comes from her own storage.
  const ann = await room.openCurrent({ context: before[0].context })
  const { people } = await ann.until({ seat: 'O', board: 'X..O.....', status: /X's turn/, people: youAre('Ann') })
  assert.deepEqual(people.map(({ name, side, score }) => `${side} ${name} ${score}`), ['X Bob 0-0-1', 'O Ann 1-0-0'])
  const bob = await room.openCurrent({ context: before[1].context })
  await bob.until({ seat: 'X', board: 'X..O.....', people: youAre('Bob') })
  await allScore([ann, bob], ANN_WON)

  await playMoves([bob, ann], [1, 4, 2])
  await allScore([ann, bob], ONE_EACH)
  await reloadEach([ann, bob])
  await allScore([ann, bob], ONE_EACH)
})

for (const owner of ['old', 'current']) {
  test(`an old and a current page finish a game that the ${owner} one owns, and it counts once`, async (t) => {
    const room = await startMixedRoom(t)
    const builds = owner === 'old' ? [room.openOld, room.openCurrent] : [room.openCurrent, room.openOld]
    const pair = await gather(['Ann', 'Bob'], () => builds.shift()())
    const [ann, bob] = pair
    await playMoves(pair, X_WINS)
    await allSee(pair, { board: 'XXXOO....', status: /X wins!/ })
    await allScore(pair, ANN_WON)
    assert.deepEqual((await agreement(pair)).people.map((person) => person.owner), [true, false])

    await room.upgrade(owner === 'old' ? ann : bob)
    await allScore(pair, ANN_WON)
    await rematch(ann, bob, X_WINS)
    await allScore(pair, ONE_EACH)
    await reloadEach(pair)
    await allScore(pair, ONE_EACH)
  })
}

test('an old page watches two current ones, takes the room over mid-game, and each game counts once', async (t) => {
  const room = await startMixedRoom(t)
  const pair = await gather(['Ann', 'Bob'], room.openCurrent)
  const [ann, bob] = pair
  const [cat] = await gather(['Cat'], room.openOld)
  // Out of the queue, so that she takes no seat however long the players need to come back.
  await cat.press('Just watch')
  await cat.button('Join the queue').waitFor()
  await playMoves(pair, X_WINS)
  await cat.until({ board: 'XXXOO....', status: /X wins!/ })
  await rematch(ann, bob, [0, 3])
  await allSee([ann, bob, cat], { board: 'X..O.....' })

  const link = ann.page.url()
  for (const { page } of pair) await page.goto('about:blank')
  await cat.until({ owner: true, board: 'X..O.....' })
  for (const player of pair) {
    await player.page.goto(link)
    await player.until({ connection: 'live', owner: false, board: 'X..O.....' })
  }
  await playMoves([bob, ann], [1, 4, 2])
  await cat.until({ owner: true, board: 'XXXOO....', status: /X wins!/ })
  await allScore(pair, { ...ONE_EACH, Cat: '0-0-0' })

  await room.upgrade(cat)
  await allScore([ann, bob, cat], { ...ONE_EACH, Cat: '0-0-0' })
})
