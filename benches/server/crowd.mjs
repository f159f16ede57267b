// Many rooms of two, whose members pass numbered messages back and forth.

import { once } from 'node:events'
import WebSocket from 'ws'

/** Rooms that join at once: few enough for a server's default listen backlog. */
const BATCH = 50
/** How long a rally may take before its messages count as lost. */
const PATIENCE_MS = 60_000
/** About the size of a relayed State in a room of two. */
const PADDING = 'x'.repeat(200)

/** @typedef {{ socket: WebSocket, id: string }} Peer */

export class Crowd {
  /** @type {[Peer, Peer][]} */
  #rooms = []

  /** @param {string} signalUrl */
  constructor(signalUrl) {
    this.signalUrl = signalUrl
  }

  /** @param {number} connections */
  async growTo(connections) {
    while (this.#rooms.length * 2 < connections) {
      const length = Math.min(BATCH, connections / 2 - this.#rooms.length)
      const urls = Array.from({ length }, () => this.signalUrl + crypto.randomUUID())
      const joining = urls.map((url) => Promise.all([join(url), join(url)]))
      this.#rooms.push(...(await Promise.all(joining)))
    }
  }

  /**
   * Has every room exchange this many messages, each sent when the one before it arrives.
   * @param {number} messages
   */
  async rally(messages) {
    const counts = await Promise.all(this.#rooms.map((room) => rally(room, messages)))
    const delivered = counts.reduce((sum, count) => sum + count)
    return { delivered, lost: messages * counts.length - delivered }
  }

  async leave() {
    const sockets = this.#rooms.splice(0).flatMap((room) => room.map(({ socket }) => socket))
    const open = sockets.filter((socket) => socket.readyState === WebSocket.OPEN)
    for (const socket of open) socket.close()
    await Promise.all(open.map((socket) => once(socket, 'close')))
  }
}

/**
 * @param {string} url
 * @returns {Promise<Peer>}
 */
async function join(url) {
  const socket = new WebSocket(url, { perMessageDeflate: false })
  const [greeting] = await once(socket, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) })
  return { socket, id: JSON.parse(greeting).IdAssigned }
}

/**
 * @param {[Peer, Peer]} room
 * @param {number} messages
 * @returns {Promise<number>} How many arrived intact and in order.
 */
function rally(room, messages) {
  return new Promise((resolve) => {
    let delivered = 0
    const packet = () => `${delivered} ${PADDING}`
    const send = () => {
      const [sender, receiver] = [room[delivered % 2], room[1 - (delivered % 2)]]
      const signal = { receiver: receiver.id, data: { Packet: packet() } }
      sender.socket.send(JSON.stringify({ Signal: signal }))
    }
    const receive = (/** @type {WebSocket.RawData} */ event) => {
      if (JSON.parse(String(event)).Signal?.data.Packet !== packet()) return
      delivered += 1
      if (delivered < messages) send()
      else finish()
    }
    const finish = () => {
      clearTimeout(deadline)
      for (const { socket } of room) socket.off('message', receive)
      resolve(delivered)
    }
    const deadline = setTimeout(finish, PATIENCE_MS)
    for (const { socket } of room) socket.on('message', receive)
    send()
  })
}
