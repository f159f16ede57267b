//! What one of the study's pages has on and round its board.

use noughts_games::rules::{Board, Cell, Mark};

use crate::screen::actions::Action;
use crate::screen::model::Phase;
use crate::screen::table::Table;

pub struct Scene {
    pub phase: Phase,
    pub table: Table,
    pub advice: Option<(Cell, Mark)>,
    pub title: String,
    /// As a headline's.
    pub mood: &'static str,
    pub note: String,
    pub actions: Vec<Action>,
}

impl Scene {
    pub fn new(phase: Phase, board: &Board, seat: Option<Mark>) -> Scene {
        Scene {
            phase,
            table: Table::bare(board, seat),
            advice: None,
            title: String::new(),
            mood: "",
            note: String::new(),
            actions: Vec::new(),
        }
    }
}
