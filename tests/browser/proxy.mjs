// A reverse proxy in front of a server, which a test can slow down, break or point elsewhere.

import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { connect } from 'node:net'

/** Like `from.pipe(to)`, but everything arrives `ms` late, the hanging up included. */
function pipeLate(from, to, ms) {
  from.on('data', (chunk) => setTimeout(() => to.writable && to.write(chunk), ms))
  from.on('close', () => setTimeout(() => to.end(), ms))
  // A reset is followed by 'close'.
  from.on('error', () => {})
}

function headOf({ method, url, headers }) {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`)
  return [`${method} ${url} HTTP/1.1`, ...lines, '', ''].join('\r\n')
}

/**
 * Answers 502 while `server` is down, as any proxy would, and lists those requests in `refused`.
 *
 * Options: `roundTripMs`, added to every WebSocket; `serverFor`, which picks another server for a
 * request that is not a WebSocket, and may keep it waiting.
 * @param {import('./harness.mjs').Scope} t
 */
export async function startProxy(t, server, { roundTripMs = 0, serverFor = () => server } = {}) {
  const refused = []
  const proxy = createServer(async (request, response) => {
    const { method, url: path, headers } = request
    const { port } = await serverFor(request)
    const onward = forward({ host: '127.0.0.1', port, agent: false, method, path, headers })
    onward.on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)))
    onward.on('error', () => {
      if (response.headersSent) return response.destroy()
      refused.push(request)
      response.writeHead(502).end()
    })
    request.pipe(onward)
  })

  proxy.on('upgrade', (request, page) => {
    const onward = connect({ host: '127.0.0.1', port: server.port, noDelay: true })
    const refuse = () => {
      refused.push(request)
      page.end('HTTP/1.1 502 Bad Gateway\r\ncontent-length: 0\r\n\r\n')
    }
    onward.once('error', refuse).once('connect', () => onward.off('error', refuse))
    setTimeout(() => onward.writable && onward.write(headOf(request)), roundTripMs / 2)
    page.allowHalfOpen = false
    pipeLate(page, onward, roundTripMs / 2)
    pipeLate(onward, page, roundTripMs / 2)
  })

  const sockets = new Set()
  proxy.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))))
  t.after(() => {
    proxy.close()
    for (const socket of sockets) socket.destroy()
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  return { url: `http://127.0.0.1:${proxy.address().port}/`, refused }
}
