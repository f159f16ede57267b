// The real server and page of release 2, until it is upgraded to the current build.

import assert from 'node:assert/strict'
import { startServer } from './harness.mjs'

/** @param {import('./harness.mjs').Scope} t */
export function startOldServer(t) {
  const NOUGHTS_SERVER = process.env.RELEASE_2_SERVER
  assert.ok(NOUGHTS_SERVER, 'RELEASE_2_SERVER is not set. `./run test browser FILE` builds that server and sets it.')
  return startServer(t, ['--bind', '127.0.0.1'], { NOUGHTS_SERVER })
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
