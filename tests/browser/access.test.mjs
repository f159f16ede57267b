// Playing without a mouse, without looking, or while looking elsewhere.

import assert from 'node:assert/strict'
import test from 'node:test'
import { X_WINS, agreement, eventually, openPlayer, openPlayers, playMoves, settled, startServer } from './harness.mjs'

const focused = ({ page }) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent)

async function tabTo(player, name) {
  for (let presses = 0; (await focused(player)) !== name; presses++) {
    assert.ok(presses < 40, `Tab never reached ${name}`)
    await player.page.keyboard.press('Tab')
  }
}

async function typeMove(player, ...keys) {
  await player.until({ status: /your move/ })
  for (const key of keys) await player.page.keyboard.press(key)
  await player.until({ status: (status) => !status.includes('your move') })
}

test('a game and a rematch by keyboard alone', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await tabTo(x, 'Row 1, column 1: empty')
  assert.equal(await x.cell(0).evaluate((cell) => getComputedStyle(cell).outlineStyle), 'solid')

  await typeMove(x, 'ArrowUp', 'ArrowLeft', 'Enter')
  await typeMove(o, '4')
  await typeMove(x, 'ArrowDown', 'ArrowRight', 'Space')
  await typeMove(o, '2')
  await typeMove(x, 'ArrowRight', 'ArrowRight', 'ArrowDown', 'Enter')
  await o.until({ board: 'XO.OX...X', status: /X wins!/ })

  await o.button('Play again?').waitFor()
  await tabTo(o, 'Play again?')
  await o.page.keyboard.press('Enter')
  await typeMove(o, 'ArrowRight', 'Enter')
  await x.until({ board: '.X.......', status: /your move/ })

  await tabTo(x, 'Change name')
  await x.page.keyboard.press('Enter')
  await x.page.locator('input:focus').press('5')
  await x.page.keyboard.press('Enter')
  await o.until({ board: '.X.......', people: (people) => people[1].name.includes('5') })
})

test('the key marked 5 takes the centre, whatever it types', async (t) => {
  const [x] = await openPlayers(t, (await startServer(t)).room(), 2)
  await x.until({ status: /your move/ })
  await (await x.context.newCDPSession(x.page)).send('Input.dispatchKeyEvent', { type: 'keyDown', key: '(', code: 'Digit5' })
  await x.until({ board: '....X....' })
})

test('a game by touch, during which nothing moves under a thumb', async (t) => {
  const phone = { hasTouch: true, isMobile: true, viewport: { width: 320, height: 568 } }
  const pair = await openPlayers(t, (await startServer(t)).room(), 2, phone)
  const places = () => Promise.all([pair[1].cell(4), pair[1].button('Menu')].map((it) => it.boundingBox()))
  const before = await places()
  await settled(...pair)

  for (const [ply, index] of X_WINS.entries()) {
    const player = pair[ply % 2]
    await player.until({ status: /your move/ })
    const { x, y, width, height } = await player.cell(index).boundingBox()
    await player.page.touchscreen.tap(x + width / 2, y + height / 2)
    await pair[1].until({ board: (board) => board[index] !== '.' })
    assert.deepEqual(await places(), before)
  }
  assert.equal((await agreement(pair)).status, 'X wins!')
  await pair[1].button('Play again?').waitFor()
  assert.deepEqual(await places(), before)
  await settled(pair[1])
  await pair[1].button('Play again?').tap()
  await pair[0].until({ seat: 'O' })
})

test('screen readers are told of moves and results, but not of each second', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await o.page.evaluate(() => {
    globalThis.heard = []
    for (const region of document.querySelectorAll('[aria-live], [role=status]')) {
      const observer = new MutationObserver(() => globalThis.heard.push(region.textContent))
      observer.observe(region, { subtree: true, childList: true, characterData: true })
    }
  })
  const heard = () => o.page.evaluate(() => globalThis.heard.splice(0).sort())

  await playMoves([x, o], X_WINS.slice(0, 2))
  await heard()
  await x.play(X_WINS[2])
  await o.until({ status: /your move/, seconds: (seconds) => seconds <= 28 })
  assert.deepEqual(await heard(), ["O's turn: your move", 'Row 1, column 2: X'])
  assert.equal(await o.button('Row 1, column 2: X').count(), 1)

  await playMoves([o, x], X_WINS.slice(3))
  await o.until({ status: /X wins!/ })
  assert.ok((await heard()).includes('X wins!'))
})

