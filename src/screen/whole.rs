//! The whole screen, as a function of the model.

use noughts_core::room::{Connection, Stage};
use noughts_games::engine::Level;
use noughts_games::rules::{Kind, Mark};
use noughts_transport::Route;

use super::bench::Bench;
use super::choice;
use super::cues::Cues;
use super::grid::Grid;
use super::group::parts::GroupScreen;
use super::handout::Handout;
use super::headline::Headline;
use super::intent::Intent;
use super::invitation::Invite;
use super::model::{Model, Phase};
use super::naming::Naming;
use super::notices::Notices;
use super::offers::Offers;
use super::people::People;
use super::phrase::{Phrase, fill};
use super::question::Dialog;
use super::recent::RecentRow;
use super::seats::{Clock, Seat, Tally};
use super::solo::level_name;
use super::table::Table;

/// A phrase is empty when there is nothing to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    /// Not shown, but a change of it redraws the cells' labels.
    pub language: String,
    pub phase: Phase,
    pub seat: Option<Mark>,
    pub is_owner: bool,
    pub route: Route,
    pub connection: &'static str,
    /// There is no room to show, though there may be a solo game.
    pub is_outside: bool,

    /// The room's name, if someone chose it.
    pub room: String,

    /// X, then O.
    pub seats: [Seat; 2],
    pub naming: Naming,
    pub clock: Clock,
    pub tally: Tally,
    pub headline: Headline,
    pub grid: Grid,
    pub countdown: String,
    pub bench: Bench,
    pub next_level: String,
    pub offers: Offers,
    pub dialog: Dialog,

    pub offers_reactions: bool,
    pub reactions_switch: String,

    pub notices: Notices,
    pub invite: Invite,
    pub can_choose_game: bool,
    /// The game to explain.
    pub lesson: Option<Kind>,
    pub offers_solo: bool,
    pub hardest_level: String,
    pub people: People,
    pub can_change_rules: bool,
    pub footer: String,
    /// How the last Back up or Restore went.
    pub backup: String,
    pub cues: Cues,
    pub handout: Handout,
    pub recent: Vec<RecentRow>,
    /// Left empty here, for [`group::screen_of`](super::group::screen_of) to fill.
    pub group: GroupScreen,
}

impl Screen {
    pub fn of(model: &Model) -> Screen {
        let (view, table) = (model.view(), &model.table());
        let offers = Offers::of(model, table);
        Screen {
            language: model.language.clone(),
            phase: model.phase(),
            seat: table.seat,
            is_owner: view.is_owner,
            route: model.room.route,
            connection: connection(model),
            is_outside: model.is_outside(),
            seats: Mark::BOTH.map(|mark| Seat::of(table, mark)),
            clock: Clock::of(table),
            headline: Headline::of(model, table),
            grid: Grid::of(table, model.aim),
            room: model.invitation.title.clone(),
            naming: Naming::of(model, table),
            tally: Tally::of(table),
            // By post, an opponent's being away is no emergency.
            countdown: if offers.has(&Intent::SendMove) {
                String::new()
            } else {
                countdown(table)
            },
            bench: match model.phase() {
                Phase::Game => Bench::of(view, table),
                _ => Bench::default(),
            },
            next_level: match model.solo().and_then(|solo| solo.next_level()) {
                Some(level) => fill(Phrase("Try {0}"), &[&level_name(model.kind(), level)]),
                None => String::new(),
            },
            offers,
            dialog: Dialog::of(model),
            notices: Notices::of(model),
            offers_reactions: model.phase() == Phase::Game
                && !model.hides_reactions
                && view.people.len() > 1,
            reactions_switch: match model.hides_reactions {
                true => Phrase("Show reactions"),
                false => Phrase("Hide reactions"),
            }
            .into(),
            invite: Invite::of(&model.invitation, model.copied),
            offers_solo: model.solo().is_some()
                || !table.is_paired()
                || view.connection == Connection::Offline,
            can_choose_game: choice::can_choose(model),
            lesson: choice::lesson(model, table),
            hardest_level: level_name(model.kind(), Level::Hard).into(),
            people: People::of(view),
            can_change_rules: view.can.change_settings,
            footer: footer(model.room.route).into(),
            backup: model.backup.map(|it| it.text()).unwrap_or_default(),
            cues: Cues::of(model, table),
            handout: (model.handout.as_ref().map(|it| Handout::of(view, it))).unwrap_or_default(),
            recent: match model.phase() == Phase::Invite && model.invitation.is_own {
                true => model.rooms_listed().iter().map(RecentRow::of).collect(),
                false => Vec::new(),
            },
            group: GroupScreen::default(),
        }
    }
}

fn countdown(table: &Table) -> String {
    let mut held = table
        .players
        .iter()
        .filter_map(|player| player.as_ref()?.seat_held);
    match (table.next_game_in, held.next(), table.stage) {
        (Some(seconds), ..) => fill(Phrase("Next game in {0} s"), &[&seconds]),
        (_, Some(seconds @ 1..), Stage::Turn(_)) => {
            fill(Phrase("Seat saved for {0} s"), &[&seconds])
        }
        _ => String::new(),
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

fn footer(route: Route) -> Phrase {
    match route {
        Route::Direct => Phrase("Connected directly"),
        Route::Relay => Phrase("Connected through the server"),
        Route::Alone => Phrase("Online, with nobody else connected"),
        Route::Offline => Phrase("Not connected"),
    }
}
