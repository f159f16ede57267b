// Serves the bare WebRTC page, and passes signals between the two pages in each room.

import { createServer } from 'node:http'
import { WebSocketServer } from 'ws'
import { announce, site } from '../site.mjs'

const serve = await site(new URL('client.js', import.meta.url), { inline: true })
const server = createServer((request, response) => serve(request.url, response) || response.writeHead(404).end())

/** @type {Map<string | undefined, import('ws').WebSocket[]>} */
const rooms = new Map()
new WebSocketServer({ server }).on('connection', (socket, { url }) => {
  const pair = rooms.get(url) ?? []
  rooms.set(url, pair)
  const seat = pair.push(socket) - 1
  socket.on('error', () => socket.terminate())
  socket.on('message', (message) => pair[1 - seat]?.send(String(message)))
  socket.on('close', () => rooms.delete(url))
  socket.send(JSON.stringify({ seat: 'XO'[seat] }))
})
server.listen(0, '127.0.0.1', () => announce(server))
