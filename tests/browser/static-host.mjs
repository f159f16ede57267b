// A plain web server for the built page.

import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { extname, join } from 'node:path'
import { ROOT } from './harness.mjs'

/** Serves dist/ under a sub-path, with or without its last slash, knowing nothing of Noughts but where signalling is. */
export async function startStaticHost(t, signalUrl) {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' }
  const host = createServer(async (request, response) => {
    const name = request.url.match(/^\/games\/noughts\/?([\w.-]*)$/)?.[1]
    const file = name === '' ? 'index.html' : name
    const content = file && (await readFile(join(ROOT, 'dist', file)).catch(() => null))
    if (!content) return response.writeHead(404).end()
    const configure = (html) => html.replace(/<meta[^<>]*noughts-signal[^<>]*>/, `<meta name="noughts-signal" content="${signalUrl}">`)
    response.writeHead(200, { 'content-type': types[extname(file)] ?? 'application/octet-stream' })
    response.end(file === 'index.html' ? configure(String(content)) : content)
  }).listen(0, '127.0.0.1')
  const stop = () => host.close().closeAllConnections()
  t.after(stop)
  await once(host, 'listening')
  return { url: `http://127.0.0.1:${host.address().port}/games/noughts/`, stop }
}
