// Stored values, made as docs/storage.md describes them.

import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto'
import { plant as write } from '../../tests/browser/plant.mjs'

/** @typedef {Record<string, string>} Values By key. */
/** @typedef {{ local?: Values, archive?: Values }} Stored */

const MINUTE_MS = 60_000
const X_WINS = [0, 3, 1, 4, 2]

/** @type {(value: number) => number[]} */
const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))])

/** @type {(count: number) => number[]} */
const zeros = (count) => Array(count).fill(0)

/** @param {string} text */
const string = (text) => [text.length, ...Buffer.from(text)]

/** @param {Buffer | string} data */
const digest = (data) => createHash('sha512').update(data).digest()

/** @param {number[]} item */
function encode(item) {
  const bytes = Buffer.from([3, ...item])
  return Buffer.concat([bytes, digest(bytes).subarray(0, 8)]).toString('base64').replace(/=+$/, '')
}

function makePlayer() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519')
  const [key, secret] = [publicKey.export({ type: 'spki', format: 'der' }), privateKey.export({ type: 'pkcs8', format: 'der' })]
  return { privateKey, key: [...key.subarray(-32)], id: [...key.subarray(-32, -16)], secret: [...secret.subarray(-32)] }
}

/**
 * A signed game that X has won.
 * @param {string} room
 * @param {ReturnType<typeof makePlayer>[]} players
 * @param {number} number
 */
function makeRecord(room, players, number) {
  const terms = [...varint(randomBytes(6).readUIntLE(0, 6)), ...varint(number), 0, ...players.flatMap(({ key }) => key)]
  const signatures = players.flatMap(({ privateKey }, side) => {
    const moves = X_WINS.slice(0, X_WINS.length - side)
    const statement = [...Buffer.from('noughts game'), ...string(room), ...terms, moves.length, ...moves, 0]
    return [1, ...sign(null, Buffer.from(statement), privateKey)]
  })
  // Release 2's terms, outside any match and with no opening.
  return [0, ...terms, 0, 0, 0, 0, X_WINS.length, ...X_WINS, 1, ...signatures, 0]
}

/**
 * This many games between two players, for the archive.
 * @param {string} room
 * @param {number} count
 * @returns {Values}
 */
export function makeGames(room, count, players = [makePlayer(), makePlayer()], endedAt = Date.now()) {
  const entries = Array.from({ length: count }, (_, number) => {
    const filed = [1, ...string(room), ...makeRecord(room, players, number), 0]
    const rank = (2n ** 64n - 1n - BigInt(number)).toString(16)
    const name = digest(encode([...filed, 0])).subarray(0, 18).toString('base64')
    return [`noughts:3:game:${room} ${rank} ${name}`, encode([...filed, ...varint(endedAt - (count - number) * MINUTE_MS)])]
  })
  return Object.fromEntries(entries)
}

/**
 * What a browser has of a room in which its player has won this many games, the last still on the table.
 * @param {string} room
 * @param {number} games
 * @returns {Required<Stored>}
 */
export function makeRoom(room, games, visitedAt = Date.now()) {
  const players = [makePlayer(), makePlayer()]
  const [me] = players
  const names = ['Plucky Otter', 'Sunny Heron'].map(string)
  const [record, settings, ledger] = [makeRecord(room, players, games), [0, 1, 0, 0, 0], zeros(6)]
  const members = players.flatMap(({ id, key }, side) => [...id, 1, ...key, ...names[side], 0, side, side + 1, 0, 0, 1, 0, 0, 0])
  const player = [...me.secret, ...me.id, 1, 1, ...varint(visitedAt), 0, 1, 1, 0, ...names[0]]
  const memory = [1, ...record, ...varint(games), ...names.flat(), ...settings, 0, 0, 0, ...ledger, ...zeros(9)]
  const state = [...me.id, 2, ...members, ...settings, 2, ...ledger, 0, 0, 0, 1, ...record, ...varint(games), ...zeros(9)]
  const text = encode([0, ...player, ...string(room), ...varint(games), 0, 0, ...memory, 1, 1, 1, ...state, ...zeros(6)])
  const name = `${room} ${Buffer.from(me.id).toString('hex')}`
  return { local: { [`noughts:3:player:${name}`]: text, [`noughts:3:spare:${name}`]: text }, archive: makeGames(room, games, players, visitedAt) }
}

/**
 * Leaves the page that is open, and adds these to its browser's storage.
 * @param {import('./player.mjs').Page} page It has been to the site.
 * @param {Stored} stored
 */
export async function plant(page, stored) {
  await page.goto(new URL('/healthz', page.url()).href)
  await write(page, stored)
}
