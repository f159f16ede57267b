// A tap does what was meant, once.

import assert from 'node:assert/strict'
import test from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { X_WINS, eventually, openPlayer, openPlayers, playMoves, settled, startServer } from './harness.mjs'

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 664 } }

/** Runs in the page: notes the name of each control that a click gets through to. */
function noteClicks() {
  globalThis.clicked = []
  document.addEventListener('click', ({ target }) => {
    const control = target.closest('button, input')
    if (control) globalThis.clicked.push(control.ariaLabel ?? control.textContent)
  }, true)
}

const clicked = ({ page }) => page.evaluate(() => globalThis.clicked.splice(0))

async function centre(locator) {
  await locator.scrollIntoViewIfNeeded()
  const { x, y, width, height } = await locator.boundingBox()
  return [x + width / 2, y + height / 2]
}

/** Sends touches with times of their own, so that a busy machine cannot stretch the gap. */
async function tapTwice({ page, context }, [x, y]) {
  const session = await context.newCDPSession(page)
  const start = Date.now() / 1000
  for (const timestamp of [start, start + 0.15]) {
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }], timestamp })
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp: timestamp + 0.03 })
    await sleep(100)
  }
}

for (const [how, twice] of [
  ['tap', tapTwice],
  ['click', ({ page }, [x, y]) => page.mouse.dblclick(x, y, { delay: 50 })],
]) {
  test(`a double ${how} is one action`, async (t) => {
    const [x, o, third] = await openPlayers(t, (await startServer(t)).room(), 3, { ...PHONE, init: noteClicks })
    const once = async (player, name) => {
      const place = await centre(await player.reveal(player.offer(name)))
      await settled(player)
      await clicked(player)
      await twice(player, place)
      assert.deepEqual(await clicked(player), [name])
    }
    await playMoves([x, o], [0, 3])
    for (const answer of ['Keep playing', 'Confirm reset']) {
      await once(x, 'Reset')
      await once(x, answer)
    }
    await o.until({ board: '.........' })
    for (const name of ['Menu', 'Sound', 'Just watch', 'Leave', 'Rejoin', 'New room', 'Easy', 'Back']) await once(third, name)
  })
}

test('a touch waits for a control that has just appeared, but not for the turn or a scroll', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2, { ...PHONE, init: noteClicks })
  const tap = async (player, locator) => player.page.touchscreen.tap(...(await centre(locator)))
  await settled(x, o)
  for (const [ply, index] of X_WINS.entries()) {
    const player = [x, o][ply % 2]
    await player.until({ status: /your move/ })
    await tap(player, player.cell(index))
  }
  await o.until({ status: /X wins!/ })
  await o.button('Play again?').waitFor()
  await o.page.setViewportSize({ width: 390, height: 400 })
  await o.press('Menu')
  await settled(o)
  await tap(o, o.button('Sound'))
  await eventually(async () => assert.equal((await clicked(o)).at(-1), 'Sound'))

  // A finger that is on its way down as the button comes up.
  await x.button('Play again?').waitFor()
  const [left, top] = await centre(x.button('Play again?'))
  await x.button('Play again?').evaluate(async (button) => {
    button.hidden = true
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))
    addEventListener('pointerdown', () => (button.hidden = false), { once: true })
  })
  await clicked(x)
  await x.page.touchscreen.tap(left, top)
  assert.deepEqual(await clicked(x), [])
  await settled(x)
  await x.page.touchscreen.tap(left, top)
  await o.until({ seat: 'X' })
})

test('a touch does not answer a question that has just taken the place of another', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2, { ...PHONE, init: noteClicks })
  await playMoves([x, o], [0, 3])
  await x.press('Reset')
  const place = await centre(x.button('Confirm reset'))
  await settled(x)
  // Of the same length, so that the buttons stay where they are.
  await x.page.locator('#question').evaluate((question) => {
    addEventListener('pointerdown', () => (question.textContent = question.textContent.replace('?', '!')), { once: true })
  })
  await clicked(x)
  await x.page.touchscreen.tap(...place)
  assert.deepEqual(await clicked(x), [])
})

test('a key, a single mouse click and a script act at once', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url, PHONE)
  await player.press('Or two people on one screen')
  await player.page.mouse.click(...(await centre(player.cell(4))))
  await player.page.keyboard.press('1')
  await player.cell(8).evaluate((cell) => cell.click())
  await player.until({ board: 'O...X...X' })
})
