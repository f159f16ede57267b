// Ways for a test to look at the server and to talk to it without a page.

import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:net'
import WebSocket from 'ws'
import { Seal, topicOf } from './seal.mjs'

/** Without WebRTC every packet passes through the server. */
export const ON_RELAY = { init: () => delete window.RTCPeerConnection }

/** One series, or the sum of those that differ only in their labels. */
export async function metric(server, name) {
  const lines = (await (await fetch(`${server.url}metrics`)).text()).split('\n')
  const series = lines.filter((line) => [' ', '{'].some((end) => line.startsWith(`noughts_${name}${end}`)))
  assert.notEqual(series.length, 0, `no metric ${name}`)
  return series.reduce((sum, line) => sum + Number(line.split(' ')[1]), 0)
}

/** A bare signalling client in the room that `link` leads to. It can `signal` any data, and `say` or `hear` what is sealed. */
export async function intrude(t, server, link) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/signal/${topicOf(link)}`)
  t.after(() => socket.terminate())
  const [laterPeers, listeners] = [[], []]
  let seal
  socket.on('message', (event) => {
    const { IdAssigned, NewPeer, Signal } = JSON.parse(event)
    if (IdAssigned) seal = new Seal(link, IdAssigned)
    if (NewPeer) laterPeers.push(NewPeer)
    const opened = typeof Signal?.data === 'string' && seal.open(Signal.sender, Signal.data)
    if (opened) for (const listener of listeners) listener(Signal.sender, opened)
  })
  const closed = new Promise((resolve) => socket.on('close', resolve).on('error', () => {}))
  const [greeting] = await once(socket, 'message')
  const signal = (receiver, data) => socket.send(JSON.stringify({ Signal: { receiver, data } }))
  const say = (receiver, bytes) => signal(receiver, seal.seal(receiver, bytes))
  return { socket, id: JSON.parse(greeting).IdAssigned, laterPeers, closed, signal, say, hear: (listener) => listeners.push(listener) }
}

export async function freePort() {
  const probe = createServer().listen(0)
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}
