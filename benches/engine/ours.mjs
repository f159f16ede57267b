// The computer player of a built page: the worker's own script and wasm, run in this process.

import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'

/** @typedef {{ cell: number, steps: number, seconds: number }} Answer The seconds are the CPU's. */
/** @typedef {(moves: number[]) => Answer | Promise<Answer>} Player */

export const KINDS = { classic: 0, ultimate: 1, five: 2, vanishing: 3 }
const HARD = 2
/** As COMPUTER_THINKS in crates/core/src/timing.rs. */
export const THINKS_MS = 700

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6

/**
 * Returns Hard, for any kind of game.
 * @param {string} directory
 * @param {number} ms How long it thinks: its clock is sped up to suit.
 * @returns {(kind: number) => Player}
 */
export function loadHard(directory, ms) {
  /** @param {string} ending */
  const read = (ending) => {
    const name = readdirSync(directory).find((name) => name.startsWith('engine') && name.endsWith(ending))
    if (!name) throw new Error(`${directory} has no engine`)
    return readFileSync(join(directory, name))
  }
  const clock = { now: () => (performance.now() * THINKS_MS) / ms }
  // What follows the glue would fetch the wasm and wait for messages.
  const script = `${read('.js')}`.replace("// The computer's web worker.", '\nreturn wasm_bindgen //')
  const engine = new Function('performance', script)(clock)
  engine.initSync({ module: read('.wasm') })

  return (kind) => (moves) => {
    const start = cpuSeconds()
    const [cell, steps] = engine.think(Uint8Array.of(kind, HARD, ...moves), Math.random() * 2 ** 32)
    return { cell, steps, seconds: cpuSeconds() - start }
  }
}
