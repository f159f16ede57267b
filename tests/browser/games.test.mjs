// Ultimate, Five in a row and Vanishing: with a friend and against the computer.

import assert from 'node:assert/strict'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { DRAW, eventually, openPlayer, playMoves, settled, startServer } from './harness.mjs'
import { allSee } from './people.mjs'

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 320, height: 568 } }

/** Short wins for X. Vanishing's is long enough for three marks to go. */
const GAMES = [
  { name: 'Ultimate', game: 'ultimate', side: 9, moves: [9, 27, 10, 30, 11, 34, 12, 28, 13, 31, 14, 35, 15, 29, 16, 32, 17] },
  { name: 'Five in a row', game: 'five', side: 15, moves: [112, 97, 113, 98, 114, 99, 115, 100, 116] },
  { name: 'Vanishing', game: 'vanishing', side: 3, moves: [0, 3, 1, 4, 8, 6, 2, 7, 5] },
]

const focusedCell = ({ page }) => page.evaluate(() => Number(document.activeElement.dataset.cell ?? -1))

async function touch(player, index) {
  const { x, y, width, height } = await player.cell(index).boundingBox()
  const tap = () => player.page.touchscreen.tap(x + width / 2, y + height / 2)
  await tap()
  if (width >= 32) return
  await player.until({ note: /^Tap [a-o]\d+ again/, board: (board) => board[index] === '.' })
  await tap()
}

async function type(player, index, side) {
  const { keyboard } = player.page
  for (let presses = 0; (await focusedCell(player)) < 0; presses++) {
    assert.ok(presses < 10, 'Tab never reached the board')
    await keyboard.press('Tab')
  }
  const from = await focusedCell(player)
  const [down, across] = [Math.floor(index / side) - Math.floor(from / side), (index % side) - (from % side)]
  for (let n = 0; n < Math.abs(down); n++) await keyboard.press(down < 0 ? 'ArrowUp' : 'ArrowDown')
  for (let n = 0; n < Math.abs(across); n++) await keyboard.press(across < 0 ? 'ArrowLeft' : 'ArrowRight')
  await keyboard.press('Enter')
}

/** For `playMoves`: a player who moves only by `means`. */
const using = (means, player, side) => ({
  async play(index) {
    const { seat } = await player.until({ status: /your move/, connection: 'live' })
    await means(player, index, side)
    await player.until({ board: (board) => board[index] === seat })
  },
})

for (const { name, game, side, moves } of GAMES) {
  test(`${name} is won by touch at 320 px and by keyboard, through a reload`, async (t) => {
    const room = (await startServer(t)).room()
    const phone = await openPlayer(t, room, PHONE)
    await phone.press('None')
    await phone.press(name)
    const desk = await openPlayer(t, room)
    const pair = [using(touch, phone), using(type, desk, side)]
    await allSee([phone, desk], { game, status: /X's turn/ })
    if (side > 3) {
      const { y, width, height } = await phone.page.locator('.board').boundingBox()
      assert.ok(width >= 296 && y + height <= 568, `the board is ${width} px wide, at ${y}`)
      assert.equal(await desk.page.locator('[data-cell]:not([tabindex="-1"])').count(), 1)
    }
    await settled(phone)
    await playMoves(pair, moves.slice(0, 6))
    assert.ok(await desk.offer('Classic').isDisabled())

    const { board } = await desk.screen()
    for (const player of [phone, desk]) {
      await player.page.reload()
      await player.until({ game, board, connection: 'live' })
    }
    await settled(phone)
    await playMoves(pair, moves.slice(6))
    await phone.until({ headline: 'You won' })

    await desk.button('Play again?').press('Enter')
    await phone.until({ seat: 'O' })
    await settled(phone)
    await playMoves(pair.toReversed(), moves)
    await desk.until({ headline: 'You won', people: (people) => people.every(({ score }) => score === '1-0-1') })
  })
}

test('a newcomer reads the rules, one tap away, with no clock running, and is not sent to them again', async (t) => {
  const room = (await startServer(t)).room()
  const host = await openPlayer(t, room)
  for (const name of ['10 s', 'Ultimate']) await host.press(name)
  await host.until({ game: 'ultimate' })
  const guest = await openPlayer(t, room, PHONE)
  await host.play(9)
  await guest.until({ headline: 'Your turn', note: /New to Ultimate\? Tap How to play/, clock: 'paused' })
  await settled(guest)
  await guest.button('How to play').tap()
  await guest.page.getByRole('dialog').getByText('Win three small boards').waitFor()
  await guest.page.waitForTimeout(11_000)
  await guest.press('Got it')
  await guest.page.reload()
  await guest.until({ headline: 'Your turn', note: 'Play in the highlighted board.', seconds: 10 })
  assert.equal(await guest.page.locator('[data-legal=true]').count(), 9)
  await guest.page.keyboard.press('2')
  await host.until({ board: (board) => board[28] === 'O', clock: 'running' })
})

test('a computer that fails to load is owned up to, keeps the game, and can be tried again', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url, { serviceWorkers: 'block' })
  await player.context.route('**/engine-*', (route) => route.abort())
  await player.press('Five in a row')
  await player.press('Hard')
  await player.cell(112).click()
  await player.until({ note: /Your game is kept/, board: /^\.{112}X\.{112}$/ })
  await inspect(player, 'computer-stuck')

  await player.context.unrouteAll()
  await player.press('Try again')
  const { board } = await player.until({ status: /your move/, board: /O/ })
  await player.page.reload()
  await player.until({ phase: 'solo', game: 'five', board })
  await player.press('Undo move')
  await player.until({ board: /^\.+$/ })
})

test('a game can be chosen and played with no room to ask', async (t) => {
  const { url } = await startServer(t)
  const player = await openPlayer(t, 'about:blank', { wait: false })
  await player.page.routeWebSocket(/signal/, (socket) => socket.close())
  await player.page.goto(url)
  await player.press('Vanishing')
  await player.press('Or two people on one screen')
  for (const cell of GAMES[2].moves) await player.cell(cell).click()
  await player.until({ game: 'vanishing', board: '..X.OXOOX', status: 'X wins!' })
  await (await player.reveal(player.offer('Ultimate'))).press('Enter')
  await player.until({ game: 'ultimate', phase: 'solo' })
  await eventually(async () => assert.equal(await focusedCell(player), 40))
})

test('two draws running at Classic suggest another game', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url, { viewport: PHONE.viewport })
  await player.press('Or two people on one screen')
  for (const cell of DRAW) await player.cell(cell).click()
  await player.press('Play again?')
  for (const cell of DRAW) await player.cell(cell).click()
  await player.until({ note: /nobody has a line. Two draws running/ })
  await inspect(player, 'two-draws')
  await player.press('Try another game')
  await player.until({ game: 'ultimate' })
})
