//! Choosing among the games, and meeting one for the first time.

use noughts_core::room::Stage;
use noughts_games::rules::Kind;

use super::drawing::drawing;
use super::model::Model;
use super::phrase::{Phrase, fill};
use super::table::Table;

/// What is offered to two people who keep drawing.
pub const SUGGESTED: Kind = Kind::Ultimate;

pub fn can_choose(model: &Model) -> bool {
    let view = model.view();
    // Before the room has answered, a choice waits for it.
    model.solo().is_some() || view.can.change_settings || view.people.is_empty()
}

/// The game to explain: the one on the board, if this browser has yet to meet it. Everyone
/// knows Classic.
pub fn lesson(model: &Model, table: &Table) -> Option<Kind> {
    let kind = table.board.kind();
    let is_new = !model.met.contains(&kind) && kind != Kind::Classic;
    is_new.then_some(kind)
}

/// Two games running have been drawn at Classic, and this player could choose another.
pub fn is_stalemate(model: &Model, table: &Table) -> bool {
    let is_free = match model.solo() {
        Some(_) => model.opponent().is_none(),
        None => table.seat.is_some() && can_choose(model),
    };
    is_free
        && table.board.kind() == Kind::Classic
        && matches!(table.stage, Stage::Over { winner: None, .. })
        && table.last_games.ends_with(&[None, None])
}

pub fn suggestion() -> String {
    let phrase = Phrase("Two draws running. How about {0}?");
    fill(phrase, &[&drawing(SUGGESTED).name()])
}
