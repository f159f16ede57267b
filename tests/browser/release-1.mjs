// The real release 1 beside the current build. Both come from one address, so that a browser's
// storage carries over, and both signal through the current server.
//
//   const room = await startMixedRoom(t)
//   const [old, current] = [await room.openOld(), await room.openCurrent()]
//   await room.upgrade(old)

import assert from 'node:assert/strict'
import { openPlayer, startServer } from './harness.mjs'
import { startProxy } from './proxy.mjs'

/** The proxy gives release 1 to a browser that sends this header. */
const WANTS_OLD = 'x-release-1'

/** Fails unless the page is running the wasm that `server` hands out. */
async function assertBuiltBy({ page }, server) {
  const [wasm] = (await (await fetch(server.url)).text()).match(/noughts-\w+\.wasm/)
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
  assert.ok(loaded.some((url) => url.endsWith(wasm)), `wanted ${wasm} among ${loaded}`)
}

/**
 * A new room, and ways to enter it with either build. They take the options of `openPlayer`.
 * @param {import('./harness.mjs').Scope} t
 */
export async function startMixedRoom(t) {
  const NOUGHTS_DIST = process.env.RELEASE_1_PAGE
  assert.ok(NOUGHTS_DIST, 'RELEASE_1_PAGE is not set. `./run test browser FILE` builds that page and sets it.')
  const [current, old] = [await startServer(t), await startServer(t, [], { NOUGHTS_DIST })]
  const proxy = await startProxy(t, current, { serverFor: ({ headers }) => (WANTS_OLD in headers ? old : current) })
  const link = current.room(proxy.url)

  return {
    async openOld(options) {
      const player = await openPlayer(t, link, { ...options, extraHTTPHeaders: { [WANTS_OLD]: 'yes' } })
      await assertBuiltBy(player, old)
      return player
    },

    /** Given the `context` of an old page, this is that browser coming back after a deploy. */
    async openCurrent(options) {
      await options?.context?.setExtraHTTPHeaders({})
      const player = await openPlayer(t, link, options)
      await assertBuiltBy(player, current)
      return player
    },

    /** Reloads an old page into the current build. */
    async upgrade(player) {
      await player.context.setExtraHTTPHeaders({})
      await player.page.reload()
      await player.until({ connection: 'live' })
      await assertBuiltBy(player, current)
    },
  }
}
