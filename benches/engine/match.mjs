// Games between two players, judged by rules that are not the product's.

/** @typedef {import('./ours.mjs').Player} Player */
/** @typedef {(moves: number[]) => Promise<number | undefined>} Referee X's score, once it is over. */

/** @type {Referee} */
export async function refereeFive(moves) {
  if (new Set(moves).size < moves.length) throw new Error(`a cell was taken twice in ${moves}`)
  // Rows of 16, so that no line runs on into the next.
  const lastMover = moves.filter((_, ply) => (moves.length - ply) % 2).map((cell) => cell + Math.floor(cell / 15))
  /** @param {number} start */
  const startsFive = (start) => [1, 15, 16, 17].some((step) => [1, 2, 3, 4].every((n) => lastMover.includes(start + n * step)))
  if (lastMover.some(startsFive)) return moves.length % 2
  return moves.length === 225 ? 0.5 : undefined
}

/**
 * Sides alternate, and the first player starts as X. Prints that player's results.
 * @param {[Player, Player]} players
 * @param {Referee} referee
 * @param {number} games
 */
export async function playMatch(players, referee, games) {
  /** @type {number[]} */
  const scores = []
  /** @type {number[][]} */
  const waits = [[], []]
  for (let game = 0; game < games; game++) {
    /** @type {number[]} */
    const moves = []
    let score
    while ((score = await referee(moves)) === undefined) {
      const mover = (game + moves.length) % 2
      const start = performance.now()
      const { cell } = await players[mover](moves)
      waits[mover].push(performance.now() - start)
      moves.push(cell)
    }
    scores.push(game % 2 ? 1 - score : score)
    console.log(`  game ${game + 1} as ${'XO'[game % 2]}: ${scores[game]} in ${moves.length} marks`)
  }
  const [won, drawn, lost] = [1, 0.5, 0].map((result) => scores.filter((score) => score === result).length)
  console.log(`  won ${won}, drew ${drawn}, lost ${lost}: ${Math.round((100 * (won + drawn / 2)) / games)}%`)
  for (const [n, times] of waits.entries()) {
    const mean = times.reduce((sum, ms) => sum + ms) / times.length
    console.log(`  ${['our', 'their'][n]} moves took ${Math.round(mean)} ms on average, and ${Math.round(Math.max(...times))} at most`)
  }
}
