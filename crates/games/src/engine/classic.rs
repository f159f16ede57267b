//! Classic is small enough to search to the end at every move.

use super::level::{Level, best_of};
use crate::rules::{Board, Cell, Outcome};

/// The worth of winning at once. Each move of delay costs one, so it never toys with anyone.
const WIN: i32 = 100;

/// Every move that this level finds best. There are none once the game is over.
pub fn best_moves(board: &Board, level: Level) -> Vec<Cell> {
    let replies = match level {
        Level::Easy => 0,
        Level::Medium => 1,
        Level::Hard => u8::MAX,
    };
    // Every opening draws.
    if board.ply() == 0 {
        return board.legal_moves().collect();
    }
    best_of(after_each(board).map(|(cell, next)| {
        let traps = if level == Level::Hard {
            traps(&next)
        } else {
            0
        };
        (cell, traps - 10 * worth(&next, replies, -WIN, WIN))
    }))
}

fn after_each(board: &Board) -> impl Iterator<Item = (Cell, Board)> {
    board
        .cells()
        .filter_map(|cell| Some((cell, board.play(cell).ok()?)))
}

/// How many replies look safe and lose all the same.
fn traps(board: &Board) -> i32 {
    let loses = |next: &Board, depth| worth(next, depth, 0, 1) > 0;
    let traps = after_each(board).filter(|(_, next)| !loses(next, 1) && loses(next, u8::MAX));
    traps.count() as i32
}

/// What `board` is worth to the side to move: negamax, pruned outside `floor..ceiling`.
fn worth(board: &Board, depth: u8, mut floor: i32, ceiling: i32) -> i32 {
    match board.outcome() {
        Some(Outcome::Won { .. }) => return i32::from(board.ply()) - WIN,
        None if depth > 0 => {}
        _ => return 0,
    }
    for (_, next) in after_each(board) {
        floor = floor.max(-worth(&next, depth - 1, -ceiling, -floor));
        if floor >= ceiling {
            break;
        }
    }
    floor
}
