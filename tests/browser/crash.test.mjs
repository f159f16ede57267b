// When the page itself fails.

import assert from 'node:assert/strict'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { openPlayer, playMoves, startServer } from './harness.mjs'
import { UNDER_WAY, assertHasMatch, startMatch } from './match.mjs'
import { allScore } from './people.mjs'

/** Each runs in the page, with what the console should then say. */
const FAILURES = {
  'a browser call that throws': [
    /out of the blue/,
    () => {
      const { now } = Date
      Date.now = () => {
        if (!new Error().stack.includes('wasm')) return now()
        Date.now = now
        throw new DOMException('out of the blue')
      }
    },
  ],
  // The language changes while the page is in the middle of drawing.
  'a trap': [
    /unreachable/,
    () => {
      const change = () => dispatchEvent(new Event('noughts-language'))
      document.documentElement.lang = 'nl'
      globalThis.noughtsTranslate = () => {
        globalThis.noughtsTranslate = () => undefined
        change()
      }
      change()
    },
  ],
}

for (const [what, [reason, cause]] of Object.entries(FAILURES)) {
  test(`after ${what} the page says so, and Reload carries on with the game`, async (t) => {
    const { ann, bob } = await startMatch(t, await startServer(t))
    const logged = []
    ann.page.on('console', (message) => logged.push(message.text())).on('pageerror', (error) => logged.push(error.message))
    await ann.page.evaluate(cause)
    await ann.page.getByRole('alert').getByText('Something went wrong').waitFor()
    assert.doesNotMatch(await ann.page.locator('body').innerText(), /turn/)
    assert.match(logged.join('\n'), reason)
    await inspect(ann, 'crashed')

    await ann.press('Reload')
    await assertHasMatch(ann)
    ann.errors = []
    await playMoves([bob, ann], [3, 1, 5])
    await allScore([ann, bob], { Ann: '1-0-1', Bob: '1-0-1' })
  })
}

test('a panic says so too, and the console says where and why', async (t) => {
  const init = () => {
    const { createElement } = document
    document.createElement = (tag) => {
      if (tag === 'dialog') throw new Error('no dialogs')
      return createElement.call(document, tag)
    }
  }
  const player = await openPlayer(t, 'about:blank', { init, wait: false })
  const logged = player.page.waitForEvent('console', (message) => message.type() === 'error')
  await player.page.goto((await startServer(t)).url)
  assert.match((await logged).text(), /panicked at \S+\.rs:\d+[^]*no dialogs/)
  await player.button('Reload').waitFor()
  player.errors = []
})

test("an error in someone else's script leaves the game alone", async (t) => {
  const { ann, bob } = await startMatch(t, await startServer(t))
  const thrown = ann.page.waitForEvent('pageerror')
  await ann.page.evaluate(() => setTimeout(() => window.extension.missing))
  await thrown
  ann.errors = []
  await ann.until({ board: UNDER_WAY })
  await playMoves([bob, ann], [3, 1, 5])
})
