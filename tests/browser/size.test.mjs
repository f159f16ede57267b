// A tripwire just above today's size, counted on the wire between a real browser and the release server, until the
// board is playable and then until the link is direct.

import assert from 'node:assert/strict'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import test from 'node:test'
import { openPlayer, startServer } from './harness.mjs'

/** HTTP responses, with their headers. */
const COLD_LOAD_BYTES = 457_000
/** Everything in both directions, with requests, signalling and WebRTC's download. */
const WHOLE_VISIT_BYTES = 514_000

/** Passes TCP on to the server, and notes every path asked for and every byte in either direction. */
async function startMeter(t, server) {
  const meter = { bytes: 0, downloaded: 0, paths: [] }
  const sockets = []
  const listener = createServer((browser) => {
    const upstream = connect(server.port, '127.0.0.1')
    let path = ''
    browser.on('data', (data) => {
      const asked = data.toString('latin1').match(/(?<=^GET )\S+/gm) ?? []
      meter.paths.push(...asked)
      path = asked.at(-1) ?? path
    })
    upstream.on('data', (data) => path.startsWith('/signal') || (meter.downloaded += data.length))
    for (const socket of [browser, upstream]) {
      socket.on('data', (data) => (meter.bytes += data.length)).on('error', () => socket.destroy())
      sockets.push(socket)
    }
    browser.pipe(upstream).pipe(browser)
  })
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  t.after(() => {
    listener.close()
    for (const socket of sockets) socket.destroy()
  })
  return Object.assign(meter, { url: `http://127.0.0.1:${listener.address().port}/` })
}

/** Runs in the page: keeps back the signal for later downloads, so that the meter can be read first. */
function holdWebRtc() {
  const held = new Promise((resolve) => addEventListener('noughts-settled', (event) => resolve(event.stopImmediatePropagation()), { once: true }))
  window.release = () => held.then(() => dispatchEvent(new Event('noughts-settled')))
}

const isWasm = (path) => path.endsWith('.wasm')

test('a cold load fits the budget, and a second visit does not ask for the wasm', async (t) => {
  const server = await startServer(t)
  const meter = await startMeter(t, server)
  const room = server.room()
  await openPlayer(t, room)

  // The service worker comes after the board is playable, which offline.test.mjs checks.
  const guest = await openPlayer(t, meter.url + new URL(room).hash, { serviceWorkers: 'block', init: holdWebRtc })
  await guest.until({ seat: 'O', status: /X's turn/ })
  const { downloaded } = meter
  assert.equal(meter.paths.filter(isWasm).length, 1)
  assert.ok(downloaded <= COLD_LOAD_BYTES, `${downloaded} bytes for ${meter.paths}. Only a release server compresses.`)

  await guest.page.evaluate(() => window.release())
  await guest.until({ link: 'direct' })
  t.diagnostic(`a cold load took ${downloaded} bytes, and the whole visit ${meter.bytes}`)
  assert.deepEqual(meter.paths.filter((path) => /engine|study|workbook|\.json/.test(path)), [])
  assert.ok(meter.bytes <= WHOLE_VISIT_BYTES, `${meter.bytes} bytes for ${meter.paths}`)

  await guest.page.close()
  meter.paths = []
  await openPlayer(t, server.room(meter.url), { context: guest.context })
  assert.ok(meter.paths.includes('/'), 'the second visit went through the meter')
  assert.deepEqual(meter.paths.filter(isWasm), [])
})
