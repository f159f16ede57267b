//! The whole screen, as a function of the model.

use noughts_core::room::{Connection, Coverage};
use noughts_games::engine::Level;
use noughts_games::rules::Mark;
use noughts_transport::Route;

use super::actions::{self, Action};
use super::bench::Bench;
use super::covering::Bookmark;
use super::cues::Cues;
use super::download;
use super::grid::Grid;
use super::handout::Handout;
use super::headline::Headline;
use super::intent::Intent;
use super::invitation::Invite;
use super::model::{Hint, Model, Phase, Studying};
use super::naming::Naming;
use super::notices::{self, Notice};
use super::offers::Offers;
use super::payload::Payload;
use super::people::People;
use super::phrase::{Phrase, fill};
use super::question::Dialog;
use super::recent::RecentRow;
use super::seats::{Clock, Seat, Tally};
use super::sheet::Sheet;
use super::solo::level_name;
use super::who::Who;
use super::{asking, choice, house_rules};

/// A phrase is empty when there is nothing to say.
#[derive(Clone, Debug, Default, PartialEq)]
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
    pub bookmark: Bookmark,
    pub cues: Cues,

    pub notice: Option<Notice>,
    /// The room's name, if someone chose it.
    pub room: String,
    pub you: Who,
    /// X, then O.
    pub seats: [Seat; 2],
    pub tally: Tally,
    pub clock: Clock,
    pub headline: Headline,
    pub grid: Grid,
    /// The answer to a tap, for a moment.
    pub toast: String,
    pub bench: Bench,
    pub actions: Vec<Action>,
    pub offers: Offers,
    /// This browser has yet to meet the game on the board.
    pub is_new_game: bool,
    /// The match or the clock, or in a solo game the opponent.
    pub setup: String,

    pub sheet: Option<Sheet>,
    /// What is happening behind that sheet or the study, if it matters.
    pub missed: String,
    pub dialog: Dialog,
    pub invite: Invite,
    pub handout: Handout,
    pub naming: Naming,
    pub people: People,
    pub can_choose_game: bool,
    pub can_change_rules: bool,
    /// The chosen game has fair openings.
    pub has_book: bool,
    pub hardest_level: String,
    pub hides_reactions: bool,
    /// On the first page, another room in which it is this player's move.
    pub waiting: Option<RecentRow>,
    /// Your games has something in it.
    pub has_games: bool,
    /// The study has the screen.
    pub is_studying: bool,
    /// How the last Back up or Restore went.
    pub backup: String,
    pub footer: String,
    /// What there is to say of the join code that was typed.
    pub code_news: String,
    /// Left empty here, for [`group::screen_of`](super::group::screen_of) to fill.
    pub group: InGroup,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InGroup {
    /// `lobby`, `playing`, `paused`, `playoff` or `over`.
    pub round: &'static str,
    pub is_host: bool,
    /// Why this player's name may not be the one that others see.
    pub name_hint: String,
}

impl Screen {
    /// Whether Review is one tap away: under the board, or in the open menu.
    pub fn shows_review(&self) -> bool {
        let is_in_menu = self.sheet == Some(Sheet::Menu) && self.offers.has(&Intent::Review);
        is_in_menu || self.has_review_under_board()
    }

    pub fn has_review_under_board(&self) -> bool {
        self.actions.iter().any(|it| it.intent == Intent::Review)
    }

    pub fn of(model: &Model) -> Screen {
        let (view, table, phase) = (model.view(), &model.table(), model.phase());
        let (headline, dialog) = (Headline::of(model, table), Dialog::of(model));
        let notice = notices::first(model);
        let is_first_page = phase == Phase::Invite && model.invitation.is_own;
        let advice = match model.hint {
            Hint::Given(cell) if phase == Phase::Solo => Some((cell, table.board.turn())),
            _ => None,
        };
        Screen {
            language: model.language.clone(),
            phase,
            seat: table.seat,
            is_owner: view.is_owner,
            route: model.room.route,
            connection: connection(model),
            is_outside: model.is_outside(),
            bookmark: model.bookmark(),
            cues: Cues::of(model, table),
            room: model.invitation.title.clone(),
            you: model.you(),
            seats: Mark::BOTH.map(|mark| Seat::of(table, mark, model.is_shared_screen())),
            tally: Tally::of(
                table,
                phase == Phase::Game && model.room.results != Coverage::Whole,
            ),
            clock: Clock::of(table),
            grid: Grid::of(table, model.aim, model.refusal.map(|it| it.0)).advising(advice),
            toast: toast(model).text(),
            bench: match phase {
                Phase::Game => Bench::of(view, table),
                _ => Bench::default(),
            },
            actions: actions::of(model, table),
            offers: Offers::of(model, table),
            is_new_game: choice::lesson(model, table).is_some(),
            setup: setup(model),
            sheet: model.sheet.filter(|_| dialog.question.is_empty()),
            missed: match phase {
                _ if model.is_studying() && !dialog.question.is_empty() => dialog.question.clone(),
                _ if !model.is_missing_out() => String::new(),
                // The headline is then not about this player's game.
                _ if phase == Phase::Solo || table.seat.is_none() => headline.note.clone(),
                _ => asking::note(view).unwrap_or_else(|| headline.title.clone()),
            },
            invite: Invite::of(
                &model.invitation,
                model.link(Payload::Invitation).unwrap_or_default(),
                model.copied,
            ),
            handout: (model.handout.as_ref().map(|it| Handout::of(view, it))).unwrap_or_default(),
            naming: Naming::of(model, table),
            people: People::of(model, notice.as_ref()),
            can_choose_game: choice::can_choose(model),
            can_change_rules: view.can.change_settings,
            has_book: !model.kind().rules().fair_openings().is_empty(),
            hardest_level: level_name(model.kind(), Level::Hard).into(),
            hides_reactions: model.hides_reactions,
            waiting: (model.recent.iter())
                .find(|it| is_first_page && it.is_your_move == Some(true))
                .map(RecentRow::of),
            has_games: !model.recent.is_empty() || model.solos.are_used(),
            is_studying: model.is_studying(),
            backup: model.backup.map(|it| it.text()).unwrap_or_default(),
            footer: footer(model.room.route).into(),
            code_news: model.code_news.clone(),
            group: InGroup::default(),
            notice,
            headline,
            dialog,
        }
    }
}

fn toast(model: &Model) -> Phrase {
    match (model.refusal.map(|it| it.1).or(model.whisper), model.copied) {
        _ if model.shared.is_some() => Phrase(""),
        (Some(why), _) => why,
        _ if model.studying == Studying::Loading => download::COMING,
        _ if model.is_notifying_refused => {
            Phrase("Notifications are blocked for this site, in your browser's settings.")
        }
        (_, Some(true)) => Phrase("Copied! Paste it into a chat."),
        _ => Phrase(""),
    }
}

fn setup(model: &Model) -> String {
    match model.solo().map(|solo| solo.computer()) {
        Some(Some(level)) => fill(Phrase("Level: {0}"), &[&level_name(model.kind(), level)]),
        Some(None) => Phrase("Two players").text(),
        None => house_rules::summary(model.view().settings),
    }
}

fn connection(model: &Model) -> &'static str {
    match model.view().connection {
        _ if model.bad_link.is_some() || model.shared.is_some() => "none",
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
