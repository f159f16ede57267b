// Times the page beside boardgame.io and bare WebRTC. docs/performance.md describes the method.

import { cpus, loadavg } from 'node:os'
import { parseArgs } from 'node:util'
import { measureCrowd, noCrowdSamples } from './crowd.mjs'
import { LONG_HISTORY, measureHistory, noHistorySamples } from './history.mjs'
import { measurePair, noPairSamples } from './pair.mjs'
import { launch } from './player.mjs'
import * as report from './report.mjs'
import { startSites } from './servers.mjs'
import { measureReviews, measureYourGames } from './study.mjs'
import { measureSuccession } from './succession.mjs'
import { measureTerm } from './term.mjs'
import { makeGames } from './values.mjs'
import { measureYears } from './years.mjs'

const USAGE = `./run bench browser [FLAGS]
  --throttle link|none   whether to time joins over slow links too (link)
  --rounds N             how often to measure pairs; the slower parts get half as many (5)
  --pause MS             how long a player waits before each click (15)
  --only PARTS           some of pairs,crowds,history,years,study,term,succession`

const PARTS = { pairs, crowds, history, years, study, term, succession }

function readFlags() {
  try {
    const { values } = parseArgs({
      options: {
        throttle: { type: 'string', default: 'link' },
        rounds: { type: 'string', default: '5' },
        pause: { type: 'string', default: '15' },
        only: { type: 'string', default: Object.keys(PARTS).join() },
      },
    })
    const [rounds, pauseMs, only] = [Number(values.rounds), Number(values.pause), values.only.split(',')]
    const parts = Object.entries(PARTS).flatMap(([name, part]) => (only.includes(name) ? [part] : []))
    const isValid = ['link', 'none'].includes(values.throttle) && rounds >= 1 && pauseMs >= 0 && parts.length === only.length
    if (isValid) return { isThrottled: values.throttle === 'link', rounds, pauseMs, parts }
  } catch (error) {
    console.error(String(error))
  }
  console.error(USAGE)
  process.exit(2)
}

/** @returns {Promise<report.Target[]>} */
async function pairs() {
  const samples = { noughts: noPairSamples(), boardgame: noPairSamples(), webrtc: noPairSamples() }
  const names = /** @type {(keyof typeof samples)[]} */ (Object.keys(samples))
  // Discarded: it warms up the browser and the servers.
  for (const name of names) await measurePair(browser, sites[name], { ...flags, isThrottled: false }, noPairSamples())
  for (let round = 0; round < flags.rounds; round++) {
    // Each round starts with another site, so that none always follows the same one.
    for (const name of names.map((_, index) => names[(index + round) % names.length])) {
      await measurePair(browser, sites[name], flags, samples[name])
    }
  }
  report.printPairs(names.map((name) => [sites[name].name, samples[name]]))
  return report.pairTargets(samples)
}

/** @returns {Promise<report.Target[]>} */
async function crowds() {
  const [three, eight, full] = [noCrowdSamples(), noCrowdSamples(), noCrowdSamples()]
  /** @type {(size: number, samples: typeof three) => Promise<void>} */
  const measure = (size, samples) => measureCrowd(browser, sites.noughts.newRoom(), { size, pauseMs: flags.pauseMs }, samples)
  for (let round = 0; round < fewerRounds; round++) {
    await measure(3, three)
    await measure(8, eight)
  }
  // Once, since opening 32 pages takes as long as all of the above.
  await measure(32, full)
  report.printCrowds(new Map().set(3, three).set(8, eight).set(32, full))
  return report.crowdTargets(three, full)
}

/** @returns {Promise<report.Target[]>} */
async function history() {
  const [empty, long] = [noHistorySamples(), noHistorySamples()]
  // One room throughout, since signatures name it. Each round's browsers are new to it.
  const url = sites.noughts.newRoom()
  const archive = makeGames(new URL(url).hash.slice(1), LONG_HISTORY)
  for (let round = 0; round < flags.rounds; round++) {
    await measureHistory(browser, url, { archive: {}, pauseMs: flags.pauseMs }, empty)
    await measureHistory(browser, url, { archive, pauseMs: flags.pauseMs }, long)
  }
  report.printHistories(empty, long)
  return report.historyTargets(empty, long)
}

/** @returns {Promise<report.Target[]>} */
async function years() {
  const [none, many] = await measureYears(browser, sites.noughts, 3 * flags.rounds)
  report.printYears(none, many)
  return report.yearsTargets(none, many)
}

/** @returns {Promise<report.Target[]>} */
async function study() {
  const [home] = sites.noughts.newRoom().split('#')
  const [reviews, lists] = [await measureReviews(browser, sites.noughts, flags.rounds), await measureYourGames(home, 2 * flags.rounds)]
  report.printStudy(reviews, lists)
  return report.studyTargets(reviews, lists)
}

/** @returns {Promise<report.Target[]>} */
async function term() {
  const [first, last] = await measureTerm(browser, sites.noughts.newRoom().split('#')[0], 2 * flags.rounds)
  report.printTerm(first, last)
  return report.termTargets(first, last)
}

/** @returns {Promise<report.Target[]>} */
async function succession() {
  /** @type {Record<import('./succession.mjs').Loss, number[]>} */
  const times = { closed: [], frozen: [] }
  for (let round = 0; round < fewerRounds; round++) {
    for (const loss of /** @type {const} */ (['closed', 'frozen'])) {
      times[loss].push(await measureSuccession(browser, sites.noughts.newRoom(), loss, round / fewerRounds))
    }
  }
  report.printSuccessions(times)
  return []
}

const flags = readFlags()
const fewerRounds = Math.ceil(flags.rounds / 2)
const loadBefore = loadavg()[0]
const [sites, browser] = await Promise.all([startSites(), launch()])
try {
  console.log(`Medians in Chromium ${browser.version()}, on ${cpus().length} cores of ${cpus()[0].model}.\n`)
  const targets = []
  for (const part of flags.parts) targets.push(...(await part()))
  if (targets.length) report.printTargets(targets)
  console.log(`Took ${Math.round(performance.now() / 1000)} s. The load average was ${loadBefore.toFixed(1)} before the run.`)
} finally {
  await browser.close()
  for (const site of Object.values(sites)) site.stop()
}
