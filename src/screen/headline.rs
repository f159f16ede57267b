//! What is said above the board.

use super::model::Model;
use super::phrase::fill;
use super::table::Table;
use super::{grid, people, seats};
use crate::game::Mark;
use crate::room::{Connection, Person, Stage, Standing, View};

#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    /// Tests and benchmarks read it, so it holds no names: one could imitate a result.
    pub status: String,
    /// The one thing most worth knowing besides.
    pub note: String,
    /// For screen readers, which get turns and results from the status.
    pub announcement: String,
}

impl Headline {
    pub(super) fn of(model: &Model, table: &Table) -> Headline {
        Headline {
            status: status(model, table),
            note: note(model),
            announcement: match table.board.moves().last() {
                _ if table.can.play && seats::is_nearly_up(table) => "Time is nearly up.".into(),
                Some(&cell) => grid::label(table.board, cell),
                None => String::new(),
            },
        }
    }
}

fn status(model: &Model, table: &Table) -> String {
    let (phrase, mark) = match table.stage {
        Stage::Waiting => return waiting(model).into(),
        Stage::Turn(mark) if table.seat == Some(mark) => ("{0}'s turn: your move", mark),
        Stage::Turn(mark) => ("{0}'s turn", mark),
        Stage::Over { winner, .. } => match winner {
            None if table.is_paired() => return "Draw.".into(),
            None => return "Draw. Waiting for a player".into(),
            Some(mark) if !table.is_paired() => ("{0} wins! Waiting for a player", mark),
            Some(mark) if winner == table.seat => ("{0} wins! Well played", mark),
            Some(mark) => ("{0} wins!", mark),
        },
    };
    fill(phrase, &[&mark.as_str()])
}

fn waiting(model: &Model) -> &'static str {
    match model.view().connection {
        _ if model.bad_link.is_some() => "This link won't work",
        Connection::Left => "You left the room",
        Connection::Displaced => "Moved to another tab",
        Connection::Full => "Waiting for a place",
        Connection::Joining if !model.invitation.is_new => "Waiting to join",
        Connection::Offline => "Waiting to connect",
        _ if model.view().seat.is_none() && !model.view().people.is_empty() => {
            "Waiting for players"
        }
        _ => "Waiting for a friend",
    }
}

fn note(model: &Model) -> String {
    let view = model.view();
    if model.solo.is_some() {
        return match model.opponent() {
            Some(friend) if view.can.play => {
                fill("{0} is here, and it's your move!", &[&friend.name])
            }
            Some(friend) => fill("{0} is here to play!", &[&friend.name]),
            None if model.is_outside() => String::new(),
            None => "You'll be told when a friend is ready to play.".into(),
        };
    }
    if let Some(error) = model.bad_link {
        return error.reason().into();
    }
    match view.connection {
        _ if model.room.refusal.is_some() && view.stage == Stage::Waiting => {
            "The server turned this page away. Still trying…"
        }
        Connection::Live => return room_note(view),
        Connection::Joining => "Connecting to the room…",
        Connection::Reconnecting => "Lost touch with the room, reconnecting…",
        Connection::Offline => "You're offline, or the server is. Still reconnecting…",
        Connection::Full => "This room is full. You'll be let in when a place comes free.",
        Connection::Displaced => "You're now playing from a newer tab.",
        Connection::Left => "Come back whenever you like.",
    }
    .into()
}

fn room_note(view: &View) -> String {
    let is_missed =
        |person: &&Person| person.is_away && matches!(person.standing, Standing::Playing(_));
    if let Some(away) = view.people.iter().find(is_missed) {
        return fill("{0} is reconnecting…", &[&away.name]);
    }
    if let (Stage::Over { .. }, Some(result)) = (view.stage, &view.last) {
        return people::outcome(result);
    }
    if let Some(crate::room::News::Reset(crate::room::Named { name, .. })) = view.news.last() {
        return fill("{0} reset the board.", &[name]);
    }
    let you = view.people.iter().find(|person| person.is_you);
    match you.map(|you| you.standing) {
        Some(Standing::Playing(mark)) => playing(view, mark),
        Some(Standing::Queued { next: true, .. }) => "You're watching, and next to play.".into(),
        Some(Standing::Queued { place, .. }) => {
            fill("You're watching, number {0} in the queue.", &[&place])
        }
        Some(Standing::Watching) | None => "You're watching.".into(),
    }
}

fn playing(view: &View, mark: Mark) -> String {
    let phrase = if view.stage == Stage::Waiting {
        "You are {0}. The game starts when they open your link."
    } else if view.board.ply() == 0 && view.clock.is_some_and(|clock| !clock.running) {
        "You are {0}. The first move starts the clock."
    } else {
        "You are {0}."
    };
    fill(phrase, &[&mark.as_str()])
}
