// What a year of rounds costs a pupil who joins. tests/room/year.rs plays the year, and writes it to YEAR_FILE.

import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { enter, newPerson, when } from './player.mjs'
import { plant } from './values.mjs'
import { returningPlayer, timeOpening } from './years.mjs'

/** @typedef {{ returning: number[], fresh: number[] }} TermSamples */
/** @typedef {import('./values.mjs').Values} Values */

const ARCHIVE = 'archive '
const JOINED = { connection: 'live', round: 'playing' }

/** @type {(home: string, values: Values) => ReturnType<typeof returningPlayer>} */
async function holding(home, values) {
  const player = await returningPlayer(home, 0)
  const [page] = player.context.pages()
  const entries = Object.entries(values)
  const archive = entries.filter(([key]) => key.startsWith(ARCHIVE)).map(([key, text]) => [key.slice(ARCHIVE.length), text])
  await page.goto(home)
  await plant(page, { local: Object.fromEntries(entries.filter(([key]) => !key.startsWith(ARCHIVE))), archive: Object.fromEntries(archive) })
  return player
}

/**
 * @param {import('./player.mjs').Browser} browser
 * @param {string} home
 * @param {number} joins
 * @returns {Promise<TermSamples[]>} For the first round, then the last.
 */
export async function measureTerm(browser, home, joins) {
  const all = []
  for (const { room, host, pupil } of JSON.parse(readFileSync(String(process.env.YEAR_FILE), 'utf8'))) {
    const [link, teacher, regular] = [`${home}#${room}`, await holding(home, host), await holding(home, pupil)]
    const [desk, ...others] = [await teacher.context.newPage(), await newPerson(browser), await newPerson(browser)]
    for (const page of [desk, ...others]) await enter(page, link, { connection: 'live' })
    // Until those two have copied the year.
    await sleep(15_000)
    await desk.getByRole('button', { name: 'Start', exact: true }).click()
    await when(desk, JOINED)
    /** @type {TermSamples} */
    const samples = { returning: [], fresh: [] }
    while (samples.returning.length < joins) samples.returning.push(await timeOpening(regular.context, link, JOINED))
    while (samples.fresh.length < joins) {
      const page = await newPerson(browser)
      await sleep(700)
      samples.fresh.push((await enter(page, link, JOINED)) - (await page.evaluate(() => performance.timeOrigin)))
      await page.close()
    }
    await Promise.all([teacher, regular, ...others].map((it) => it.close()))
    all.push(samples)
  }
  return all
}
