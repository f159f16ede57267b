// What people read about themselves, each other and the game.

import assert from 'node:assert/strict'
import test from 'node:test'
import { DRAW, X_WINS, eventually, openPlayer, playMoves, startServer } from './harness.mjs'
import { ON_RELAY } from './probes.mjs'

const PHONE = { ...ON_RELAY, viewport: { width: 390, height: 664 } }

async function gather(t, ...names) {
  const room = (await startServer(t)).room()
  const players = []
  for (const name of names) {
    players.push(await openPlayer(t, room, PHONE))
    await players.at(-1).rename(name)
  }
  for (const player of players) await player.until({ people: (rows) => rows.map(({ name }) => name).join() === names.join() })
  return players
}

async function assertOnFirstScreen(locator) {
  await locator.page().evaluate(() => scrollTo(0, 0))
  const { y, height } = await locator.boundingBox()
  assert.ok(y >= 0 && y + height <= locator.page().viewportSize().height, `${await locator.textContent()} is at ${y}`)
}

/** The name and picture in each seat, from the left. */
const seats = ({ page }) =>
  page.$$eval('.seat', (all) =>
    all
      .sort((a, b) => a.offsetLeft - b.offsetLeft)
      .map((seat) => [seat.querySelector('.called').textContent, seat.querySelector('.face svg').outerHTML]),
  )

test('people keep their side and picture while marks swap, over their score and last games', async (t) => {
  const everyone = await gather(t, 'Ann', 'Ben', 'Cat')
  const [ann, ben, cat] = everyone
  const before = await Promise.all(everyone.map(seats))
  assert.deepEqual(before[1], before[0].toReversed())
  await playMoves([ann, ben], X_WINS)
  await ann.until({ headline: 'You won' })
  await ben.until({ headline: 'Ann won' })
  await ben.press('Play again?')
  await ann.until({ headline: "Ben's turn", note: 'Ben started a new game. You are O.' })
  await cat.until({ headline: "Ben's turn" })
  assert.deepEqual(await Promise.all(everyone.map(seats)), before)

  await playMoves([ben, ann], DRAW)
  const tally = ({ page }) => page.locator('.tally > *').allInnerTexts()
  await eventually(async () => assert.deepEqual([await tally(ann), await tally(ben)], [['1–0', '1 draw'], ['0–1', '1 draw']]))
  await ben.press(/^People here: 3/)
  await assertOnFirstScreen(ben.page.getByRole('img', { name: /last games: .Ann., a draw/ }))
})

test('a family of five sees who is waiting, is offered Take turns, and reads who plays next', async (t) => {
  const [ann, ben, cat, dan] = await gather(t, 'Ann', 'Ben', 'Cat', 'Dan', 'Eve')
  await assertOnFirstScreen(ben.page.getByText('Cat and 2 more are waiting to play.'))
  await playMoves([ann, ben], X_WINS)
  assert.equal(await ben.page.locator('header .face').count(), 3)
  await assertOnFirstScreen(ben.button('Take turns'))
  assert.equal(await cat.button('Take turns').count(), 0)

  await ben.press('Take turns')
  await Promise.all([dan.page.getByText('Cat plays Ann next.').waitFor(), cat.page.getByText('You play Ann next.').waitFor()])
  await ben.until({ note: /^Taking turns: you go to the back of the queue/ })
  await ann.press('Leave')
  await dan.until({ note: /Ann left\./, seat: (seat) => seat !== 'none' })
})

test('a claimed win shows as the result, and both the absent and those who leave are told', async (t) => {
  const [ann, ben] = await gather(t, 'Ann', 'Ben')
  const link = ben.page.url()
  await playMoves([ann, ben], [0, 3])
  await ann.until({ board: 'X..O.....' })
  await ben.page.goto('about:blank')
  await ann.press('Claim the win')
  await ann.until({ headline: 'You won', note: 'Ben was away too long.' })
  await ben.page.goto(link)
  await ben.until({ headline: 'Ann won', note: 'You were away too long.' })

  await ben.press('Play again?')
  await playMoves([ben, ann], [0, 3])
  await ann.press('Leave')
  await ann.press('Confirm')
  await ann.until({ note: /counts as a loss/ })
})

test('a reaction shows briefly by its sender, and can be hidden', async (t) => {
  const [ann, ben, cat] = await gather(t, 'Ann', 'Ben', 'Cat')
  await assertOnFirstScreen(cat.button('React'))
  await ben.press('Hide reactions')
  await cat.press('Wow')
  const bubble = ann.page.locator('header [data-says="😮"]')
  await bubble.waitFor()
  await ann.page.getByText('Cat: Wow.').waitFor({ state: 'attached' })
  await bubble.waitFor({ state: 'detached' })

  await ann.press('Hello')
  await cat.page.locator('.seat [data-says="👋"]').waitFor()
  assert.equal(await ben.page.locator('[data-says]').count(), 0)
  await ben.page.reload()
  await ben.press('Show reactions')
  await ben.button('React').waitFor()
})

test('a name is changed by tapping it, is kept whole, and is told from its twin', async (t) => {
  const [ann, ben] = await gather(t, 'Ann', 'Ben')
  const { x, y } = await ann.page.locator('.seat').getByText('Ann').boundingBox()
  await ann.page.mouse.click(x + 5, y + 5)
  await ann.page.locator('input:focus').waitFor()
  await ann.page.keyboard.insertText('The Mighty Noughts Fan 🇧🇷')
  await ann.page.getByText('24 of 24 characters').last().waitFor()
  await ann.page.keyboard.insertText('!')
  await ann.page.getByText('Too long').last().waitFor()
  await ann.page.keyboard.press('Enter')
  await ben.until({ headline: "The Mighty Noughts Fan 🇧🇷's turn" })

  await ben.rename('\u200b')
  assert.equal(await ben.field('Your name').inputValue(), 'Ben')
  await ann.rename('Ben\u2069\u202e')
  await eventually(async () => assert.deepEqual((await seats(ben)).map(([name]) => name).sort(), ['Ben (1)', 'Ben (2)']))
})

test('a page that the browser has translated keeps updating, and leaves names alone', async (t) => {
  const ann = await openPlayer(t, (await startServer(t)).url)
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)
    const texts = []
    while (walker.nextNode()) texts.push(walker.currentNode)
    for (const text of texts.filter((it) => it.parentElement.translate)) {
      text.replaceWith(Object.assign(document.createElement('font'), { textContent: text.data.toUpperCase() }))
    }
  }
  await ann.page.evaluate(translate)
  await ann.until({ headline: 'WHO WILL YOU PLAY?' })
  const ben = await openPlayer(t, ann.page.url())
  await ben.rename('Ben')
  await ann.play(0)
  await ann.until({ headline: "Ben's turn", status: "O's turn" })
  await ann.page.evaluate(translate)
  await ann.until({ headline: "Ben'S TURN", people: (rows) => rows[1].name === 'Ben' })
  await playMoves([ben, ann], X_WINS.slice(1))
  await ann.until({ headline: 'You won', people: (rows) => rows[0].score === '1-0-0' })
})

test('a browser that will not remember the player says so', async (t) => {
  const init = () => Object.defineProperty(window, 'localStorage', { value: null })
  const player = await openPlayer(t, (await startServer(t)).url, { init })
  await player.page.getByText("won't be kept").waitFor()
})
