// boardgame.io's own server, with its default storage in memory, also serving the page.

import { createRequire } from 'node:module'
import { announce, bundle, site } from '../site.mjs'

process.env.NODE_ENV = 'production'
// boardgame.io has no exports map, so Node can import neither it nor an unbundled game.js.
const require = createRequire(import.meta.url)
const { Server } = require('boardgame.io/server')
const { createMatch } = require('boardgame.io/internal')
const { game } = await import(`data:text/javascript,${encodeURIComponent(await bundle(new URL('game.js', import.meta.url)))}`)

const serve = await site(new URL('client.js', import.meta.url))
const server = Server({ games: [game], origins: [] })

/**
 * @param {{ url: string, path: string, res: import('node:http').ServerResponse, respond: boolean }} context
 * @param {() => Promise<void>} next
 */
async function beforeLobby(context, next) {
  if (serve(context.url, context.res)) {
    context.respond = false
    return
  }
  // The lobby makes matches only with random ids. Here the link names the match.
  const id = context.path.match(/^\/games\/ttt\/(\w+)\/join$/)?.[1]
  if (id && !(await server.db.fetch(id, { metadata: true })).metadata) {
    await server.db.createMatch(id, createMatch({ game, numPlayers: 2, unlisted: true }))
  }
  await next()
}
server.app.use(beforeLobby)

// `run` takes no host, and would listen on every interface.
const listen = server.app.listen.bind(server.app)
server.app.listen = (/** @type {number} */ port, /** @type {() => void} */ done) => listen(port, '127.0.0.1', done)
announce((await server.run(0)).appServer)
