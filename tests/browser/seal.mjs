// Sealing as docs/protocol.md gives it, for tests that stand in for a page.

import { hkdfSync, randomBytes } from 'node:crypto'
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js'

const UNKNOWN = Buffer.alloc(20)
const STEPS = ['Offer', 'Answer', 'IceCandidate']

export const roomOf = (link) => decodeURIComponent(new URL(link).hash.slice(1))
const derive = (link, purpose, length) => Buffer.from(hkdfSync('sha512', roomOf(link), '', purpose, length))
export const topicOf = (link) => derive(link, 'noughts topic', 16).toString('hex')

const bytesOf = (id) => Buffer.from(id.replaceAll('-', ''), 'hex')
const varint = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...varint(number >>> 7)])
const counted = (bytes) => [...varint(bytes.length), ...bytes]

export const packet = (bytes) => [0, ...counted(bytes)]
export const handshake = (attempt, step, text) => [1, ...varint(attempt), STEPS.indexOf(step), ...counted(Buffer.from(text))]

/** `{ attempt, Offer: text }` and the like, or nothing for any other signal. */
export function readHandshake(signal) {
  if (signal?.[0] !== 1) return {}
  return { attempt: signal[1], [STEPS[signal[2]]]: String(signal.subarray(signal[3] < 128 ? 4 : 5)) }
}

/** One end of every link that a socket has. */
export class Seal {
  /** By the other's address. */
  links = new Map()

  constructor(link, address) {
    this.key = derive(link, 'noughts key', 32)
    this.address = address
  }

  link(other) {
    if (!this.links.has(other)) this.links.set(other, { near: randomBytes(20), far: UNKNOWN, sent: 0 })
    return this.links.get(other)
  }

  cipher(nonce, from, to, end) {
    return xchacha20poly1305(this.key, nonce, Buffer.concat([bytesOf(from), bytesOf(to), end]))
  }

  seal(to, signal) {
    const link = this.link(to)
    const nonce = Buffer.concat([link.near, Buffer.from(Uint32Array.of(++link.sent).buffer)])
    return Buffer.concat([nonce, this.cipher(nonce, this.address, to, link.far).encrypt(Uint8Array.from(signal))]).toString('base64')
  }

  open(from, data) {
    const [link, bytes] = [this.link(from), Buffer.from(data, 'base64')]
    for (const end of [link.near, UNKNOWN]) {
      try {
        const signal = this.cipher(bytes.subarray(0, 24), from, this.address, end).decrypt(bytes.subarray(24))
        link.far = bytes.subarray(0, 20)
        return Buffer.from(signal)
      } catch {
        // It is bound to the other of the two.
      }
    }
  }
}

/** Every signal that others send to this page from now on, opened, as a page with altered code could read it. */
export function overhear(page, link) {
  const signals = []
  page.on('websocket', (socket) => {
    let seal
    socket.on('framesent', ({ payload }) => {
      const { receiver, data } = JSON.parse(payload).Signal
      seal.link(receiver).near = Buffer.from(data, 'base64').subarray(0, 20)
    })
    socket.on('framereceived', ({ payload }) => {
      const { IdAssigned, Signal } = JSON.parse(payload)
      if (IdAssigned) seal = new Seal(link, IdAssigned)
      if (Signal && Signal.sender !== seal.address) signals.push(seal.open(Signal.sender, Signal.data))
    })
  })
  return signals
}
