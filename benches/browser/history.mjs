// What a long history costs: joining and moving in a room with many results, beside one with none.

import { generateKeyPairSync, randomBytes, sign } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { enter, newPerson, playDraw } from './player.mjs'

/** @typedef {import('./player.mjs').Page} Page */
/** @typedef {import('./player.mjs').Moves & { joins: number[] }} VisitSamples */
/** @typedef {Record<'newcomer' | 'member', VisitSamples>} HistorySamples */

export const LONG_HISTORY = 5_000
const GAMES_IN_A_PIECE = 36
const X_WINS = [0, 3, 1, 4, 2]
const SETTLE_MS = 500

/** @returns {HistorySamples} */
export const noHistorySamples = () => ({
  newcomer: { joins: [], owner: [], guest: [] },
  member: { joins: [], owner: [], guest: [] },
})

/** @type {(value: number) => number[]} */
const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))])

/**
 * Stored pieces holding this many genuine games, as docs/protocol.md describes them.
 * @param {string} room
 * @param {number} count
 */
export function makeHistory(room, count) {
  const players = [0, 1].map(() => generateKeyPairSync('ed25519'))
  const keys = players.flatMap(({ publicKey }) => [...publicKey.export({ type: 'spki', format: 'der' }).subarray(-32)])
  const games = Array.from({ length: count }, (_, number) => {
    const terms = [...varint(randomBytes(6).readUIntLE(0, 6)), ...varint(number), 0, ...keys]
    const signatures = players.flatMap(({ privateKey }, side) => {
      const moves = X_WINS.slice(0, X_WINS.length - side)
      const statement = [...Buffer.from('noughts game'), room.length, ...Buffer.from(room), ...terms, moves.length, ...moves, 0]
      return [1, ...sign(null, Buffer.from(statement), privateKey)]
    })
    return [0, ...terms, X_WINS.length, ...X_WINS, 1, ...signatures, 0]
  })
  const pieces = []
  while (games.length) pieces.push(Buffer.from([2, ...games.splice(0, GAMES_IN_A_PIECE).flat()]).toString('base64'))
  return pieces
}

/**
 * Closes the room's page, and gives its player these results.
 * @param {Page} page
 * @param {string[]} pieces
 */
async function plant(page, pieces) {
  await page.goto(new URL('/healthz', page.url()).href)
  await page.evaluate((pieces) => {
    const tag = Object.keys(localStorage).find((key) => key.startsWith('noughts:2:player:'))?.split(':')[3]
    pieces.forEach((piece, index) => localStorage.setItem(`noughts:2:results:${tag}:${index + 1_000}`, piece))
  }, pieces)
}

/**
 * A newcomer joins and plays a game while it is still fetching the history. Then it comes back
 * with all of that stored, and plays another.
 * @param {import('./player.mjs').Browser} browser
 * @param {string} url
 * @param {{ pieces: string[], pauseMs: number }} options
 * @param {HistorySamples} samples
 */
export async function measureHistory(browser, url, { pieces, pauseMs }, samples) {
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
  await plant(owner, pieces)
  await enter(owner, url, { seat: 'X', connection: 'live' })
  await visit(samples.newcomer)
  const stored = await guest.evaluate(() => JSON.stringify(localStorage).length)
  if (pieces.length && stored < pieces[0].length / 2) throw new Error('the guest believed none of the history')

  // Two rematches, with a game between them, bring the marks back to where they began.
  await owner.getByRole('button', { name: 'Play again?' }).click()
  await playDraw([guest, owner], pauseMs, { owner: [], guest: [] })
  await owner.getByRole('button', { name: 'Play again?' }).click()
  await plant(guest, pieces)
  await visit(samples.member)
  await Promise.all([owner.close(), guest.close()])
}