/** Runs in the page: counts what it asks of the device. */
function watchDevice() {
  const asked = (globalThis.asked = { notes: 0, buzzes: 0, locks: 0 })
  const { start } = OscillatorNode.prototype
  OscillatorNode.prototype.start = function (when) {
    asked.notes++
    start.call(this, when)
  }
  navigator.vibrate = () => asked.buzzes++
  navigator.wakeLock.request = async () => (asked.locks++, { release: async () => asked.locks-- })
}

test('your turn shows in the title, with sound and vibration until muted; the screen stays awake', async (t) => {
  const room = (await startServer(t)).room()
  const x = await openPlayer(t, room, { init: watchDevice })
  const asked = () => x.page.evaluate(() => globalThis.asked)
  const titled = (title) => eventually(async () => assert.match(await x.page.title(), title))
  await x.page.getByRole('heading', { name: 'Noughts' }).click()
  assert.deepEqual(await asked(), { notes: 0, buzzes: 0, locks: 0 })

  const o = await openPlayer(t, room)
  await titled(/Your turn/)
  assert.deepEqual(await asked(), { notes: 2, buzzes: 1, locks: 1 })

  await x.press('Sound')
  await playMoves([x, o], X_WINS)
  await titled(/^Noughts$/)
  await eventually(async () => assert.deepEqual(await asked(), { notes: 2, buzzes: 1, locks: 0 }))

  await x.page.reload()
  assert.equal(await x.offer('Sound').getAttribute('aria-pressed'), 'false')
})

test('marks draw themselves unless motion is reduced, and keep to forced colours', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await playMoves([x, o], X_WINS)
  const style = (selector, property) =>
    x.page.locator(selector).first().evaluate((element, name) => getComputedStyle(element)[name], property)

  for (const stroke of ['[data-mark=O] .o', '.strike']) {
    await x.page.emulateMedia({ reducedMotion: 'no-preference', forcedColors: 'none' })
    assert.equal(await style(stroke, 'animationName'), 'draw')
    await x.page.emulateMedia({ reducedMotion: 'reduce', forcedColors: 'active' })
    assert.equal(await style(stroke, 'animationName'), 'none')
    assert.equal(await style(stroke, 'stroke'), await style('body', 'color'))
  }
})

test('the focus goes to the board when its control goes or a friend arrives, and refusals are announced', async (t) => {
  const room = (await startServer(t)).room()
  const x = await openPlayer(t, room)
  const onBoard = () => eventually(async () => assert.match(await focused(x), /^Row 1, column 1/))
  const announced = (text) => x.page.locator('[aria-live]').getByText(text).waitFor({ state: 'attached' })
  await tabTo(x, 'QR code')
  await x.page.keyboard.press('Enter')
  await tabTo(x, 'Copy link')
  const o = await openPlayer(t, room)
  await onBoard()

  await typeMove(x, 'Enter')
  await x.page.keyboard.press('9')
  await announced("It isn't your turn.")
  await o.play(3)
  await x.until({ status: /your move/ })
  await x.page.keyboard.press('4')
  await announced('That square is taken.')

  await playMoves([x, o], [1, 4, 2])
  await x.button('Play again?').waitFor()
  await x.button('Play again?').focus()
  await o.press('Play again?')
  await onBoard()
  await tabTo(x, 'Menu')
  await x.page.keyboard.press('Enter')
  await tabTo(x, 'Leave')
  await x.page.keyboard.press('Enter')
  await eventually(async () => assert.equal(await focused(x), 'You left the room'))
})

test('the title and chime do not wait for a timer, which a hidden tab may not get', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2, { init: watchDevice })
  await o.page.getByRole('heading', { name: 'Noughts' }).click()
  await o.page.evaluate(() => (globalThis.setTimeout = () => 0))
  await x.play(4)
  await eventually(async () => assert.match(await o.page.title(), /Your turn/))
  assert.equal(await o.page.evaluate(() => globalThis.asked.notes), 2)
})

test('the screen stays awake where the first wake lock is given only in a tap', async (t) => {
  const init = () => {
    globalThis.locks = globalThis.granted = 0
    navigator.wakeLock.request = async () => {
      if (!globalThis.event?.isTrusted || globalThis.event.type !== 'click') throw new DOMException('', 'NotAllowedError')
      globalThis.locks++
      globalThis.granted++
      return { release: async () => globalThis.locks-- }
    }
  }
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2, { init })
  await playMoves([x, o], [4, 0, 1])
  await eventually(async () => assert.equal(await x.page.evaluate(() => globalThis.locks), 1))
  await playMoves([o, x], [7, 3])
  assert.equal(await x.page.evaluate(() => globalThis.granted), 1, 'a tap asks for none while one is held')
})
