// Which player a page becomes, when its browser holds several or cannot store any.

import { openPlayer, playMoves, startServer } from './harness.mjs'
import { overlapping } from './overlap.mjs'
import { allScore, allSee, close, gather, reopen, youAre } from './people.mjs'

/** Well past the 10 s for which the seat of a closed page is kept. */
const SEAT_LAPSED_MS = 14_000

const BOARD = 'X..O.....'

async function startGame(t, options) {
  const link = (await startServer(t)).room()
  const [ann, bob] = await gather(['Ann', 'Bob'], () => openPlayer(t, link, options))
  await playMoves([ann, bob], [0, 3])
  await ann.until({ board: BOARD })
  return { link, ann, bob }
}

async function openSecondTab(t, link, first) {
  const second = await openPlayer(t, link, { context: first.context })
  await second.until({ seat: 'none', board: BOARD, people: (people) => people.length === 3 })
  return second
}

/** Has Ann win, and checks that it is the only game that anyone is scored for. */
async function finish(ann, bob) {
  await playMoves([ann, bob], [1, 4, 2])
  const scored = (people) => people.filter(({ score }) => score !== '0-0-0').map(({ name, score }) => `${name} ${score}`)
  await allSee([ann, bob], { status: /X wins!/, people: (people) => scored(people).join() === 'Ann 1-0-0,Bob 0-0-1' })
}

overlapping('identity', (test) => {
  test('a tab whose twin closes does not take its seat unasked, and can continue as them', async (t, idle) => {
    const { link, ann, bob } = await startGame(t)
    const second = await openSecondTab(t, link, ann)
    await close(ann)
    await idle(SEAT_LAPSED_MS)
    await second.until({ seat: 'none', board: BOARD })

    await second.press('Continue as them')
    await second.until({ seat: 'X', people: youAre('Ann') })
    await finish(second, bob)
  })

  test('the question about a closed twin is asked again after a reload', async (t) => {
    const { link, ann } = await startGame(t)
    const second = await openSecondTab(t, link, ann)
    await close(ann)
    await second.button('Stay in the queue').waitFor()
    await second.page.reload()
    await second.press('Stay in the queue')
  })

  test('a player who opened a second tab and closed both comes back to their own seat', async (t) => {
    const { link, ann, bob } = await startGame(t)
    await close(ann, await openSecondTab(t, link, ann))

    const back = await reopen(t, link, ann)
    await back.until({ seat: 'X', board: BOARD, people: youAre('Ann') })
    await finish(back, bob)
  })

  test('where localStorage refuses writes, a reload keeps the seat', async (t) => {
    const refuseWrites = () => {
      const { setItem } = Storage.prototype
      Storage.prototype.setItem = function (key, value) {
        if (this === localStorage) throw new DOMException('full', 'QuotaExceededError')
        setItem.call(this, key, value)
      }
    }
    const { ann, bob } = await startGame(t, { init: refuseWrites })
    await bob.page.reload()
    await bob.until({ seat: 'O', board: BOARD, people: youAre('Bob') })
    await ann.page.reload()
    await ann.until({ seat: 'X', board: BOARD, people: youAre('Ann') })

    await playMoves([ann, bob], [1, 4, 2])
    await allScore([ann, bob], { Ann: '1-0-0', Bob: '0-0-1' })
  })
})
