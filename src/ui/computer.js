// Asks the computer's web worker for a move.
