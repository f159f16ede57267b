//! The whole screen, as a function of the model.

use super::cues::Cues;
use super::grid::Grid;
use super::headline::Headline;
use super::invitation::Invite;
use super::model::{Model, Phase, Question};
use super::offers::Offers;
use super::people::People;
use super::phrase::fill;
use super::seats::{Clock, Seat};
use crate::endpoint::Route;
use crate::game::Mark;
use crate::room::Connection;

/// A phrase is empty when there is nothing to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    pub phase: Phase,
    pub seat: Option<Mark>,
    pub is_owner: bool,
    pub route: Route,
    pub connection: &'static str,
    /// There is no room to show, though there may be a solo game.
    pub is_outside: bool,

    pub seats: [Seat; 2],
    pub clock: Clock,
    pub headline: Headline,
    pub grid: Grid,
    pub next_game: String,
    pub offers: Offers,
    pub question: &'static str,

    pub refusal: String,
    pub other_tab: String,
    pub invite: Invite,
    pub offers_solo: bool,
    pub people: People,
    pub can_change_rules: bool,
    pub footer: &'static str,
    pub cues: Cues,
}

impl Screen {
    pub fn of(model: &Model) -> Screen {
        let (view, table) = (model.view(), &model.table());
        let other_tab = model.room.others.first().map(|it| it.name.clone());
        Screen {
            phase: model.phase(),
            seat: table.seat,
            is_owner: view.is_owner,
            route: model.room.route,
            connection: connection(model),
            is_outside: model.is_outside(),
            seats: Mark::BOTH.map(|mark| Seat::of(table, mark)),
            clock: Clock::of(table),
            headline: Headline::of(model, table),
            grid: Grid::of(table),
            next_game: match table.next_game_in {
                Some(seconds) => fill("Next game in {0} s", &[&seconds]),
                None => String::new(),
            },
            offers: Offers::of(model, table),
            question: question(model),
            refusal: model.room.refusal.clone().unwrap_or_default(),
            other_tab: match other_tab {
                Some(name) => fill(
                    "{0} is open in another tab, so here you're a second player.",
                    &[&name],
                ),
                None => String::new(),
            },
            invite: Invite::of(&model.invitation, model.copied),
            offers_solo: model.solo.is_some()
                || !table.is_paired()
                || view.connection == Connection::Offline,
            people: People::of(view),
            can_change_rules: view.can.change_settings,
            footer: footer(model.room.route),
            cues: Cues::of(model, table),
        }
    }
}

fn question(model: &Model) -> &'static str {
    match model.question {
        Some(Question::Resign(_)) if model.view().board.ply() == 0 => {
            "Give up your seat and go to the back of the queue?"
        }
        Some(Question::Resign(_)) => "Resign? It counts as a loss.",
        Some(Question::Reset(_)) => "Clear the board for everyone? This game won't be scored.",
        None => "",
    }
}

fn connection(model: &Model) -> &'static str {
    match model.view().connection {
        _ if model.bad_link.is_some() => "none",
        Connection::Joining => "joining",
        Connection::Live => "live",
        Connection::Reconnecting => "reconnecting",
        Connection::Offline => "offline",
        Connection::Full => "full",
        Connection::Displaced => "displaced",
        Connection::Left => "left",
    }
}

fn footer(route: Route) -> &'static str {
    match route {
        Route::Direct => "Connected directly",
        Route::Relay => "Connected through the server",
        Route::Alone => "Online, with nobody else connected",
        Route::Offline => "Not connected",
    }
}
