// The real translations, on the screen.

import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import test from 'node:test'
import { inspect, inspectSheets } from './checks.mjs'
import { hostGroup, openScreen, tablesOf } from './class.mjs'
import { ROOT, X_WINS, eventually, openPlayer, openPlayers, startServer } from './harness.mjs'

const phrasesOf = (code) => JSON.parse(readFileSync(join(ROOT, `assets/languages/${code}.json`), 'utf8'))

async function take(player, cell) {
  await player.closeSheet()
  await player.page.locator(`[data-cell="${cell}"][data-legal=true]`).click()
  await player.until({ board: (board) => board[cell] !== '.' })
}

for (const [code, locale] of [['de', 'de-AT'], ['ar', 'ar-EG']]) {
  test(`the layout holds in ${code}, in a game against someone who reads English`, async (t) => {
    const words = phrasesOf(code)
    const room = (await startServer(t)).room()
    const x = await openPlayer(t, room, { locale })
    await inspect(x, `${code}-waiting`)
    await x.press(words.None)
    const [o] = [await openPlayer(t, room), await openPlayer(t, room)]
    await x.until({ headline: words['Your turn'] })
    await take(x, X_WINS[0])
    await o.until({ headline: 'Your turn' })
    await take(o, X_WINS[1])
    await inspect(x, `${code}-playing`)
    for (const [ply, cell] of X_WINS.slice(2).entries()) await take([x, o][ply % 2], cell)
    await x.button(words['Play again?']).waitFor()
    await inspect(x, `${code}-won`)
    await inspectSheets(x, code)
    assert.ok((await x.cell(0).boundingBox()).x < (await x.cell(1).boundingBox()).x)

    await x.press(words.Ultimate)
    await take(o, 40)
    await take(x, 30)
    await o.page.close()
    await x.button(words['Send my move']).waitFor()
    await inspect(x, `${code}-by-post`)

    await x.press(words['Host a group'])
    await x.press(words['Confirm: go'])
    await x.until({ host: true, headline: words['Your group'] })
    await inspect(x, `${code}-host`)
  })
}

test('each of the others is chosen from the browser, and fetched alone', async (t) => {
  const server = await startServer(t)
  for (const locale of ['es-MX', 'pt-BR', 'fr', 'hi-IN', 'zh-CN']) {
    const code = locale.slice(0, 2)
    const player = await openPlayer(t, server.url, { locale })
    await player.until({ headline: phrasesOf(code)['Who will you play?'] })
    const fetched = await player.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
    assert.deepEqual([...new Set(fetched.flatMap((url) => url.match(/\w+(?=-\w+\.json$)/) ?? []))], [code])
  }
})

test("a browser that asks for another region's form of a language is told which it has", async (t) => {
  const { url } = await startServer(t)
  for (const [locale, tag, name] of [['pt-PT', 'pt-BR', 'Português (Brasil)'], ['zh-TW', 'zh-Hans', '简体中文']]) {
    const { page } = await openPlayer(t, url, { locale })
    assert.deepEqual([await page.locator('html').getAttribute('lang'), await page.locator('option:checked').textContent()], [tag, name])
  }
})

test('a generated name is in French, and neither it nor a very long one moves the board', async (t) => {
  const room = (await startServer(t)).room()
  const x = await openPlayer(t, room, { locale: 'fr', viewport: { width: 320, height: 568 } })
  const o = await openPlayer(t, room)
  await x.until({ headline: phrasesOf('fr')['Your turn'] })
  const before = await x.page.locator('.board').boundingBox()
  for (const [ply, [typed, shown]] of [['Zesty Badger', /Blaireau Pétillant/], ['W'.repeat(24), /W{24}/]].entries()) {
    await o.rename(typed)
    await take(x, ply)
    await x.until({ headline: shown })
    assert.deepEqual(await x.page.locator('.board').boundingBox(), before)
    await take(o, 8 - ply)
  }
})

/** Runs in the page: the figures of a score, from the left of the screen. */
function asDrawn(score) {
  const leftOf = ({ index }) => {
    const range = new Range()
    range.setStart(score.firstChild, index)
    range.setEnd(score.firstChild, index + 1)
    return range.getBoundingClientRect().left
  }
  return [...score.textContent.matchAll(/\d/g)].sort((a, b) => leftOf(a) - leftOf(b)).join('')
}

test('in Arabic one win is drawn the same way in a room and in a tournament', async (t) => {
  const words = phrasesOf('ar')
  const room = (await startServer(t)).room()
  const players = await openPlayers(t, room, 2, { locale: 'ar' })
  const winOnce = async (pair) => {
    for (const [ply, cell] of X_WINS.entries()) await take(pair[ply % 2], cell)
    const score = pair[0].page.locator('[data-person~=you] b').getByText('1–0–0')
    return (await pair[0].reveal(score)).evaluate(asDrawn)
  }
  assert.equal(await winOnce(players), '001')

  const host = await openPlayer(t, room.split('#')[0])
  const pupils = await openPlayers(t, await hostGroup(host), 2, { locale: 'ar' })
  await host.press('Start')
  const [pair] = await tablesOf(pupils)
  await pair[0].until({ headline: words['Your turn'] })
  assert.equal(await winOnce(pair), '001')
})

test('in Arabic a long Latin name is cut at its end', async (t) => {
  const host = await openPlayer(t, (await startServer(t)).url)
  const link = await hostGroup(host)
  const [pupil] = await openPlayers(t, link, 2)
  const long = 'W'.repeat(24)
  await pupil.rename(long)
  await host.press('Names (1)')
  await host.press(`Approve ${long}`)
  await host.press('Start')
  const screen = await openScreen(t, link, { locale: 'ar' })
  for (const list of ['.boards', '.standings']) {
    const outside = await screen.page.locator(`${list} bdi`, { hasText: long }).evaluate((name) => {
      const range = new Range()
      range.selectNodeContents(name)
      const [text, box] = [range, name.parentElement].map((it) => it.getBoundingClientRect())
      return { start: text.left < box.left - 1, end: text.right > box.right + 1 }
    })
    assert.deepEqual(outside, { start: false, end: true }, list)
  }
})

test('a language that is slow to come, or fails to, says so and can be picked again', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url, { serviceWorkers: 'block' })
  const phrases = new Promise((resolve) => player.page.route('**/de-*.json', resolve, { times: 1 }))
  const picker = await player.reveal(player.field('Language'))
  const toast = player.page.locator('#menu .toast')
  await picker.selectOption('de')
  await toast.getByText('Getting ready').waitFor()
  await (await phrases).abort()
  await toast.getByText("That didn't load").waitFor()
  await picker.selectOption('de')
  await player.page.locator('html[lang=de]').waitFor()
  await eventually(async () => assert.equal(await toast.textContent(), ''))
})
