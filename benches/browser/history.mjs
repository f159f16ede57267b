// What a long history costs: joining and moving in a room with many results, beside one with none.

import { setTimeout as sleep } from 'node:timers/promises'
import { enter, newPerson, playDraw } from './player.mjs'
import { plant } from './values.mjs'

/** @typedef {import('./player.mjs').Page} Page */
/** @typedef {import('./player.mjs').Moves & { joins: number[] }} VisitSamples */
/** @typedef {Record<'newcomer' | 'member', VisitSamples>} HistorySamples */

export const LONG_HISTORY = 5_000
const SETTLE_MS = 500

/** @returns {HistorySamples} */
export const noHistorySamples = () => ({
  newcomer: { joins: [], owner: [], guest: [] },
  member: { joins: [], owner: [], guest: [] },
})

/**
 * A newcomer joins and plays a game while it is still fetching the history. Then it comes back
 * with all of that stored, and plays another.
 * @param {import('./player.mjs').Browser} browser
 * @param {string} url
 * @param {{ archive: import('./values.mjs').Values, pauseMs: number }} options
 * @param {HistorySamples} samples
 */
export async function measureHistory(browser, url, { archive, pauseMs }, samples) {
  const [owner, guest] = [await newPerson(browser), await newPerson(browser)]
  /** @param {VisitSamples} samples */
  const visit = async (samples) => {
    await sleep(SETTLE_MS)
    const playableAt = await enter(guest, url, { seat: 'O', status: "X's turn", connection: 'live' })
    samples.joins.push(playableAt - (await guest.evaluate(() => performance.timeOrigin)))
    await sleep(SETTLE_MS)
    await playDraw([owner, guest], pauseMs, samples)
  }
  await enter(owner, url, { seat: 'X' })
  await plant(owner, { archive })
  await enter(owner, url, { seat: 'X', connection: 'live' })
  await visit(samples.newcomer)
  if (Object.keys(archive).length) await guest.getByText('Earlier results are still loading').waitFor({ state: 'attached' })

  // Two rematches, with a game between them, bring the marks back to where they began.
  await owner.getByRole('button', { name: 'Play again?' }).click()
  await playDraw([guest, owner], pauseMs, { owner: [], guest: [] })
  await owner.getByRole('button', { name: 'Play again?' }).click()
  await plant(guest, { archive })
  await visit(samples.member)
  await Promise.all([owner.close(), guest.close()])
}
