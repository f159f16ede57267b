//! Judging one move or position. Budgets are in steps, so every device finds the same.

use serde::{Deserialize, Serialize};

use super::forcing::quickest_win;
use super::level::{Opinion, within};
use super::player::weigh;
use crate::rules::{Board, Cell, Kind};

/// For one position's proof search, which is more than any of Classic or Vanishing takes.
const PROOF_STEPS: u32 = 300_000;
/// For Hard's opinion of one.
const OPINION_STEPS: u32 = 60_000;
/// How many of Hard's choices may be refuted before a position is given up.
const MOST_TRIES: usize = 4;
/// A move that loses in this many is marked even if the others only seem to lose later.
const BLUNDER: u8 = 3;

/// What one move came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finding {
    /// The game was not lost after it.
    Sound,
    /// No other would have saved the game.
    TooLate,
    /// The other side then wins by force in this many moves, which [`prove`](super::prove) shows.
    Lost {
        better: Cell,
        moves: u8,
    },
    ProbablyLost {
        better: Cell,
    },
}

/// Judges the last move on `board`.
pub fn examine(board: &Board, is_lost: bool) -> Finding {
    let Some(&played) = board.moves().last() else {
        return Finding::Sound;
    };
    let before = board.rewound(board.ply() - 1);
    if !is_lost
        && opinion(&before, &[played]).is_some_and(|it| it.has_hope)
        && forced_win(board).is_none()
    {
        return Finding::Sound;
    }
    let is_a_blunder = within(PROOF_STEPS, |it| quickest_win(board, BLUNDER, it)).is_some();
    let others = before.legal_moves().filter(|&it| it != played);
    let Some(better) = way_out(&before, others.collect(), is_a_blunder) else {
        return Finding::TooLate;
    };
    match forced_win(board) {
        Some(moves) => Finding::Lost { better, moves },
        None => Finding::ProbablyLost { better },
    }
}

/// Judges the chances of the side to move: they are sound, or it is too late.
pub fn hold(board: &Board) -> Finding {
    way_out(board, board.legal_moves().collect(), false)
        .map_or(Finding::TooLate, |_| Finding::Sound)
}

/// One of `choices` against which no win is found. Hard must also have hope of it, unless `any_will_do`.
fn way_out(board: &Board, mut choices: Vec<Cell>, any_will_do: bool) -> Option<Cell> {
    for _ in 0..MOST_TRIES {
        let Opinion { best, .. } =
            opinion(board, &choices).filter(|it| it.has_hope || any_will_do)?;
        if board
            .play(best)
            .is_ok_and(|next| forced_win(&next).is_none())
        {
            return Some(best);
        }
        choices.retain(|&it| it != best);
    }
    None
}

fn opinion(board: &Board, choices: &[Cell]) -> Option<Opinion> {
    within(OPINION_STEPS, |it| weigh(board, choices, it))
}

fn forced_win(board: &Board) -> Option<u8> {
    let most = if board.kind() == Kind::Classic { 5 } else { 20 };
    within(PROOF_STEPS, |effort| quickest_win(board, most, effort))
}
