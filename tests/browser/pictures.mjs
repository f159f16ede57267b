// Draws the docs' pictures, the link preview and the icons from the real page. docs/testing.md has
// the command.

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import test from 'node:test'
import { PNG } from 'pngjs'
import { DRAW, O_WINS, ROOT, X_WINS, openPlayer, openPlayers, playMoves, sharedBrowser, startServer } from './harness.mjs'
import { hostGroup, openScreen, tablesOf } from './class.mjs'
import { ON_RELAY } from './probes.mjs'

const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 2, init: () => addEventListener('load', () => document.documentElement.style.setProperty('--sans', '"Noto Sans"')) }
const PAPER = '#fbf5e6'

const image = (png, style) => `<img src="data:image/png;base64,${png.toString('base64')}" style="${style}">`
const phone = (png, tilt) =>
  image(png, `width: 312px; border: 7px solid #29241e; border-radius: 26px; rotate: ${tilt}deg`)

/** Rounds each channel to one of 32 levels, so that the file compresses better. */
function shrink(screenshot) {
  const png = PNG.sync.read(screenshot)
  png.data = Buffer.from(png.data.map((level) => (level & 0xf8) | (level >> 5)))
  return PNG.sync.write(png, { colorType: 2, filterType: 0, deflateStrategy: 0 })
}

async function save(t, path, [width, height], background, body) {
  const page = await (await sharedBrowser(t)).newPage({ viewport: { width, height } })
  const centred = 'margin: 0; height: 100vh; display: flex; align-items: center; justify-content: space-evenly'
  await page.setContent(`<!doctype html><body style="${centred}; background: ${background}">${body}`)
  writeFileSync(join(ROOT, path), shrink(await page.screenshot()))
}

async function drawBigScreen(t, server) {
  const host = await openPlayer(t, server.url)
  const link = await hostGroup(host)
  const players = await openPlayers(t, link, 10, ON_RELAY)
  const screen = await openScreen(t, link, { deviceScaleFactor: 0.6 })
  for (const button of ['60 s', 'Start']) await host.press(button)
  for (const games of [[X_WINS, DRAW, O_WINS], [[4, 0, 8], [0, 4, 2, 1, 7], [2, 4], [6, 4, 8, 7], [4]]]) {
    await Promise.all((await tablesOf(players)).map((pair, index) => playMoves(pair, games[index % games.length])))
  }
  writeFileSync(join(ROOT, 'docs/big-screen.png'), shrink(await screen.page.screenshot()))
}

test('pictures', async (t) => {
  const server = await startServer(t, ['--public-url', 'https://noughts.example/'])
  const x = await openPlayer(t, server.url, PHONE)
  await x.rename('Keen Otter')
  await x.until({ people: ([you]) => you.name === 'Keen Otter' })
  await x.page.getByRole('heading', { name: 'Noughts' }).click()
  const inviting = await x.page.screenshot()
  const o = await openPlayer(t, x.page.url(), { ...PHONE, colorScheme: 'dark' })
  await o.rename('Lucky Yak')
  for (const [pair, cells] of [[[x, o], O_WINS], [[o, x], DRAW]]) {
    await playMoves(pair, cells)
    await x.press('Play again?')
    await o.until({ board: '.........' })
  }
  await (await openPlayer(t, x.page.url())).rename('Calm Newt')
  await x.press('Ultimate')
  await o.until({ game: 'ultimate' })
  await playMoves([x, o], [9, 27, 10, 30, 11, 34, 12, 28, 13, 31, 22])
  await o.until({ status: /your move/, seconds: 28 })
  await x.press('Hmm')
  await o.page.locator('.seat [data-says="🤔"]').waitFor()
  const playing = await o.page.screenshot()
  for (const button of ['Reset', 'Confirm', 'Classic']) await x.press(button)
  await o.until({ game: 'classic' })
  await playMoves([x, o], [4, 1, 0, 8, 6, 2, 3])
  await x.button('Play again?').waitFor()
  await x.page.locator('.seat [data-says="🤔"]').waitFor({ state: 'detached' })
  await x.page.mouse.move(0, 0)
  const won = await x.page.screenshot()

  const phones = phone(inviting, 0) + phone(playing, 0) + phone(won, 0)
  await save(t, 'docs/noughts.png', [1100, 600], '#ffd84d', phones)

  const title = `<p style="font: 44px Georgia, serif; color: #29241e">
    <b style="font-size: 110px"><i>Noughts</i></b><br>Tic-tac-toe, by link.</p>`
  await save(t, 'assets/preview.png', [1200, 630], '#ffd84d', title + phone(won, 4))

  await drawBigScreen(t, server)

  // The favicon, with the margin that a launcher may crop.
  const favicon = await x.page.locator('link[rel=icon]').getAttribute('href')
  for (const side of [192, 512]) {
    await save(t, `assets/icon-${side}.png`, [side, side], PAPER, `<img src="${favicon}" width="68%">`)
  }
})
