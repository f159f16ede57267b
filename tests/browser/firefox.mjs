// A player in a real Firefox. Playwright drives only its own patched build, so Puppeteer does it.

import assert from 'node:assert/strict'
import puppeteer from 'puppeteer-core'
import { Player } from './harness.mjs'

/** Firefox reports a failed WebSocket as if the page had thrown. */
const FAILED_SOCKET = /establish a connection to the server at ws:|connection to ws:\S+ was interrupted/

/**
 * Like `openPlayer`, in a Firefox with these preferences. Of the player's methods, `screen`,
 * `until` and `play` work.
 * @param {import('./harness.mjs').Scope} t
 */
export async function openInFirefox(t, url, preferences) {
  const executablePath = process.env.FIREFOX ?? 'firefox'
  const firefox = await puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox: preferences })
  t.after(() => firefox.close())
  const page = await firefox.newPage()
  const player = new Player(Object.assign(page, { context: () => page.browserContext() }))
  const errors = () => player.errors.filter((error) => !FAILED_SOCKET.test(error))
  // Registered from within a hook, so that it runs last: a hook that throws skips those after it.
  t.after(() => t.after(() => assert.deepEqual(errors(), [], 'errors on a page')))
  await page.goto(url)
  await player.until({ connection: 'live', people: (people) => people.some(({ you }) => you) })
  return player
}
