// Bundles a peer's client, minified and at brotli's best, and serves it from memory.

import { fileURLToPath } from 'node:url'
import { brotliCompressSync } from 'node:zlib'
import { build } from 'esbuild'

/** @param {string} script */
const page = (script) =>
  '<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width">' +
  '<title>Tic-tac-toe</title><link rel=icon href=data:,>' +
  '<style>div{display:grid;grid:repeat(3,5rem)/repeat(3,5rem)}button{font-size:2rem}</style>' +
  '<main data-seat=none><p role=status>Connecting</p><div>' +
  Array.from({ length: 9 }, (_, cell) => `<button data-cell=${cell} data-mark=""></button>`).join('') +
  `</div></main>${script}`

/** @param {URL} entry */
export async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(entry)],
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    legalComments: 'none',
    mainFields: ['browser', 'module', 'main'],
    define: { 'process.env.NODE_ENV': '"production"', global: 'globalThis' },
  })
  return outputFiles[0].text
}

/**
 * @param {URL} client
 * @param {{ inline?: boolean }} options
 * @returns {Promise<(url: string | undefined, response: import('node:http').ServerResponse) => boolean>}
 *   Answers a request if it is for one of the files, and says whether it was.
 */
export async function site(client, { inline = false } = {}) {
  const code = await bundle(client)
  const script = inline ? `<script type=module>${code}</script>` : '<script type=module src=app.js></script>'
  const files = new Map([
    ['/', { type: 'text/html', caching: 'no-cache', body: brotliCompressSync(page(script)) }],
    // As a script with a hash in its name would be kept.
    ['/app.js', { type: 'text/javascript', caching: 'max-age=31536000, immutable', body: brotliCompressSync(code) }],
  ])
  return (url, response) => {
    const file = files.get(url ?? '')
    if (!file) return false
    response.writeHead(200, { 'content-type': file.type, 'cache-control': file.caching, 'content-encoding': 'br', 'content-length': file.body.length })
    response.end(file.body)
    return true
  }
}

/** @param {import('node:net').Server} server */
export function announce(server) {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address())
  console.log(`http://127.0.0.1:${port}/`)
}
