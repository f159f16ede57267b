//! The computer player. Its levels differ only in how far ahead it looks.

use crate::game::{Board, Cell, Outcome};

/// The worth of winning at once. Each move of delay costs one, so it never toys with anyone.
const WIN: i8 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Takes a win that is in front of it, and otherwise plays anywhere.
    Easy,
    /// Also blocks, but does not see a fork coming.
    Medium,
    Unbeatable,
}

impl Level {
    /// Every move that this level finds best. There are none once the game is over.
    pub fn best_moves(self, board: Board) -> Vec<Cell> {
        let replies = match self {
            Level::Easy => 0,
            Level::Medium => 1,
            Level::Unbeatable => u8::MAX,
        };
        let mut best = Vec::new();
        let mut top = -WIN;
        for cell in Cell::all() {
            let Ok(next) = board.play(cell) else { continue };
            // One below the top, so that a move that is just as good gets its exact worth.
            let worth = -worth(next, replies, -WIN, 1 - top);
            if worth > top {
                top = worth;
                best.clear();
            }
            if worth == top {
                best.push(cell);
            }
        }
        best
    }

    /// One of the best moves, picked by `luck` so that games differ.
    pub fn choose(self, board: Board, luck: u8) -> Option<Cell> {
        let best = self.best_moves(board);
        Some(best[usize::from(luck).checked_rem(best.len())?])
    }
}

/// What `board` is worth to the side to move: negamax, pruned outside `floor..ceiling`.
fn worth(board: Board, depth: u8, mut floor: i8, ceiling: i8) -> i8 {
    match board.outcome() {
        Some(Outcome::Won { .. }) => return board.ply().cast_signed() - WIN,
        None if depth > 0 => {}
        _ => return 0,
    }
    for next in Cell::all().filter_map(|cell| board.play(cell).ok()) {
        floor = floor.max(-worth(next, depth - 1, -ceiling, -floor));
        if floor >= ceiling {
            break;
        }
    }
    floor
}
