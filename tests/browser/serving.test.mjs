// What the server does for real pages: damaged links, old browsers, a tunnel and a flood.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { test } from 'node:test'
import jsQR from 'jsqr'
import WebSocket from 'ws'
import { startCaddy } from './caddy.mjs'
import { hostGroup } from './class.mjs'
import { ROOT, X_WINS, agreement, eventually, openPlayer, openPlayers, playMoves, startServer } from './harness.mjs'
import { startNginx } from './nginx.mjs'
import { ON_RELAY, freePort, metric } from './probes.mjs'
import { startStaticHost } from './static-host.mjs'

test('behind nginx a link damaged before its # arrives, and no log names the room', async (t) => {
  const server = await startServer(t, ['--trusted-proxy', '127.0.0.1'], { RUST_LOG: 'noughts=debug' })
  const nginx = await startNginx(t, [server])
  const options = { ...ON_RELAY, ignoreHTTPSErrors: true }
  await openPlayer(t, `${nginx.url}#friday`, options)
  await openPlayer(t, `${nginx.url}%23friday`, options)
  await openPlayer(t, `${nginx.url}play/#friday`, options)

  const stray = await openPlayer(t, `${nginx.url}friday`, { ...options, wait: false })
  await stray.page.getByRole('link', { name: 'Go to friday' }).click()
  await stray.until({ people: (people) => people.length === 4 })

  // nginx reports a server that is down with the request that found it so.
  await server.kill()
  assert.equal((await stray.context.request.get(`${nginx.url}friday`)).status(), 502)
  assert.doesNotMatch(nginx.logs() + server.output, /friday/)
})

test('under a path, a link without the last slash opens its room or its group', async (t) => {
  const server = await startServer(t)
  const site = `http://127.0.0.1:${await freePort()}`
  await startCaddy(t, `{\n}\n${site} {\nhandle_path /play* {\nreverse_proxy 127.0.0.1:${server.port}\n}\n}`)
  const host = await startStaticHost(t, `ws://127.0.0.1:${server.port}/signal/`)

  const pair = [await openPlayer(t, `${site}/play#friday`), await openPlayer(t, `${host.url.slice(0, -1)}#friday`)]
  assert.deepEqual(pair.map(({ page }) => page.url()), [`${site}/play/#friday`, `${host.url}#friday`])
  await playMoves(pair, X_WINS)

  const { hash } = new URL(await hostGroup(await openPlayer(t, server.url)))
  const screen = await openPlayer(t, `${site}/play?screen${hash}`, { wait: false })
  await eventually(() => assert.equal(screen.page.url(), `${site}/play/?screen${hash}`))
  await screen.until({ connection: 'live', round: 'lobby' })
})

test('a browser that knows neither wasm-unsafe-eval nor WebSockets as self can play', async (t) => {
  const server = await startServer(t)
  const link = server.room()
  const x = await openPlayer(t, link, ON_RELAY)
  const userAgent =
    'Mozilla/5.0 (iPhone; CPU iPhone OS 15_4 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/15.4 Mobile/15E148 Safari/604.1'
  // Chromium takes a page that the test has rewritten for one from the internet.
  const permissions = ['local-network-access']
  const o = await openPlayer(t, 'about:blank', { ...ON_RELAY, userAgent, permissions, wait: false })

  // Chromium is given the policy as that browser reads it.
  await o.page.route(server.url, async (route) => {
    const response = await route.fetch()
    const headers = response.headers()
    headers['content-security-policy'] = headers['content-security-policy']
      .replace("'wasm-unsafe-eval'", '')
      .replace("connect-src 'self'", `connect-src ${server.url}`)
    await route.fulfill({ response, headers })
  })
  await o.page.goto(link)
  await playMoves([x, o], X_WINS)
  assert.equal((await agreement([x, o])).status, 'X wins!')
})

/** Reads the QR code in a terminal's text, where ink stands for the light modules. */
function scan(text) {
  const SCALE = 4
  const lines = text.split('\n').filter((line) => line.includes('█'))
  const halves = (line) => ['█▀', '█▄'].map((ink) => [...line.trim()].map((block) => (ink.includes(block) ? 255 : 0)))
  const repeated = (items, times) => items.flatMap((item) => Array(times).fill(item))
  const rows = repeated(lines.flatMap(halves), SCALE)
  const pixels = Uint8ClampedArray.from(repeated(rows.flat(), SCALE * 4))
  return jsQR(pixels, rows[0].length * SCALE, rows.length)?.data
}

test('with --share the terminal and the page both invite through the tunnel', async (t) => {
  const tunnel = 'https://some-plain-words.trycloudflare.com'
  const directory = mkdtempSync(join(tmpdir(), 'noughts-tunnel-'))
  t.after(() => rmSync(directory, { recursive: true }))
  writeFileSync(join(directory, 'lines'), `0 INF |  ${tunnel}  |\n1 INF Registered tunnel connection\n`)
  const PATH = join(ROOT, 'tests/server/stand-in') + delimiter + process.env.PATH
  const server = await startServer(t, ['--share', '--share-delay', '1'], { PATH, STAND_IN: directory })
  await eventually(() => assert.equal(scan(server.output), `${tunnel}/`))

  const host = await openPlayer(t, `${server.url}#friday`, { permissions: ['clipboard-read', 'clipboard-write'] })
  await host.press('Copy link')
  const copied = () => host.page.evaluate(() => navigator.clipboard.readText())
  await eventually(async () => assert.equal(await copied(), `${tunnel}/#friday`))
})

/** A client on one of many addresses that learns its id, and then reads nothing more. */
async function deafClient(t, server, number) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/signal/flood${number >> 1}`, {
    localAddress: `127.0.1.${(number % 200) + 1}`,
    // Spares this process the masking.
    generateMask: (mask) => mask.fill(0),
  })
  t.after(() => socket.terminate())
  const [greeting] = await once(socket, 'message')
  socket.on('error', () => {}).pause()
  return { socket, id: JSON.parse(greeting).IdAssigned }
}

const skip = process.platform !== 'linux' && 'needs prlimit and all of 127/8'

test('in 512 MiB, clients that never read neither stop a game nor keep anyone out', { skip }, async (t) => {
  const server = await startServer(t)
  execFileSync('prlimit', [`--pid=${server.process.pid}`, `--as=${512 * 2 ** 20}`])
  const link = server.room()
  const players = await openPlayers(t, link, 2, ON_RELAY)
  const deaf = await Promise.all(Array.from({ length: 768 }, (_, number) => deafClient(t, server, number)))
  const data = 'x'.repeat(60_000)
  const signals = deaf.map(({ id }) => Buffer.from(JSON.stringify({ Signal: { receiver: id, data } })))
  const flood = () => {
    for (let round = 0; round < 3; round++) {
      deaf.forEach(({ socket }, number) => socket.send(signals[number ^ 1], { binary: false }))
    }
  }

  for (const [ply, cell] of X_WINS.entries()) {
    flood()
    await players[ply % 2].play(cell)
  }
  flood()
  const newcomer = await openPlayer(t, link, ON_RELAY)
  assert.equal((await agreement([...players, newcomer])).status, 'X wins!')
  assert.ok((await metric(server, 'refusals_total{reason="not_reading"}')) > 0)
})
