// The way from a language's file to the screen, tried with a made-up right-to-left language.

import assert from 'node:assert/strict'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { DRAW, eventually, openPlayer, openPlayers, playMoves, startServer } from './harness.mjs'

const PHRASES = {
  'Getting ready…': 'ydaer gnitteG',
  'Who will you play?': 'yalp uoy lliw ohW',
  'Row {0}, column {1}: {2}': '{2} :{1} ,{0}',
  'Or two people on one screen': 'owT',
  '{0} draw|{0} draws': { one: 'ward enO', other: 'sward {0}' },
}

/** Opens the page in a browser that prefers Arabic, which it is made to list. */
async function openInArabic(t, answer) {
  const { url } = await startServer(t)
  const player = await openPlayer(t, 'about:blank', { wait: false, locale: 'ar-EG', serviceWorkers: 'block' })
  const built = await (await fetch(url)).text()
  const html = built.includes('العربية') ? built : built.replace(/.English.\]/, '$&,["ar","العربية"]')
  await player.page.route(url, (route) => route.fulfill({ contentType: 'text/html', body: html }))
  await player.page.route(/\/ar-\w+\.json$/, answer)
  const held = new Promise((resolve) => player.page.route('**/*.wasm', resolve, { times: 1 }))
  await player.page.goto(url, { waitUntil: 'commit' })
  return { player, wasm: await held }
}

test('the language comes from the browser, changes in place, is remembered and leaves the board unmirrored', async (t) => {
  const { player, wasm } = await openInArabic(t, (route) => route.fulfill({ json: PHRASES }))
  await player.page.getByText('ydaer gnitteG').waitFor()
  await wasm.continue()
  await player.until({ headline: 'yalp uoy lliw ohW' })
  await player.press('owT')
  for (const cell of DRAW) await player.cell(cell).click()
  await player.page.getByText('ward enO').waitFor()
  await player.press('Play again?')
  await player.until({ board: '.........' })
  const root = () => player.page.evaluate(() => [document.documentElement.lang, document.dir])
  assert.deepEqual(await root(), ['ar', 'rtl'])
  assert.equal(await player.cell(1).getAttribute('aria-label'), 'empty :2 ,1')
  assert.ok((await player.cell(0).boundingBox()).x < (await player.cell(1).boundingBox()).x)

  await player.cell(4).click()
  await inspect(player, 'right-to-left')
  await (await player.reveal(player.field('Language'))).selectOption('en')
  await player.button('Row 2, column 2: X').waitFor()
  await player.button('Two players').waitFor()
  await player.page.reload()
  await player.until({ board: '....X....' })
  assert.deepEqual(await root(), ['en', 'ltr'])
})

test('a language that cannot be fetched leaves the page in English', async (t) => {
  const { player, wasm } = await openInArabic(t, (route) => route.fulfill({ status: 404 }))
  await wasm.continue()
  await player.until({ headline: 'Who will you play?' })
  await (await player.reveal(player.field('Language'))).selectOption('ar')
  await eventually(async () => assert.equal(await player.field('Language').inputValue(), 'en'))
})

/** Runs in the page: turns every phrase into a sign, and lists the words that are left. */
async function untranslated() {
  globalThis.noughtsTranslate = () => '§'
  document.documentElement.lang = 'xx'
  dispatchEvent(new Event('noughts-language'))
  await new Promise((drawn) => setTimeout(drawn))
  const words = []
  for (const element of document.querySelectorAll('main :not(h1, option, [translate=no])')) {
    const texts = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data)
    const added = ['::before', '::after'].map((part) => getComputedStyle(element, part).content.match(/^"(.*)"$/)?.[1])
    words.push(...texts, ...added, element.ariaLabel)
  }
  return words.filter((text) => /[a-z]{2}/.test(text ?? ''))
}

test('no word in the markup or the stylesheet escapes translation', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  await x.press('Vanishing')
  await playMoves([x, o], [4])
  assert.deepEqual(await x.page.evaluate(untranslated), [])
})
