// Tic-tac-toe as boardgame.io describes a game, for both its client and its server.

import { INVALID_MOVE } from 'boardgame.io/core'
import { empty, result } from '../board.js'

/** @typedef {{ G: { cells: string[] }, playerID: string }} Context */

export const game = {
  name: 'ttt',
  setup: () => ({ cells: empty() }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    /**
     * @param {Context} context
     * @param {number} cell
     */
    mark({ G, playerID }, cell) {
      if (G.cells[cell] !== '') return INVALID_MOVE
      G.cells[cell] = 'XO'[Number(playerID)]
    },
  },
  /** @param {Context} context */
  endIf: ({ G }) => result(G.cells) || undefined,
}
