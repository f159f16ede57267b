// Hard, as the page ships it, beside OpenSpiel's MCTS and figrid-board. Only one of them thinks at
// a time. Run it with `./run bench engine`; docs/games.md lists the flags.

import { parseArgs } from 'node:util'
import { playMatch, refereeFive } from './match.mjs'
import { KINDS, THINKS_MS, loadHard } from './ours.mjs'
import { startFigrid, startOpenSpiel } from './peers.mjs'

/** @typedef {import('./ours.mjs').Player} Player */

const { values: flags } = parseArgs({
  options: {
    page: { type: 'string', default: 'dist' },
    against: { type: 'string' },
    ms: { type: 'string', default: String(THINKS_MS) },
    simulations: { type: 'string', default: '50000' },
    'ultimate-games': { type: 'string', default: '20' },
    'five-games': { type: 'string', default: '10' },
  },
})

/** The starts of these games are where speed is measured. */
const ULTIMATE_GAME = [30, 10, 50, 61, 14, 42, 46, 59, 24, 54, 20, 69, 28, 22, 68, 43, 32, 8, 15, 45]
const FIVE_GAME = [112, 96, 98, 126, 111, 113, 97, 127]

/**
 * Prints and returns each player's steps in a second of CPU time, over the same positions.
 * @param {Record<string, Player>} players
 * @param {number[]} game
 */
async function measureSpeed(players, game) {
  const totals = Object.entries(players).map(([name, play]) => ({ name, play, steps: 0, seconds: 0 }))
  for (const quarters of [1, 2, 3, 4]) {
    for (const total of totals) {
      const { steps, seconds } = await total.play(game.slice(0, (game.length * quarters) / 4))
      total.steps += steps
      total.seconds += seconds
    }
  }
  return totals.map(({ name, steps, seconds }) => {
    console.log(`  ${name}: ${Math.round(steps / seconds).toLocaleString('en')}`)
    return steps / seconds
  })
}

const ms = Number(flags.ms)
const hard = loadHard(flags.page, ms)
const other = flags.against ? loadHard(flags.against, ms) : undefined
const openSpiel = startOpenSpiel(Number(flags.simulations))
const figrid = await startFigrid(ms)
try {
  console.log('The first answer of each game, tables included')
  for (const [name, kind] of Object.entries(KINDS)) {
    const { seconds } = await hard(kind)([4])
    console.log(`  ${name}: ${Math.round(seconds * 1000)} ms of CPU time`)
  }

  const [ultimate, five] = [hard(KINDS.ultimate), hard(KINDS.five)]
  const ultimateRival = other?.(KINDS.ultimate) ?? openSpiel.play
  console.log('Ultimate, simulations a second')
  const [ours, theirs] = await measureSpeed({ ours: ultimate, [flags.against ?? 'OpenSpiel']: ultimateRival }, ULTIMATE_GAME)
  console.log(`  ${(ours / theirs).toFixed(1)} times as many`)
  console.log('Five in a row, positions a second')
  await measureSpeed({ ours: five }, FIVE_GAME)

  if (Number(flags['ultimate-games'])) {
    console.log(`Ultimate at ${ms} ms a move, against ${flags.against ?? `OpenSpiel at ${flags.simulations} simulations`}`)
    await playMatch([ultimate, ultimateRival], openSpiel.referee, Number(flags['ultimate-games']))
  }
  if (Number(flags['five-games'])) {
    console.log(`Five in a row at ${ms} ms a move, against ${flags.against ?? 'figrid-board'}`)
    await playMatch([five, other?.(KINDS.five) ?? figrid.play], refereeFive, Number(flags['five-games']))
  }
} finally {
  openSpiel.stop()
  figrid.stop()
}
