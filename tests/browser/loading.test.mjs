// The page before the wasm runs, and when it never does.
// Runs alone: it times the computer.

import assert from 'node:assert/strict'
import test from 'node:test'
import { PNG } from 'pngjs'
import { inspect } from './checks.mjs'
import { eventually, openPlayer, startServer } from './harness.mjs'

/** A page that has yet to load anything, so that its requests can be interfered with. */
const openBlank = (t, options) => openPlayer(t, 'about:blank', { wait: false, serviceWorkers: 'block', ...options })

test('plain HTML shows at once, and the board does not move when the game takes over', async (t) => {
  const room = (await startServer(t)).room()
  await openPlayer(t, room)
  const guest = await openBlank(t)
  const held = new Promise((resolve) => guest.page.route('**/*.wasm', resolve))
  await guest.page.goto(room)
  await guest.page.getByText('Getting ready').waitFor()
  await inspect(guest, 'loading')
  const before = await guest.page.locator('.board').boundingBox()

  await (await held).continue()
  await guest.until({ seat: 'O' })
  assert.deepEqual(await guest.page.locator('.board').boundingBox(), before)
  assert.equal(await guest.page.locator('main').count(), 1)
})

test('a load is the page and two files, neither of which waits for the other, and WebRTC comes later', async (t) => {
  const server = await startServer(t)
  const room = server.room()
  await openPlayer(t, room)
  const player = await openBlank(t)
  const requested = []
  const held = []
  player.page.on('request', (request) => requested.push(request.url().replace(/-\w+/, '')))
  await player.page.route(/\.(js|wasm)$/, (route) => held.push(route))
  await player.page.goto(room, { waitUntil: 'commit' })
  await eventually(() => assert.equal(held.length, 2))

  for (const route of held) await route.continue()
  await player.until({ connection: 'live' })
  await eventually(() => assert.equal(held.length, 4))
  const files = requested.map((url) => url.replace(server.url, ''))
  assert.deepEqual([files.slice(0, 3).sort(), files.slice(3).sort()], [['', 'noughts.js', 'noughts.wasm'], ['mesh.js', 'mesh.wasm']])
})

test('a browser without WebAssembly or JavaScript gets an explanation', async (t) => {
  const { url } = await startServer(t)
  const lockedDown = await openPlayer(t, url, { wait: false, init: () => delete globalThis.WebAssembly })
  await lockedDown.page.getByText('needs WebAssembly').waitFor()
  assert.equal(await lockedDown.page.getByText('Getting ready').isVisible(), false)
  await inspect(lockedDown, 'no-wasm')

  const scriptless = await openPlayer(t, url, { wait: false, javaScriptEnabled: false })
  await scriptless.page.locator('noscript h2').waitFor()
})

test('a failed download is explained, and can be tried again', async (t) => {
  const server = await startServer(t)
  const player = await openBlank(t)
  const cutShort = async (route) => {
    const response = await route.fetch()
    await route.fulfill({ response, body: (await response.body()).subarray(0, 1000) })
  }
  for (const [files, fail] of [
    ['**/*.wasm', (route) => route.abort()],
    ['**/*.wasm', (route) => route.fulfill({ status: 404 })],
    ['**/*.wasm', cutShort],
    ['**/*.js', (route) => route.abort()],
  ]) {
    await player.page.goto('about:blank')
    await player.page.route(files, fail, { times: 1 })
    await player.page.goto(server.room())
    await player.page.getByText('The download failed').waitFor()
    if (fail === cutShort) await inspect(player, 'no-download')
    await player.press('Try again')
    await player.until({ seat: 'X' })
  }
})

test('a download that stalls can be tried again, and still starts the game if it comes', async (t) => {
  const server = await startServer(t)
  const player = await openBlank(t)
  await player.page.clock.install()
  const held = new Promise((resolve) => player.page.route('**/noughts-*.wasm', resolve))
  await player.page.goto(server.room())
  await player.page.clock.fastForward(30_000)
  await player.button('Try again').waitFor()

  await (await held).continue()
  await player.until({ seat: 'X' })
})

test('a sign-in page in place of the site is not taken for an upgrade', async (t) => {
  const server = await startServer(t)
  const player = await openBlank(t)
  const signIn = { contentType: 'text/html', body: 'Sign in to use this network' }
  let pages = 0
  await player.page.route('**', (route) => (route.request().isNavigationRequest() && !pages++ ? route.continue() : route.fulfill(signIn)))
  await player.page.goto(server.room())
  await player.page.getByText('The download failed').waitFor()
  assert.equal(pages, 1)
  player.errors = player.errors.filter((error) => !/Unexpected identifier/.test(error))
})

