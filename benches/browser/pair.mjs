// Two people on any of the sites: the guest's time to join, the bytes it took, and each move.

import { setTimeout as sleep } from 'node:timers/promises'
import { SPEEDS, slowLink } from './link.mjs'
import { enter, newPerson, playDraw, playNine, when } from './player.mjs'

/** @typedef {import('./player.mjs').Browser} Browser */
/** @typedef {import('./player.mjs').Page} Page */
/** @typedef {import('./player.mjs').Moves} Moves */
/** @typedef {Record<'bytes' | 'later' | 'local' | 'cheap' | 'returning' | keyof typeof SPEEDS, number[]>} Joins */
/** @typedef {Moves & Joins & Record<'first' | 'remote' | 'five' | 'remoteFive', Moves>} PairSamples */
/** @typedef {{ speed?: import('./link.mjs').Speed, slowdown?: number, game?: string, before?: string }} Conditions
 *   The guest's link and processor, and a room of this site that they have been in. */

/** Lets a new page finish starting, late downloads end and socket.io move to a WebSocket. */
const SETTLE_MS = 250
const FIVE = 'Five in a row'

/** @returns {Moves} */
const noMoves = () => ({ owner: [], guest: [] })

/** @returns {PairSamples} */
export const noPairSamples = () => ({
  ...{ bytes: [], later: [], local: [], fast: [], slow: [], cheap: [], returning: [], ...noMoves() },
  ...{ first: noMoves(), remote: noMoves(), five: noMoves(), remoteFive: noMoves() },
})

/**
 * Leaves the guest with all that a site has its visitors keep, and with no connection open.
 * @param {Page} guest
 * @param {string} url
 * @param {{ untilIdle(): Promise<void>, hangUp(): void }} [link]
 */
async function visitAndLeave(guest, url, link) {
  await enter(guest, url, { seat: 'X' })
  await link?.untilIdle()
  await guest.goto('about:blank')
  link?.hangUp()
  // As it would have been by the next day.
  const devtools = await guest.context().newCDPSession(guest)
  await devtools.send('ServiceWorker.enable')
  await devtools.send('ServiceWorker.stopAllWorkers')
  await devtools.detach()
}

/**
 * Has `owner` open a room and a new guest follow the link, then hands both to `use`.
 * @param {Browser} browser
 * @param {Page} owner
 * @param {string} url
 * @param {Conditions} conditions
 * @param {(visit: { guest: Page, joinMs: number, bytes: (when: 'before' | 'after') => number }) => unknown} use
 */
async function visit(browser, owner, url, { speed, slowdown, game, before }, use) {
  // A change of room alone would not load the page again.
  await owner.goto('about:blank')
  await enter(owner, url, { seat: 'X' })
  if (game) await owner.getByRole('button', { name: game }).click()
  const link = speed && (await slowLink(speed, Number(new URL(url).port)))
  const guest = await newPerson(browser, { proxy: link?.proxy })
  try {
    if (before) await visitAndLeave(guest, before, link)
    const devtools = await guest.context().newCDPSession(guest)
    /** @type {Map<string, { askedAt: number, size: number }>} */
    const downloads = new Map()
    devtools.on('Network.requestWillBeSent', ({ requestId, wallTime }) => downloads.set(requestId, { askedAt: wallTime * 1000, size: 0 }))
    devtools.on('Network.loadingFinished', ({ requestId, encodedDataLength }) => Object.assign(downloads.get(requestId) ?? {}, { size: encodedDataLength }))
    await devtools.send('Network.enable')
    if (link) await devtools.send('Network.emulateNetworkConditionsByRule', link.conditions)
    if (slowdown) await devtools.send('Emulation.setCPUThrottlingRate', { rate: slowdown })
    await sleep(SETTLE_MS)
    const playableAt = await enter(guest, url, { seat: 'O', status: "X's turn" })
    const joinMs = playableAt - (await guest.evaluate(() => performance.timeOrigin))
    /** @param {'before' | 'after'} when Of the board's being playable, by when each was asked for. */
    const bytes = (when) =>
      [...downloads.values()].reduce((sum, { askedAt, size }) => sum + (askedAt < playableAt === (when === 'before') ? size : 0), 0)
    await use({ guest, joinMs, bytes })
  } finally {
    await guest.close()
    link?.close()
  }
}

/**
 * One round: three games over loopback, the last straight after joining, a game over the fast link,
 * and a join over each slow link, on a slow processor and by a returning player.
 * Noughts also plays Five in a row.
 * @param {Browser} browser
 * @param {import('./servers.mjs').Site} site
 * @param {{ isThrottled: boolean, pauseMs: number }} options
 * @param {PairSamples} samples
 */
export async function measurePair(browser, site, { isThrottled, pauseMs }, samples) {
  const owner = await newPerson(browser)
  /** @type {(conditions: Conditions, use: Parameters<typeof visit>[4]) => Promise<void>} */
  const meet = (conditions, use) => visit(browser, owner, site.newRoom(), conditions, use)
  const isOurs = site.name === 'Noughts'
  /** @type {(guest: Page, moves: Moves) => Promise<void>} */
  const playOnceSettled = async (guest, moves) => {
    if (isOurs) await when(guest, { link: 'direct' })
    await sleep(2 * SETTLE_MS)
    await playNine([owner, guest], pauseMs, moves)
  }
  for (let game = 0; game < 2; game++) {
    await meet({}, async ({ guest, joinMs, bytes }) => {
      samples.local.push(joinMs)
      await playOnceSettled(guest, samples)
      samples.bytes.push(bytes('before'))
      samples.later.push(bytes('after'))
    })
  }
  await meet({}, ({ guest }) => sleep(SETTLE_MS).then(() => playDraw([owner, guest], pauseMs, samples.first)))
  if (isOurs) await meet({ game: FIVE }, ({ guest }) => playOnceSettled(guest, samples.five))
  if (isThrottled) {
    await meet({ speed: SPEEDS.fast }, ({ guest, joinMs }) => (samples.fast.push(joinMs), playOnceSettled(guest, samples.remote)))
    await meet({ speed: SPEEDS.slow }, ({ joinMs }) => samples.slow.push(joinMs))
    await meet({ speed: SPEEDS.slow, before: site.newRoom() }, ({ joinMs }) => samples.returning.push(joinMs))
    await meet({ speed: SPEEDS.fast, slowdown: 4 }, ({ joinMs }) => samples.cheap.push(joinMs))
    if (isOurs) await meet({ speed: SPEEDS.fast, game: FIVE }, ({ guest }) => playOnceSettled(guest, samples.remoteFive))
  }
  await owner.close()
}
