// The opponents, each a process that is spoken to in lines.

import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

/** @typedef {import('./ours.mjs').Player} Player */

/** figrid takes this off the time that it is given. */
const FIGRID_MARGIN_MS = 150

/**
 * @param {string} command
 * @param {string[]} flags
 */
function converse(command, ...flags) {
  const child = spawn(command, flags, { stdio: ['pipe', 'pipe', 'inherit'] })
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  return {
    /**
     * @param {string} question
     * @param {RegExp} wanted Other lines are skipped.
     * @returns {Promise<string>}
     */
    async ask(question, wanted) {
      child.stdin.write(`${question}\n`)
      for (;;) {
        const { value, done } = await lines.next()
        if (done || value.startsWith('ERROR')) throw new Error(`${command} failed: ${value}`)
        if (wanted.test(value)) return value
      }
    },
    stop: () => child.kill(),
  }
}

/**
 * Swaps the middle two of four digits in base 3. That turns our row and column into OpenSpiel's
 * small board and place, and back.
 * @param {number} cell
 */
const regroup = (cell) => cell + 6 * ((Math.floor(cell / 3) % 3) - (Math.floor(cell / 9) % 3))

/** @param {number} simulations */
export function startOpenSpiel(simulations) {
  const script = fileURLToPath(new URL('open_spiel_bot.py', import.meta.url))
  const { ask, stop } = converse(process.env.OPEN_SPIEL_PYTHON ?? 'python3', script)
  /**
   * @param {number[]} cells
   * @param {number} simulations
   */
  const query = async (cells, simulations) => {
    const moves = cells.map(regroup).map((index) => [Math.floor(index / 9), index % 9])
    return JSON.parse(await ask(JSON.stringify({ moves, simulations }), /^\{/))
  }
  return {
    /** @type {Player} */
    async play(moves) {
      const { move, steps, seconds } = await query(moves, simulations)
      return { cell: regroup(move[0] * 9 + move[1]), steps, seconds }
    },
    /** @type {import('./match.mjs').Referee} */
    referee: async (moves) => (await query(moves, 0)).score,
    stop,
  }
}

/**
 * It speaks the Gomocup protocol, and reports neither steps nor seconds.
 * @param {number} ms
 */
export async function startFigrid(ms) {
  const { ask, stop } = converse(process.env.FIGRID ?? 'pbrain-figrid')
  await ask('START 15', /^OK/)
  const settings = ['INFO rule 0', `INFO timeout_turn ${ms + FIGRID_MARGIN_MS}`]
  return {
    /** @type {Player} */
    async play(moves) {
      const marks = moves.map((cell, ply) => [cell % 15, Math.floor(cell / 15), 1 + ((moves.length - ply) % 2)])
      const reply = await ask([...settings, 'BOARD', ...marks, 'DONE'].join('\n'), /^\d+,\d+/)
      const [column, row] = reply.split(',').map(Number)
      return { cell: row * 15 + column, steps: 0, seconds: 0 }
    },
    stop,
  }
}
