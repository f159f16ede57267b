// A server that has the real page of release 2, until it is upgraded to the current build.

import assert from 'node:assert/strict'
import { startServer } from './harness.mjs'

/** @param {import('./harness.mjs').Scope} t */
export function startOldServer(t) {
  const NOUGHTS_DIST = process.env.RELEASE_2_PAGE
  assert.ok(NOUGHTS_DIST, 'RELEASE_2_PAGE is not set. `./run test browser FILE` builds that page and sets it.')
  return startServer(t, ['--bind', '127.0.0.1'], { NOUGHTS_DIST })
}

/** Restarts it on the same port. Open pages go on running the old build. */
export async function upgrade(server) {
  server.env = {}
  await server.restart()
}

/** Whether the page is running the build that `server` has now. */
export async function isUpToDate({ page }, server) {
  const build = await page.locator('meta[name=noughts-build]').getAttribute('content')
  return (await (await fetch(server.url)).text()).includes(build)
}
