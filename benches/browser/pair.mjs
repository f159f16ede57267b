// Two people on any of the sites: the guest's time to join, the bytes it took, and each move.

import { setTimeout as sleep } from 'node:timers/promises'
import { SPEEDS, slowLink } from './link.mjs'
import { enter, newPerson, playDraw } from './player.mjs'

/** @typedef {import('./player.mjs').Browser} Browser */
/** @typedef {import('./player.mjs').Page} Page */
/** @typedef {import('./player.mjs').Moves & Record<'bytes' | 'local' | keyof typeof SPEEDS, number[]>} PairSamples */

/** Lets a new page finish starting, late downloads end and socket.io move to a WebSocket. */
const SETTLE_MS = 250

/** @returns {PairSamples} */
export const noPairSamples = () => ({ bytes: [], local: [], fast: [], slow: [], owner: [], guest: [] })

/**
 * Has `owner` open a room and a new guest follow the link, then hands both to `use`.
 * @param {Browser} browser
 * @param {Page} owner
 * @param {string} url
 * @param {import('./link.mjs').Speed | undefined} speed Of the guest's link.
 * @param {(visit: { guest: Page, joinMs: number, bytes: () => Promise<number> }) => unknown} use
 */
async function visit(browser, owner, url, speed, use) {
  // A change of room alone would not load the page again.
  await owner.goto('about:blank')
  await enter(owner, url, { seat: 'X' })
  const link = speed && (await slowLink(speed, Number(new URL(url).port)))
  const guest = await newPerson(browser, { proxy: link?.proxy })
  try {
    const devtools = await guest.context().newCDPSession(guest)
    let total = 0
    devtools.on('Network.loadingFinished', ({ encodedDataLength }) => (total += encodedDataLength))
    await devtools.send('Network.enable')
    if (link) await devtools.send('Network.emulateNetworkConditionsByRule', link.conditions)
    await sleep(SETTLE_MS)
    const playableAt = await enter(guest, url, { seat: 'O', status: "X's turn" })
    const joinMs = playableAt - (await guest.evaluate(() => performance.timeOrigin))
    const bytes = async () => {
      await sleep(SETTLE_MS)
      await devtools.detach()
      return total
    }
    await use({ guest, joinMs, bytes })
  } finally {
    await guest.close()
    link?.close()
  }
}

/**
 * One round: twice a game over loopback, and a join over each slow link.
 * @param {Browser} browser
 * @param {import('./servers.mjs').Site} site
 * @param {{ isThrottled: boolean, pauseMs: number }} options
 * @param {PairSamples} samples
 */
export async function measurePair(browser, site, { isThrottled, pauseMs }, samples) {
  const owner = await newPerson(browser)
  for (const name of /** @type {const} */ (['fast', 'slow'])) {
    await visit(browser, owner, site.newRoom(), undefined, async ({ guest, joinMs, bytes }) => {
      samples.local.push(joinMs)
      samples.bytes.push(await bytes())
      await playDraw([owner, guest], pauseMs, samples)
    })
    if (isThrottled) await visit(browser, owner, site.newRoom(), SPEEDS[name], ({ joinMs }) => samples[name].push(joinMs))
  }
  await owner.close()
}
