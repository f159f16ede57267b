// A player in a real WebKit. Playwright drives only its own patched build, so this speaks WebDriver.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Player, eventually } from './harness.mjs'
import { freePort } from './probes.mjs'

/** Starts WebKitGTK on a display of its own, and returns a function that sends it a command. */
async function startSession(t) {
  const port = await freePort()
  const driver = spawn('xvfb-run', ['-a', 'WebKitWebDriver', `--port=${port}`], { detached: true, stdio: 'ignore' })
  await once(driver, 'spawn')
  t.after(() => process.kill(-driver.pid))
  const send = async (path, body) => {
    const request = body && { method: 'POST', body: JSON.stringify(body) }
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request)
    const { value } = await response.json()
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`)
    return value
  }
  await eventually(() => send('status'))
  const { sessionId, capabilities } = await send('session', { capabilities: {} })
  t.diagnostic(`${capabilities.browserName} ${capabilities.browserVersion}`)
  return (path, body) => send(`session/${sessionId}/${path}`, body)
}

/**
 * Like `openPlayer`. Of the player's methods, `screen`, `until` and `play` work, and of its
 * page's, `evaluate`, `reload` and `locator(selector).click`.
 * @param {import('./harness.mjs').Scope} t
 */
export async function openInWebKit(t, url) {
  const send = await startSession(t)
  const click = async (value) => {
    const [element] = Object.values(await send('element', { using: 'css selector', value }))
    await send(`element/${element}/click`, {})
  }
  const ignore = () => {}
  const player = new Player({
    evaluate: (run, ...args) => send('execute/sync', { script: `return (${run})(...arguments)`, args }),
    reload: () => send('refresh', {}),
    locator: (selector) => ({ click: () => click(selector) }),
    context: ignore,
    setDefaultTimeout: ignore,
    on: ignore,
  })
  await send('url', { url })
  await player.until({ connection: 'live', people: (people) => people.some(({ you }) => you) })
  return player
}