test('a browser that will not run the wasm is told so, and the download is not blamed', async (t) => {
  const server = await startServer(t)
  const player = await openBlank(t)
  // A policy as it is read by a browser that does not know this keyword.
  await player.page.route(server.url, async (route) => {
    const response = await route.fetch()
    const policy = response.headers()['content-security-policy'].replace(/'(wasm-)?unsafe-eval'/g, '')
    await route.fulfill({ response, headers: { 'content-type': 'text/html', 'content-security-policy': policy } })
  })
  await player.page.goto(server.url)
  await player.page.getByText('would not start').waitFor()
  assert.equal(await player.page.getByText('The download failed').isVisible(), false)
  await inspect(player, 'too-old')
  player.errors = player.errors.filter((error) => !/Content.Security.Policy/.test(error))
})

/** Asks Hard for its reply to one mark, as the page does. `kind` counts from Classic, at 0. */
const think = ({ page }, kind) => page.evaluate((kind) => globalThis.noughtsAsk('think', Uint8Array.of(kind, 2, 4)), kind)

test('Hard answers within 1.5 s, the download included, and the page runs meanwhile', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url, { serviceWorkers: 'block' })
  for (const kind of [1, 2, 3]) {
    const { waited, stalled } = await player.page.evaluate(async (kind) => {
      const ticks = [performance.now()]
      const timer = setInterval(() => ticks.push(performance.now()), 10)
      await globalThis.noughtsAsk('think', Uint8Array.of(kind, 2, 4))
      clearInterval(timer)
      ticks.push(performance.now())
      return { waited: ticks.at(-1) - ticks[0], stalled: Math.max(...ticks.slice(1).map((at, n) => at - ticks[n])) }
    }, kind)
    t.diagnostic(`game ${kind}: ${Math.round(waited)} ms, with no pause over ${Math.round(stalled)} ms`)
    assert.ok(waited < 1500 && stalled < 300)
  }
})

test('a question fails if the worker or its wasm does, and the next starts afresh', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url, { serviceWorkers: 'block' })
  for (const [files, fail] of [
    ['**/engine-*.js', (route) => route.abort()],
    ['**/engine-*.wasm', (route) => route.abort()],
    ['**/engine-*.wasm', (route) => route.fulfill({ status: 404 })],
  ]) {
    await player.context.route(files, fail)
    await assert.rejects(think(player, 3))
    await player.context.unrouteAll()
    assert.ok([0, 2, 6, 8].includes(await think(player, 0)))
    // No such game, which also ends this worker.
    await assert.rejects(think(player, 200))
  }
})

test('a question fails if the download stalls, and the next starts afresh', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url, { serviceWorkers: 'block' })
  await player.page.clock.install()
  const held = new Promise((resolve) => player.context.route('**/engine-*.wasm', resolve, { times: 1 }))
  let hasFailed = false
  think(player, 0).catch(() => (hasFailed = true))
  await held
  await player.page.clock.fastForward(20_000)
  await eventually(() => assert.ok(hasFailed))
  assert.ok([0, 2, 6, 8].includes(await think(player, 0)))
})

test('a worker whose wasm fails before the first question says so only in its answer', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url, { serviceWorkers: 'block' })
  await player.context.route('**/engine-*.wasm', (route) => route.abort())
  // A busy page passes the question on late.
  const busyFor = (ms) => {
    const answer = globalThis.noughtsAsk('think', Uint8Array.of(0, 2, 4))
    const work = setInterval(() => {
      for (const end = performance.now() + ms; performance.now() < end; );
    })
    return answer.catch(() => 'failed').finally(() => clearInterval(work))
  }
  assert.equal(await player.page.evaluate(busyFor, 200), 'failed')
  assert.deepEqual(player.errors, [])
})

test('the manifest, its icons and the link preview are served', async (t) => {
  const { url } = await startServer(t)
  const { page } = await openPlayer(t, url)
  const get = (path) => fetch(new URL(path, url))
  const size = async (path) => {
    const { width, height } = PNG.sync.read(Buffer.from(await (await get(path)).arrayBuffer()))
    return `${width}x${height}`
  }
  const { icons } = await (await get(await page.getAttribute('[rel=manifest]', 'href'))).json()
  assert.deepEqual(await Promise.all(icons.map(({ src }) => size(src))), ['192x192', '512x512'])
  assert.equal(await size(await page.getAttribute('[property="og:image"]', 'content')), '1200x630')
})
