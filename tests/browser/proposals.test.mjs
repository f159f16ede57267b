// A match between two who are both there: its rules, clocks, offers and notifications.

import assert from 'node:assert/strict'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { X_WINS, eventually, openPlayer, playMoves, startServer } from './harness.mjs'
import { allScore, allSee, gather } from './people.mjs'

const tally = ({ page }) => page.locator('.tally').innerText()

test('a match on a clock for the whole game has a take-back, a draw, a resignation and an end', async (t) => {
  const room = (await startServer(t)).room()
  const [ann, bob] = await gather(['Ann', 'Bob'], () => openPlayer(t, room))
  await ann.press('First to 2')
  await ann.press('10 min')
  await bob.until({ note: /Ann chose a match, first to 2/ })
  await playMoves([ann, bob], [0, 3, 8])
  await eventually(async () => assert.match(await bob.page.locator('[role=timer]').textContent(), /^(10:0\d|9:\d\d)$/))
  await ann.reveal(ann.offer('Ask to take back'))
  await inspect(ann, 'offering')
  await ann.press('Ask to take back')
  await bob.until({ note: 'Ann asks to take their last move back.' })
  await inspect(bob, 'asked')
  await bob.press('Accept')
  await playMoves([ann, bob], X_WINS.slice(2))
  await eventually(async () => assert.match(await tally(bob), /0–1\s+First to 2/))

  await bob.press('Play again?')
  await playMoves([bob, ann], [4, 0])
  await bob.press('Offer a draw')
  await ann.press('Decline')
  await bob.until({ note: /Ann declined the draw/ })
  await ann.press('Offer a draw')
  await bob.press('Accept')
  await allSee([ann, bob], { status: /Draw\./, note: 'The draw was agreed.' })

  await bob.press('Play again?')
  await ann.play(4)
  await bob.press('Resign')
  await bob.press('Confirm')
  await ann.until({ headline: 'You won the match' })
  await allScore([ann, bob], { Ann: '2-1-0', Bob: '0-1-2' })
  await ann.button('Play again?').waitFor()
  await inspect(ann, 'match-won')
  await inspect(bob, 'match-lost')
})

test('choosing a match of Five in a row deals a fair opening, which can be turned off', async (t) => {
  const room = (await startServer(t)).room()
  const [ann, bob] = await gather(['Ann', 'Bob'], () => openPlayer(t, room))
  await ann.press('Five in a row')
  await ann.press('First to 3')
  await allSee([ann, bob], { board: (board) => board.replaceAll('.', '').length === 4 })
  await inspect(ann, 'house-rules-of-a-match')
  await inspect(bob, 'fair-opening')
  await ann.field('Fair openings').uncheck()
  await bob.until({ board: '.'.repeat(225) })
})

/** Runs in the page. A headless browser shows no notifications, and hides no tab. */
function watchNotifications() {
  globalThis.shown = []
  Object.defineProperty(document, 'hidden', { get: () => Boolean(globalThis.isHidden) })
  Notification.requestPermission = async () => globalThis.answer
  ServiceWorkerRegistration.prototype.showNotification = async (title) => void globalThis.shown.push(title)
}

test('a hidden tab tells of a friend and of the turn, but only once asked to', async (t) => {
  const room = (await startServer(t, ['--bind', '127.0.0.1'])).room()
  const ann = await openPlayer(t, room, { init: watchNotifications })
  const set = (values) => ann.page.evaluate((it) => Object.assign(globalThis, it) && null, values)
  const shown = () => ann.page.evaluate(() => globalThis.shown)
  await ann.page.evaluate(() => navigator.serviceWorker.ready.then(() => null))
  await set({ answer: 'denied' })
  await ann.press('Notifications')
  await ann.page.getByText('Notifications are blocked').waitFor()
  await set({ answer: 'granted', isHidden: true })
  await ann.press('Notifications')
  await ann.button('Notifications', { pressed: true }).waitFor()

  const bob = await openPlayer(t, room)
  await playMoves([ann, bob], [0, 3])
  await eventually(async () => assert.deepEqual(await shown(), ['Someone is here to play', 'Your turn']))
  await set({ isHidden: false })
  await playMoves([ann, bob], [1, 4])
  await ann.press('Notifications')
  await set({ isHidden: true })
  await playMoves([ann, bob], [8, 7])
  await ann.until({ status: /your move/ })
  assert.equal((await shown()).length, 2)
})
