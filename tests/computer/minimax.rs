//! Plain searches through the rules, which share nothing with the engine's.

use std::collections::HashMap;

use noughts_games::rules::{Board, Cell, Kind, Mark};

use crate::play::winner;

/// For Classic and Vanishing, to the very end.
#[derive(Default)]
pub struct Minimax(HashMap<(u8, Vec<Cell>), Option<Mark>>);

impl Minimax {
    /// With best play.
    pub fn winner(&mut self, board: &Board) -> Option<Mark> {
        if board.outcome().is_some() {
            return winner(board);
        }
        let (moves, me) = (board.moves(), board.turn());
        let shown = if board.kind() == Kind::Vanishing {
            6
        } else {
            9
        };
        let key = (
            board.ply(),
            moves[moves.len().saturating_sub(shown)..].to_vec(),
        );
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let mut best = Some(me.other());
        for cell in board.legal_moves() {
            match self.winner(&board.play(cell).unwrap()) {
                None => best = None,
                Some(mark) if mark == me => {
                    best = Some(me);
                    break;
                }
                Some(_) => {}
            }
        }
        self.0.insert(key, best);
        best
    }
}

/// Whether the side to move can win in this many of its moves.
pub fn wins_within(board: &Board, moves: u8) -> bool {
    let wins = |cell| {
        let next = board.play(cell).unwrap();
        let is_answered = |reply| wins_within(&next.play(reply).unwrap(), moves - 1);
        match next.outcome() {
            Some(_) => winner(&next).is_some(),
            None => moves > 1 && next.legal_moves().all(is_answered),
        }
    };
    moves > 0 && board.legal_moves().any(wins)
}
