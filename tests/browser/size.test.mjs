// The size budget, counted on the wire between a real browser and the release server, until the
// board is playable over a direct link.

import assert from 'node:assert/strict'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import test from 'node:test'
import { openPlayer, startServer } from './harness.mjs'

const COLD_LOAD_BYTES = 248_000

/** Passes TCP on to the server, and notes every path asked for and every byte in either direction. */
async function startMeter(t, server) {
  const meter = { bytes: 0, paths: [] }
  const sockets = []
  const listener = createServer((browser) => {
    const upstream = connect(server.port, '127.0.0.1')
    browser.on('data', (data) => meter.paths.push(...(data.toString('latin1').match(/(?<=^GET )\S+/gm) ?? [])))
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

const isWasm = (path) => path.endsWith('.wasm')

test('a cold load fits the budget, and a second visit does not ask for the wasm', async (t) => {
  const server = await startServer(t)
  const meter = await startMeter(t, server)
  const room = server.room()
  await openPlayer(t, room)

  // The service worker comes after the board is playable, which offline.test.mjs checks.
  const guest = await openPlayer(t, meter.url + new URL(room).hash, { serviceWorkers: 'block' })
  await guest.until({ seat: 'O', link: 'direct' })
  t.diagnostic(`a cold load took ${meter.bytes} bytes`)
  assert.equal(meter.paths.filter(isWasm).length, 1)
  assert.deepEqual(meter.paths.filter((path) => /engine|\.json/.test(path)), [])
  assert.ok(meter.bytes <= COLD_LOAD_BYTES, `${meter.bytes} bytes for ${meter.paths}. Only a release server compresses.`)

  await guest.page.close()
  meter.paths = []
  await openPlayer(t, server.room(meter.url), { context: guest.context })
  assert.ok(meter.paths.includes('/'), 'the second visit went through the meter')
  assert.deepEqual(meter.paths.filter(isWasm), [])
})
