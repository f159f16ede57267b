// The real translations, on the screen.

import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { ROOT, X_WINS, openPlayer, startServer } from './harness.mjs'

const phrasesOf = (code) => JSON.parse(readFileSync(join(ROOT, `assets/languages/${code}.json`), 'utf8'))

async function take(player, cell) {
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
    assert.ok((await x.cell(0).boundingBox()).x < (await x.cell(1).boundingBox()).x)

    await x.press(words.Ultimate)
    await take(o, 40)
    await take(x, 30)
    await o.page.close()
    await x.button(words['Send my move']).waitFor()
    await inspect(x, `${code}-by-post`)

    await x.press(words['Host a group'])
    await x.until({ host: true, headline: words['Your group'] })
    await inspect(x, `${code}-host`)
  })
}

test('each of the others is chosen from the browser, and fetched alone', async (t) => {
  const server = await startServer(t)
  for (const locale of ['es-MX', 'pt-BR', 'fr', 'hi-IN', 'zh-CN']) {
    const code = locale.slice(0, 2)
    const player = await openPlayer(t, server.url, { locale })
    await player.until({ headline: phrasesOf(code)['Waiting for a friend'] })
    const fetched = await player.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
    assert.deepEqual([...new Set(fetched.flatMap((url) => url.match(/\w+(?=-\w+\.json$)/) ?? []))], [code])
  }
})
