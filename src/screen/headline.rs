//! How the game stands, said about people for the eye and about marks for scripts.

use noughts_core::room::{Connection, Stage};

use super::model::{Model, Studying};
use super::phrase::{Phrase, fill};
use super::table::Table;
use super::{asking, grid, moving, note, reactions, results, seats};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Headline {
    pub title: String,
    /// `waiting`, `turn`, `won`, `lost` or nothing.
    pub mood: &'static str,
    /// Tests and benchmarks read it, so it holds no names: one could imitate a result.
    pub status: String,
    /// What is most worth knowing besides.
    pub note: String,
    /// The note says why something has just changed.
    pub is_news: bool,
    pub reactions: String,
    /// For screen readers, which get turns and results from the status.
    pub announcement: String,
}

impl Headline {
    pub(super) fn of(model: &Model, table: &Table) -> Headline {
        let (title, mood) = title(model, table);
        Headline {
            title,
            mood,
            status: status(model, table),
            note: note::of(model, table),
            is_news: model.aim.is_some()
                || model.is_computer_stuck
                || (model.solo().is_some() && model.opponent().is_some())
                || (model.solo().is_none()
                    && (!model.view().news.is_empty() || asking::note(model.view()).is_some())),
            reactions: reactions::spoken(model.view()),
            announcement: match table.can.play && seats::is_nearly_up(table) {
                true => Phrase("Time is nearly up.").into(),
                false => grid::spoken(table),
            },
        }
    }
}

fn title(model: &Model, table: &Table) -> (String, &'static str) {
    let is_computer = model.solo().is_some() && table.seat.is_some();
    let (phrase, mood, mark) = match table.stage {
        Stage::Waiting => {
            if let Some([title, _]) = moving::arrival(model) {
                return (title, "");
            }
            let (title, mood) = match model.view().connection {
                _ if model.is_choosing() => (Phrase("Who will you play?"), ""),
                _ if model.is_outside() => (waiting(model), ""),
                Connection::Live if model.is_stood_up() => {
                    (Phrase("Nobody else is here yet"), "waiting")
                }
                _ => (waiting(model), "waiting"),
            };
            return (title.into(), mood);
        }
        Stage::Turn(mark) => match table.player(mark) {
            _ if table.seat == Some(mark) => (Phrase("Your turn"), "turn", mark),
            _ if model.is_computer_stuck => (Phrase("The computer is stuck"), "", mark),
            _ if is_computer => (Phrase("Computer's turn"), "", mark),
            Some(player) if player.is_away || player.is_busy => {
                (Phrase("Waiting for {0}"), "", mark)
            }
            _ => (Phrase("{0}'s turn"), "", mark),
        },
        Stage::Over { winner: None, .. } => return (Phrase("It's a draw").into(), ""),
        Stage::Over {
            winner: Some(mark), ..
        } => match table.seat {
            Some(seat) if seat == mark && table.is_match_over() => {
                (Phrase("You won the match"), "won", mark)
            }
            seat if table.is_match_over() => (
                Phrase("{0} won the match"),
                seat.map_or("", |_| "lost"),
                mark,
            ),
            Some(seat) if seat == mark => (Phrase("You won"), "won", mark),
            Some(_) if is_computer => (Phrase("The computer won"), "lost", mark),
            Some(_) => (Phrase("{0} won"), "lost", mark),
            None if model.solo().is_some() => (Phrase("{0} won"), "won", mark),
            None => (Phrase("{0} won"), "", mark),
        },
    };
    let view = model.view();
    let who = match (table.player(mark), &view.last) {
        (Some(player), _) => player.who.clone(),
        // The winner has left the table.
        (None, Some(result)) => results::winner_first(view, result).0,
        (None, None) => return (Phrase("The game is over").into(), mood),
    };
    (fill(phrase, &[&who]), mood)
}

fn status(model: &Model, table: &Table) -> String {
    match table.stage {
        Stage::Waiting => waiting(model).into(),
        _ => status_of_game(table, table.is_paired()),
    }
}

pub(super) fn status_of_game(table: &Table, is_paired: bool) -> String {
    let (phrase, mark) = match table.stage {
        Stage::Waiting => return String::new(),
        Stage::Turn(mark) if table.seat == Some(mark) => (Phrase("{0}'s turn: your move"), mark),
        Stage::Turn(mark) => (Phrase("{0}'s turn"), mark),
        Stage::Over { winner, .. } => match winner {
            None if is_paired => return Phrase("Draw.").into(),
            None => return Phrase("Draw. Waiting for a player").into(),
            Some(mark) if !is_paired => (Phrase("{0} wins! Waiting for a player"), mark),
            Some(mark) if winner == table.seat => (Phrase("{0} wins! Well played"), mark),
            Some(mark) => (Phrase("{0} wins!"), mark),
        },
    };
    fill(phrase, &[&mark.as_str()])
}

fn waiting(model: &Model) -> Phrase {
    match model.view().connection {
        _ if model.bad_link.is_some() => Phrase("This link won't work"),
        _ if model.shared.is_some() && model.studying == Studying::No => {
            Phrase("The game didn't load")
        }
        _ if model.shared.is_some() => Phrase("Getting ready…"),
        _ if model.room.arriving.is_some() => Phrase("Waiting for your other device"),
        Connection::Left => Phrase("You left the room"),
        Connection::Displaced if model.room.is_elsewhere => Phrase("Moved to your other device"),
        Connection::Displaced => Phrase("Moved to another tab or device"),
        Connection::Full => Phrase("Waiting for a place"),
        Connection::Joining if !model.invitation.is_new => Phrase("Waiting to join"),
        Connection::Offline => Phrase("Waiting to connect"),
        _ if model.view().seat.is_none() && !model.view().people.is_empty() => {
            Phrase("Waiting for players")
        }
        _ => Phrase("Waiting for a friend"),
    }
}
