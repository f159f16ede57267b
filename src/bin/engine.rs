//! The computer player, as the web worker runs it. `src/ui/worker.js` is the other half.
#![cfg(target_arch = "wasm32")]

use noughts_authority::timing::Millis;
use noughts_core::formats::{append, take};
use noughts_core::timing::COMPUTER_THINKS;
use noughts_games::engine::{Effort, Level, Luck, Query, choose};
use noughts_games::rules::{Board, Cell, Kind};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Takes the kind of game, the level and the moves, a byte each. Returns the cell to play and the
/// steps that finding it took, or nothing if there is no move to make.
#[wasm_bindgen]
pub fn think(question: &[u8], seed: u32) -> Option<Vec<u32>> {
    let (&[kind, level], moves) = question.split_first_chunk()?;
    let moves: Vec<Cell> = moves.iter().copied().map(Cell).collect();
    let board = Board::replay(*Kind::ALL.get(usize::from(kind))?, &moves).ok()?;
    let level = *Level::ALL.get(usize::from(level))?;
    let start = now();
    let has_time = |_| ((now() - start) as Millis) < COMPUTER_THINKS;
    let mut effort = Effort::new(&has_time);
    let cell = choose(&board, level, &mut Luck(seed.into()), &mut effort)?;
    Some(vec![cell.0.into(), effort.steps()])
}

/// Takes a [`Query`] and returns its reply, both in postcard.
#[wasm_bindgen]
pub fn study(mut query: &[u8]) -> Option<Vec<u8>> {
    let reply = take::<Query>(&mut query)?.answer()?;
    Some(append(Vec::new(), &reply))
}

fn main() {}
