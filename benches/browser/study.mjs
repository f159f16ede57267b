// How soon a review is there and marked, and what stored games cost Your games.

import { setTimeout as sleep } from 'node:timers/promises'
import { enter, newPerson, when } from './player.mjs'
import { GAMES, returningPlayer } from './years.mjs'

/** @typedef {import('./player.mjs').Page} Page */
/** @typedef {{ board: number[], step: number[], marked: number[] }} ReviewSamples */

const SLOWDOWN = 4
const FEW_GAMES = 20
const SETTLE_MS = 2_500

/** Each is the slowest to mark of 20 games of 56 to 66 moves between the computer's levels. */
const LONG_GAMES = {
  Ultimate: [
    11, 43, 32, 8, 24, 55, 3, 19, 76, 77, 79, 67, 31, 21, 73, 75, 74, 60, 9, 47, 61, 22, 58, 5, 15, 45, 65, 35, 6, 18,
    54, 1, 23, 69, 46, 66, 38, 34, 14, 42, 36, 28, 12, 29, 50, 62, 4, 13, 30, 0, 20, 80, 78, 63, 27, 10, 56,
  ],
  'Five in a row': [
    98, 24, 143, 26, 54, 56, 99, 25, 27, 41, 71, 40, 72, 57, 73, 70, 85, 113, 97, 55, 10, 100, 84, 69, 67, 82, 51, 83, 81,
    95, 66, 96, 64, 65, 110, 42, 43, 58, 59, 36, 142, 140, 126, 94, 158, 174, 144, 145, 129, 114, 127, 130, 157, 112, 115, 101, 171,
  ],
}

/**
 * Clicks, and times until there is a frame with a match for `wanted` in it.
 * @param {Page} page
 * @param {string} name Of the button.
 * @param {string} wanted
 */
function timeClick(page, name, wanted) {
  return page.getByRole('button', { name, exact: true }).evaluate(async (/** @type {HTMLElement} */ button, wanted) => {
    const start = performance.now()
    button.click()
    do await new Promise(requestAnimationFrame)
    while (!document.querySelector(wanted))
    await new Promise((resolve) => setTimeout(resolve))
    return performance.now() - start
  }, wanted)
}

/**
 * Plays a game with a friend, who then goes, and reviews it. This browser has opened no review before.
 * @param {import('./player.mjs').Browser} browser
 * @param {string} url
 * @param {string} game
 * @param {ReviewSamples} samples
 */
async function measureReview(browser, url, game, samples) {
  const page = await newPerson(browser, { viewport: { width: 390, height: 844 } })
  const cells = LONG_GAMES[/** @type {keyof typeof LONG_GAMES} */ (game)]
  const pair = [page, await newPerson(browser)]
  await enter(page, url, { connection: 'live' })
  await page.getByRole('button', { name: game, exact: true }).click()
  await enter(pair[1], url, { connection: 'live' })
  for (const [ply, cell] of cells.entries()) await pair[ply % 2].locator(`[data-cell="${cell}"][data-legal=true]`).dispatchEvent('click')
  await when(page, { status: 'wins!' })
  await pair[1].close()
  await sleep(SETTLE_MS)
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN })
  const start = performance.now()
  samples.board.push(await timeClick(page, 'Review', '[data-phase=review] [data-mark=X]'))
  samples.step.push(await timeClick(page, 'Previous move', `[data-ply="${cells.length - 1}"][aria-current]`))
  await page.locator('[data-verdict=lost], [data-verdict=probably]').waitFor({ timeout: 60_000 })
  // The slowdown does not reach a worker, so all of this time is counted as if it did.
  samples.marked.push(SLOWDOWN * (performance.now() - start))
  await page.close()
}

/**
 * @param {import('./player.mjs').Browser} browser
 * @param {import('./servers.mjs').Site} site
 * @param {number} rounds
 * @returns {Promise<[game: string, samples: ReviewSamples][]>}
 */
export async function measureReviews(browser, site, rounds) {
  /** @type {[string, ReviewSamples][]} */
  const all = Object.keys(LONG_GAMES).map((game) => [game, { board: [], step: [], marked: [] }])
  for (let round = 0; round < rounds; round++) {
    for (const [game, samples] of all) await measureReview(browser, site.newRoom(), game, samples)
  }
  return all
}

/**
 * @param {string} home
 * @param {number} rounds
 * @returns {Promise<number[][]>} Times to the first finished game: with few, with many in one room, and in many rooms.
 */
export async function measureYourGames(home, rounds) {
  const players = [await returningPlayer(home, 1, FEW_GAMES), await returningPlayer(home, 1, GAMES), await returningPlayer(home)]
  /** @type {number[][]} */
  const samples = players.map(() => [])
  for (let round = 0; round < rounds; round++) {
    for (const [index, { context }] of players.entries()) {
      const page = await context.newPage()
      await enter(page, home, { connection: 'live' })
      await sleep(SETTLE_MS)
      samples[index].push(await timeClick(page, 'Your games', '[data-finished]'))
      await page.close()
    }
  }
  for (const player of players) await player.close()
  return samples
}
