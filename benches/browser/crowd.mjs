// A game of Noughts with people watching: each move's time, and the owner's traffic.

import { setTimeout as sleep } from 'node:timers/promises'
import { gather, newPerson, playDraw } from './player.mjs'
import { countTraffic } from './probe.mjs'

/** @typedef {import('./player.mjs').Moves & Record<'perMove' | 'idleSent' | 'idleReceived', number[]>} CrowdSamples */

/** Long enough for those who watch to finish connecting to each other. */
const SETTLE_MS = 1_000
const IDLE_SECONDS = 3

/** @returns {CrowdSamples} */
export const noCrowdSamples = () => ({ owner: [], guest: [], perMove: [], idleSent: [], idleReceived: [] })

/**
 * @param {import('./player.mjs').Browser} browser
 * @param {string} url
 * @param {{ size: number, pauseMs: number }} options
 * @param {CrowdSamples} samples
 */
export async function measureCrowd(browser, url, { size, pauseMs }, samples) {
  const people = []
  while (people.length < size) people.push(await newPerson(browser))
  const [owner] = people
  await owner.addInitScript(countTraffic)
  await gather(people, url)
  await sleep(SETTLE_MS)

  const read = () => owner.evaluate(() => ({ ...window.traffic, seconds: performance.now() / 1000 }))
  const start = await read()
  await sleep(IDLE_SECONDS * 1000)
  const idle = await read()
  const sentPerSecond = (idle.sent - start.sent) / (idle.seconds - start.seconds)
  samples.idleSent.push(sentPerSecond)
  samples.idleReceived.push((idle.received - start.received) / (idle.seconds - start.seconds))

  await playDraw(people, pauseMs, samples)
  const end = await read()
  samples.perMove.push((end.sent - idle.sent - sentPerSecond * (end.seconds - idle.seconds)) / 9 / (size - 1))
  await Promise.all(people.map((page) => page.close()))
}
