// What years of stored rooms and games cost the first page and a join, beside a browser with none.

import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from 'playwright-core'
import { LAUNCH, enter, newPerson } from './player.mjs'
import { watchScreen } from './probe.mjs'
import { makeRoom, plant } from './values.mjs'

/** @typedef {{ home: number[], joins: number[] }} YearsSamples */
/** @typedef {import('./player.mjs').Page} Page */

const ROOMS = 300
export const GAMES = 20_000
const DAY_MS = 86_400_000
const SETTLE_MS = 700

/**
 * A browser of its own, with its storage on disk and the page in its cache.
 * @param {string} home
 */
export async function returningPlayer(home, rooms = ROOMS, games = GAMES) {
  const profile = mkdtempSync(join(tmpdir(), 'noughts-years-'))
  const context = await chromium.launchPersistentContext(profile, LAUNCH)
  await context.addInitScript(watchScreen)
  const [page] = context.pages()
  await enter(page, home, { connection: 'live' })
  await sleep(2_000)
  const all = Array.from({ length: rooms }, (_, index) => makeRoom(`room-${index}`, Math.ceil(games / rooms), Date.now() - index * DAY_MS))
  await plant(page, { local: Object.assign({}, ...all.map((it) => it.local)), archive: Object.assign({}, ...all.map((it) => it.archive)) })
  if (rooms) {
    await page.goto(home)
    await page.getByRole('button', { name: 'Your games' }).click()
    await page.locator('a[data-recent]').first().dispatchEvent('click')
    await page.locator('li[data-person~=you]').getByText(`${Math.ceil(games / rooms) + 1}–0–0`).waitFor({ state: 'attached' })
  }
  await page.goto('about:blank')
  return { context, close: () => context.close().then(() => rmSync(profile, { recursive: true })) }
}

/**
 * In a new tab, which has to load `localStorage` afresh.
 * @param {import('playwright-core').BrowserContext} context
 * @param {string} url
 * @param {import('./probe.mjs').Wanted} wanted
 */
export async function timeOpening(context, url, wanted) {
  const page = await context.newPage()
  await sleep(SETTLE_MS)
  const time = (await enter(page, url, wanted)) - (await page.evaluate(() => performance.timeOrigin))
  await page.close()
  return time
}

/**
 * @param {import('./player.mjs').Browser} browser For whoever waits in the room.
 * @param {import('./servers.mjs').Site} site
 * @param {number} rounds
 * @returns {Promise<YearsSamples[]>} With nothing stored, then with everything.
 */
export async function measureYears(browser, site, rounds) {
  const [home] = site.newRoom().split('#')
  const players = [await returningPlayer(home, 0), await returningPlayer(home)]
  /** @type {YearsSamples[]} */
  const samples = players.map(() => ({ home: [], joins: [] }))
  for (let round = 0; round < rounds; round++) {
    for (const index of round % 2 ? [0, 1] : [1, 0]) {
      const [{ context }, owner, url] = [players[index], await newPerson(browser), site.newRoom()]
      await enter(owner, url, { seat: 'X', connection: 'live' })
      samples[index].joins.push(await timeOpening(context, url, { seat: 'O', status: "X's turn", connection: 'live' }))
      await owner.close()
      samples[index].home.push(await timeOpening(context, home, { seat: 'X', connection: 'live' }))
    }
  }
  for (const player of players) await player.close()
  return samples
}
