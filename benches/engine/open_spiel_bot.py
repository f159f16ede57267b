"""OpenSpiel's C++ MCTS at Ultimate, for peers.mjs: one line of JSON in, and one out."""

import json
import random
import sys
import time

import pyspiel  # type: ignore[import-not-found]

GAME = pyspiel.load_game("ultimate_tic_tac_toe")


def is_choosing_board(state: pyspiel.State) -> bool:
    """To OpenSpiel, picking a small board is an action of its own."""
    return str(state.action_to_string(state.legal_actions()[0])).startswith("Choose")


def replay(moves: list[list[int]]) -> pyspiel.State:
    state = GAME.new_initial_state()
    for board, place in moves:
        if is_choosing_board(state):
            state.apply_action_with_legality_check(board)
        state.apply_action_with_legality_check(place)
    return state


def answer(moves: list[list[int]], simulations: int) -> dict[str, object]:
    """X's score if the game is over, or else a move. Each action gets all the simulations."""
    state = replay(moves)
    if state.is_terminal():
        return {"score": (state.returns()[0] + 1) / 2}
    if simulations == 0:
        return {}
    seed = random.getrandbits(31)
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(GAME, rollouts, 2, simulations, 1000, True, seed, False)
    move = [] if is_choosing_board(state) else [moves[-1][1]]
    steps, start = 0, time.process_time()
    while len(move) < 2:
        root = bot.mcts_search(state)
        steps += root.explore_count
        move.append(root.best_child().action)
        state.apply_action(move[-1])
    return {"move": move, "steps": steps, "seconds": time.process_time() - start}


for line in sys.stdin:
    print(json.dumps(answer(**json.loads(line))), flush=True)
