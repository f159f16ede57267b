// A slow link for one browser context, on which every round trip costs the same.
//
// Chromium's own throttling adds its latency once to a request, twice to a WebRTC round trip and
// not at all to WebSocket frames, so TCP goes through a SOCKS5 proxy that delays and paces it.
// Connecting costs one round trip. TLS, slow start, loss and an upload limit are not modelled.

import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

/** @typedef {import('node:net').Socket} Socket */
/** @typedef {{ megabits: number, roundTripMs: number }} Speed */

export const SPEEDS = {
  fast: { megabits: 9, roundTripMs: 60 },
  slow: { megabits: 1.6, roundTripMs: 150 },
}
const PIECE_BYTES = 4096
const IDLE_MS = 800
const SOCKS = { noPassword: Buffer.of(5, 0), connected: Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0) }

/**
 * @param {Socket} from
 * @param {Socket} to
 * @param {(bytes: number) => number} arrival When the next so many bytes reach the other end.
 */
function carry(from, to, arrival) {
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve()
  /** @type {(bytes: number, deliver: () => unknown) => void} */
  const later = (bytes, deliver) => {
    const due = arrival(bytes)
    queue = queue.then(() => (due > performance.now() ? sleep(due - performance.now()) : undefined)).then(deliver)
  }
  from.on('data', (/** @type {Buffer} */ data) => {
    for (let at = 0; at < data.length; at += PIECE_BYTES) {
      const piece = data.subarray(at, at + PIECE_BYTES)
      later(piece.length, () => to.writable && to.write(piece))
    }
  })
  from.on('close', () => later(0, () => to.end()))
}

/**
 * @param {Speed} speed
 * @param {number} port The one port on this computer that the link leads to.
 */
export async function slowLink({ megabits, roundTripMs }, port) {
  const bytesPerSecond = megabits * 125_000
  const oneWay = roundTripMs / 2
  // All connections share the downlink.
  let busyUntil = 0
  /** @param {number} bytes */
  const download = (bytes) => {
    busyUntil = Math.max(busyUntil, performance.now()) + (bytes / bytesPerSecond) * 1000
    return busyUntil + oneWay
  }

  /** @type {Socket[]} */
  const sockets = []
  /** @param {Socket} socket */
  const track = (socket) => {
    sockets.push(socket)
    return socket.setNoDelay().on('error', () => socket.destroy())
  }
  const server = createServer((browser) => {
    track(browser).once('data', () => {
      browser.write(SOCKS.noPassword)
      browser.once('data', (/** @type {Buffer} */ request) => {
        if (request.readUInt16BE(request.length - 2) !== port) return void browser.destroy()
        const site = track(connect(port, '127.0.0.1'))
        carry(browser, site, () => performance.now() + oneWay)
        carry(site, browser, download)
        setTimeout(() => browser.writable && browser.write(SOCKS.connected), roundTripMs)
      })
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = /** @type {import('node:net').AddressInfo} */ (server.address())

  const hangUp = () => sockets.splice(0).forEach((socket) => socket.destroy())
  const untouched = { latency: 0, downloadThroughput: 1e9, uploadThroughput: 1e9 }
  return {
    proxy: { server: `socks5://127.0.0.1:${address.port}`, bypass: '<-loopback>' },
    /** For Chromium, which is left to delay UDP, in each direction. */
    conditions: {
      offline: false,
      matchedNetworkConditions: [
        { urlPattern: '*://*:*/*', ...untouched },
        { urlPattern: 'ws://*:*/*', ...untouched },
        { urlPattern: '', latency: oneWay, downloadThroughput: bytesPerSecond, uploadThroughput: -1 },
      ],
    },
    async untilIdle() {
      do await sleep(IDLE_MS / 4)
      while (performance.now() < busyUntil + IDLE_MS)
    },
    hangUp,
    close() {
      server.close()
      hangUp()
    },
  }
}
