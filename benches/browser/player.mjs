// Browsers, and people in them who open pages and play.

import { chromium } from 'playwright-core'
import { watchScreen } from './probe.mjs'

/** @typedef {import('playwright-core').Browser} Browser */
/** @typedef {import('playwright-core').Page} Page */
/** @typedef {{ owner: number[], guest: number[] }} Moves Times to the other screen, by who clicked. */

const PATIENCE_MS = 30_000
const DRAWN_GAME = [0, 1, 2, 4, 3, 5, 7, 6, 8]

export const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: [
    '--disable-quic',
    // Each person gets a new window, whose address bar would spend the join loading pages of its own.
    '--disable-features=WebRtcHideLocalIpsWithMdns,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ],
}

export const launch = () => chromium.launch(LAUNCH)

/**
 * A blank page with a cold cache, empty storage and no open connections.
 * @param {Browser} browser
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function newPerson(browser, options) {
  const page = await browser.newPage(options)
  await page.addInitScript(watchScreen)
  return page
}

/**
 * Waits until the page shows this, and returns when it began to.
 * @param {Page} page
 * @param {import('./probe.mjs').Wanted} wanted
 */
export function when(page, wanted) {
  return page.evaluate(({ wanted, ms }) => window.probe.when(wanted, ms), { wanted, ms: PATIENCE_MS })
}

/**
 * Like `when`, after opening a link.
 * @param {Page} page
 * @param {string} url
 * @param {import('./probe.mjs').Wanted} wanted
 */
export async function enter(page, url, wanted) {
  await page.goto(url, { waitUntil: 'commit' })
  return when(page, wanted)
}

/**
 * Clicks after a pause, by which time the messages that asked for it are out of the way.
 * @param {Page} page
 * @param {number} cell
 * @param {number} pauseMs
 */
export function click(page, cell, pauseMs) {
  return page.evaluate(({ cell, pauseMs }) => window.probe.click(cell, pauseMs), { cell, pauseMs })
}

/**
 * Takes nine cells in turn, which at Classic is a draw, and adds the time of each move to `moves`.
 * @param {Page[]} people The owner, who is X, then O, then any who watch.
 * @param {number} pauseMs
 * @param {Moves} moves
 */
export async function playNine(people, pauseMs, moves) {
  for (const [ply, cell] of DRAWN_GAME.entries()) {
    const [mover, other] = [people[ply % 2], people[1 - (ply % 2)]]
    await when(mover, { status: `${'XO'[ply % 2]}'s turn` })
    const [shownAt] = await Promise.all([when(other, { cell }), click(mover, cell, pauseMs)])
    await Promise.all(people.map((page) => when(page, { cell })))
    const clickedAt = await mover.evaluate(() => window.probe.clickedAt)
    moves[ply % 2 ? 'guest' : 'owner'].push(shownAt - clickedAt)
  }
}

/** @type {typeof playNine} */
export async function playDraw(people, pauseMs, moves) {
  await playNine(people, pauseMs, moves)
  await Promise.all(people.map((page) => when(page, { status: 'Draw.' })))
}

/**
 * Fills a new room of Noughts, and waits until everyone has a direct path to the owner.
 * @param {Page[]} people
 * @param {string} url
 */
export async function gather(people, url) {
  for (const [index, page] of people.entries()) {
    await enter(page, url, index ? { seat: index === 1 ? 'O' : 'none', link: 'direct' } : { seat: 'X' })
  }
  await when(people[0], { owner: 'true', link: 'direct' })
}
