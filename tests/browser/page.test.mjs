// The board is the page, and the rest is in sheets.

import assert from 'node:assert/strict'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { hostGroup } from './class.mjs'
import { X_WINS, eventually, openPlayer, openPlayers, playMoves, settled, startServer } from './harness.mjs'

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 664 } }
const SHEET = 'dialog[open]'

/** Waits until the middle of it is on the screen, with nothing over it. */
function assertSeen(locator) {
  const isOnTop = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect()
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2))
  }
  return eventually(async () => assert.ok(await locator.evaluate(isOnTop)))
}

test('in each game the board has its share of every screen, nothing scrolls, and a big board has coordinates', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await x.rename('Curious Wombat')
  await x.press('60 s')
  for (const [name, moves, last] of [['Classic', [4, 0]], ['Vanishing', [4, 0]], ['Ultimate', [40, 30], 'i9'], ['Five in a row', [112, 97], 'o15']]) {
    await x.press(name)
    await o.until({ game: name.toLowerCase().split(' ')[0] })
    await playMoves([x, o], moves)
    await inspect(o, `game-${name}`)
    assert.equal((await o.page.locator('.board text').allTextContents()).slice(-2).join(''), last ?? '')
    await x.press('Reset')
    await x.press('Confirm')
    await x.until({ board: /^\.+$/ })
  }
})

test('a tap just under the board costs nothing, and what could cost a game is in a sheet and asks first', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2, PHONE)
  await playMoves([x, o], [4, 0])
  await settled(o)
  const board = await o.page.locator('.board').boundingBox()
  for (const share of [0.05, 0.5, 0.95]) await o.page.touchscreen.tap(board.x + share * board.width, board.y + board.height + 3)
  for (const name of ['Leave', 'Reset', 'New room']) {
    assert.equal(await x.button(name).count(), 0)
    await x.press(name)
    await x.button('Confirm').waitFor()
    await x.press('Keep playing')
  }
  await playMoves([x, o], [3, 1, 5])
  await x.until({ headline: 'You won' })
})

test('a refused tap gets an answer that can be seen, and that goes', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await o.cell(4).click()
  const answer = o.page.getByText("It isn't your turn.")
  await answer.waitFor()
  assert.equal(await o.cell(4).evaluate((cell) => getComputedStyle(cell, '::before').borderTopStyle), 'dashed')
  await answer.waitFor({ state: 'hidden' })
  await x.until({ board: '.........' })
})

test('Escape, Back and a tap outside each close a sheet, and leave no step in the history that does nothing', async (t) => {
  const { url } = await startServer(t)
  const player = await openPlayer(t, `${url}#first`)
  const { page } = player
  await page.goto(`${url}#second`)
  for (const close of [() => page.goBack(), () => page.mouse.click(5, 5), () => page.keyboard.press('Escape')]) {
    await player.press('Backups')
    await page.locator('#backup[open]').waitFor()
    await close()
    await page.locator(SHEET).waitFor({ state: 'detached' })
    assert.equal(page.url(), `${url}#second`)
  }
  await page.goBack()
  await page.waitForURL(`${url}#first`)

  for (const name of ['Easy', 'Medium', 'How to play']) await player.press(name)
  // A number there can trap the wasm on iOS before 16.4.
  await eventually(async () => assert.equal(typeof (await page.evaluate(() => history.state)), 'string'))
  await page.goBack()
  await page.locator(SHEET).waitFor({ state: 'detached' })
  await player.until({ phase: 'solo', note: /Medium/ })
  await page.goBack()
  await player.until({ phase: 'invite' })

  await page.goto(`${url}#third`)
  for (const name of ['Easy', 'How to play', 'Got it', 'Back']) await player.press(name)
  await page.goBack()
  await page.waitForURL(`${url}#first`)
})

test('a sheet does not hide that a friend has come, that the game has begun or that it is your turn', async (t) => {
  const room = (await startServer(t)).room()
  const [host, solo] = [await openPlayer(t, room, PHONE), await openPlayer(t, `${room}2`, PHONE)]
  await host.press('QR code')
  const friend = await openPlayer(t, room)
  await assertSeen(host.page.getByRole('heading', { name: 'Your turn' }))
  await host.play(4)
  await host.press('Menu')
  await friend.play(0)
  await assertSeen(host.button('Your turn'))
  await inspect(host, 'turn-behind-menu')
  await host.button('Your turn').click()
  await assertSeen(host.cell(8))

  await solo.press('Easy')
  await openPlayer(t, `${room}2`)
  await assertSeen(solo.page.locator('.note').getByText('is here'))
  await assertSeen(solo.button('Join them'))
})

test('a question that was waiting behind another is asked after Escape, and Back answers no', async (t) => {
  const [ann, bob] = await openPlayers(t, (await startServer(t)).room(), 2)
  await ann.press('Or two people on one screen')
  await ann.cell(4).click()
  await ann.press('Reset')
  await hostGroup(bob)
  await ann.page.keyboard.press('Escape')
  await ann.button('Join the group').waitFor()
  await ann.page.goBack()
  await ann.page.locator(SHEET).waitFor({ state: 'detached' })
  await ann.until({ phase: 'solo', board: '....X....' })
})

test('a second tab sees at once why it is someone else, and can still change its mind later', async (t) => {
  const room = (await startServer(t)).room()
  const first = await openPlayer(t, room, PHONE)
  const second = await openPlayer(t, room, { context: first.context })
  await assertSeen(second.page.getByText('is open in another tab'))
  await assertSeen(second.button('Continue as them'))
  await playMoves([first, second], X_WINS.slice(0, 2))
  await second.button('Continue as them').waitFor({ state: 'hidden' })
  await second.press('Continue as them')
  await second.until({ seat: 'X' })
})

test('the installed app is one app wherever it came from, and has a way from a group to the first page', async (t) => {
  const { url } = await startServer(t)
  const standalone = () => (globalThis.matchMedia = () => ({ matches: true }))
  const app = await openPlayer(t, `${url}?app`, { init: standalone })
  const idOf = async () => (await (await app.context.newCDPSession(app.page)).send('Page.getAppManifest')).manifest.id
  const id = await idOf()
  await openPlayer(t, await hostGroup(app))
  await app.until({ people: (people) => people.length === 1 })
  assert.deepEqual([id, await idOf()], [url, url])

  await app.page.goto(`${url}?app`)
  await app.until({ host: true })
  await app.press('New room')
  await app.until({ phase: 'invite', headline: 'Who will you play?' })
})
