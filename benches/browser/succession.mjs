// The time from losing the owner of a room of three, mid-game, until the next in line is the owner.

import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from 'playwright-core'
import { LAUNCH, click, gather, newPerson, when } from './player.mjs'

/** @typedef {'closed' | 'frozen'} Loss */

/** Pings are a second apart, and a loss can come anywhere between two. */
const PING_MS = 1_000

/**
 * @param {import('./player.mjs').Browser} browser
 * @param {string} url
 * @param {Loss} loss
 * @param {number} phase From 0 to 1: where between two pings the loss comes.
 */
export async function measureSuccession(browser, url, loss, phase) {
  // A browser of its own, whose processes form a group that can be stopped.
  const host = await chromium.launchServer({ ...LAUNCH, host: '127.0.0.1' })
  const [heir, watcher] = [await newPerson(browser), await newPerson(browser)]
  try {
    const owner = await newPerson(await chromium.connect(host.wsEndpoint()))
    await gather([owner, heir, watcher], url)
    await click(owner, 4, 0)
    await when(heir, { cell: 4, owner: 'false' })
    await sleep(PING_MS * (1 + phase))

    const lostAt = Date.now()
    if (loss === 'closed') await owner.close()
    else process.kill(-Number(host.process().pid), 'SIGSTOP')
    const tookOverAt = await when(heir, { owner: 'true' })

    // The figure counts only if the game goes on.
    await click(heir, 0, 0)
    await when(watcher, { cell: 0 })
    return tookOverAt - lostAt
  } finally {
    await Promise.all([host.kill(), heir.close(), watcher.close()])
  }
}
