//! Everything that the page knows, and what follows from it.

use noughts_core::identity::{JoinCode, LinkError, PlayerId};
use noughts_core::results::GameId;
use noughts_core::room::{Connection, Person, Stage, View};
use noughts_core::session::Snapshot;
use noughts_core::storage::rooms::Recent;
use noughts_core::table::{FirstMove, Settings};
use noughts_games::rules::{Board, Cell, Kind, Mark};

use super::backup::BackupNews;
use super::intent::{GroupIntent, Intent, Shown, Topic};
use super::invitation::Invitation;
use super::payload::Payload;
use super::phrase::Phrase;
use super::picture::Picture;
use super::sheet::Sheet;
use super::solo::Solo;
use super::solos::Solos;
use super::table::Table;
use super::who::Who;

#[derive(Default)]
pub struct Model {
    pub(super) room: Snapshot,
    pub(super) invitation: Invitation,
    /// Why the address names no room.
    pub(super) bad_link: Option<LinkError>,
    /// This player as last seen in a room, for a solo game outside one.
    pub(super) you: Option<Who>,
    /// Who last sat on the left of the screen, and on the right.
    pub(super) sides: [Option<PlayerId>; 2],
    /// Whoever has just sat down, until the first move.
    pub(super) newcomer: Option<PlayerId>,
    /// Someone else has been here since this page came.
    pub(super) has_had_company: bool,
    /// And in a seat.
    pub(super) has_had_opponent: bool,
    /// An open one is shown in place of the room's game. The page stays in the room.
    pub(super) solos: Solos,
    pub(super) question: Option<Question>,
    pub(super) sheet: Option<Sheet>,
    /// The room's game has, since that was opened.
    pub(super) has_moved_on: bool,
    /// The link has been shared, copied or shown.
    pub(super) has_invited: bool,
    /// The last cell tapped and why it was not played, for a moment.
    pub(super) refusal: Option<(Cell, Phrase)>,
    /// The cell that has been touched once, until the game moves on.
    pub(super) aim: Option<Cell>,
    /// The computer was asked for a move, and gave none.
    pub(super) is_computer_stuck: bool,
    pub(super) hint: Hint,
    /// The answer to a tap that was not on a cell, for a moment.
    pub(super) whisper: Option<Phrase>,
    /// The games that need no more explaining in this browser.
    pub(super) met: Vec<Kind>,
    /// A game chosen before there was a room to ask.
    pub(super) wish: Option<Kind>,
    /// The code of the language that phrases come out in.
    pub language: String,
    /// The length of the name being typed.
    pub(super) draft: u32,
    /// Whether the link reached the clipboard, for a moment after trying.
    pub(super) copied: Option<bool>,
    pub muted: bool,
    pub hides_reactions: bool,
    /// Whether the player wants notifications, in a browser that has them.
    pub(super) notifies: Option<bool>,
    /// The browser has just refused them.
    pub(super) is_notifying_refused: bool,
    /// They have been asked for their name, in this browser.
    pub(super) is_introduced: bool,
    /// What they had just sent, while they are being asked.
    pub(super) introducing: Option<Payload>,
    /// What the room was last told by [`Command::Hesitate`](noughts_core::session::Command).
    pub(super) is_hesitating: bool,
    /// The link on show, beside the room's own.
    pub(super) handout: Option<(Payload, String)>,
    /// As they were when this room was entered.
    pub recent: Vec<Recent>,
    pub(super) studying: Studying,
    /// The game that the address has in place of a room.
    pub(super) shared: Option<Vec<u8>>,
    /// This page came from the service worker, and the server has another.
    pub is_outdated: bool,
    /// The notices that have been read.
    pub(super) dismissed: Vec<Topic>,
    /// How the last Back up or Restore went.
    pub backup: Option<BackupNews>,
    /// Whose invitation to a group has been turned down.
    pub(super) declined: Option<PlayerId>,
    /// The join code that is being tried, and what there is to say of the last that was typed.
    pub(super) code: Option<JoinCode>,
    pub(super) code_news: String,
    /// The last player to have come into a group on this page.
    pub(super) welcomed: Option<PlayerId>,
    /// The room has yet to be told that they have answered.
    pub(super) is_welcoming: bool,
    /// The open sheet is asking them for a name.
    pub(super) is_asked_name: bool,
    pub(super) desk: Desk,
}

/// What a group's page has open.
#[derive(Default)]
pub struct Desk {
    pub shows_names: bool,
    /// With the number of the latest round when it was chosen, since a new one takes over.
    pub shown: (u32, Shown),
    /// Whom [`Sheet::Pupil`] is about.
    pub edited: Option<PlayerId>,
    /// It waits for the host to confirm it.
    pub asked: Option<GroupIntent>,
}

/// What waits for the player to confirm it, and the game that it is about.
#[derive(Clone, PartialEq)]
pub enum Question {
    Reset(GameId),
    Resign(GameId),
    /// Of a game under way, to do this.
    WalkOut(GameId, Intent),
    ResetSolo,
    EndRound,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hint {
    #[default]
    Unasked,
    Asked,
    Given(Cell),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Studying {
    #[default]
    No,
    Loading,
    /// It would take this many steps back to leave.
    Open(u8),
}

/// What the page is mainly for at the moment, which decides its layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    Invite,
    Game,
    Solo,
    /// In a group, with no game of one's own.
    Group,
    /// There is no room to show: the link is bad, or the player is not in it.
    #[default]
    Outside,
    /// These three are the study's.
    Games,
    Review,
    Puzzle,
}

impl Phase {
    pub fn has_seats(self) -> bool {
        matches!(self, Phase::Game | Phase::Solo)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Phase::Invite => "invite",
            Phase::Game => "game",
            Phase::Solo => "solo",
            Phase::Group => "group",
            Phase::Outside => "outside",
            Phase::Games => "games",
            Phase::Review => "review",
            Phase::Puzzle => "puzzle",
        }
    }
}

impl Model {
    pub(super) fn view(&self) -> &View {
        &self.room.view
    }

    pub(super) fn solo(&self) -> Option<&Solo> {
        self.solos.current()
    }

    pub fn is_studying(&self) -> bool {
        matches!(self.studying, Studying::Open(_))
    }

    pub(super) fn is_in(&self, room: &str) -> bool {
        self.invitation.room == room
    }

    pub(super) fn is_shared_screen(&self) -> bool {
        self.solo().is_some_and(|solo| solo.computer().is_none())
    }

    /// This player has a seat in the room, at a game that is under way.
    pub(super) fn is_mid_game(&self) -> bool {
        let view = self.view();
        view.seat.is_some() && view.has_begun && matches!(view.stage, Stage::Turn(_))
    }

    /// The first page, before its player has asked anyone to play.
    pub(super) fn is_choosing(&self) -> bool {
        let is_reachable =
            self.view().connection != Connection::Offline && self.room.refusal.is_none();
        self.phase() == Phase::Invite
            && self.invitation.is_own
            && is_reachable
            && !(self.has_invited || self.has_had_company)
    }

    pub(super) fn table(&self) -> Table {
        let solo = self.solos.table(&self.you());
        solo.unwrap_or_else(|| Table {
            hint: self.first_move(),
            ..match self.is_outside() || self.view().people.is_empty() {
                true => Table {
                    board: Board::new(self.kind()),
                    ..Table::of_room(&View::default(), Mark::X)
                },
                false => Table::of_room(self.view(), self.left()),
            }
        })
    }

    /// What this player has tapped while waiting for an opponent.
    pub(super) fn first_move(&self) -> Option<Cell> {
        let (view, kind) = (self.view(), self.kind());
        let fits = |it: &FirstMove| {
            it.board(Settings {
                kind,
                ..view.settings
            })
            .is_some()
        };
        let first_move = view
            .first_move
            .filter(|_| view.stage == Stage::Waiting && !self.is_outside());
        first_move.filter(fits).map(|it| it.cell)
    }

    /// The game that is chosen, which may not be on the board yet.
    pub(super) fn kind(&self) -> Kind {
        let view = self.view();
        let own = self.solo().map(Solo::kind).or(self.wish);
        own.unwrap_or(view.settings.kind)
    }

    pub(super) fn you(&self) -> Who {
        let mut you = (self.you.clone()).unwrap_or_else(|| {
            Who::called(&Phrase("You").text(), Picture::Person(Default::default()))
        });
        you.is_you = true;
        you
    }

    /// The mark on the left: this player's, or else the one that keeps people where they were.
    pub(super) fn left(&self) -> Mark {
        let view = self.view();
        let sat = |mark, side: usize| {
            let player = view.player(mark);
            player.is_some_and(|player| Some(player.id) == self.sides[side])
        };
        let is_swapped = sat(Mark::O, 0) || sat(Mark::X, 1);
        view.seat.unwrap_or(Mark::BOTH[usize::from(is_swapped)])
    }

    /// This player followed a link, and has found nobody at the other end.
    pub(super) fn is_stood_up(&self) -> bool {
        !self.invitation.is_own && !self.has_had_company
    }

    pub(super) fn is_outside(&self) -> bool {
        use Connection::{Displaced, Full, Left};
        self.bad_link.is_some()
            || self.shared.is_some()
            || self.room.arriving.is_some()
            || matches!(self.view().connection, Full | Displaced | Left)
    }

    pub(super) fn phase(&self) -> Phase {
        // Whoever follows a link probably has a game waiting, so no invitation flashes by.
        let arriving = self.view().connection == Connection::Joining
            && !self.invitation.is_new
            && self.room.refusal.is_none();
        match self.view().stage {
            _ if self.solo().is_some() => Phase::Solo,
            _ if self.is_outside() => Phase::Outside,
            Stage::Waiting if !arriving => Phase::Invite,
            _ => Phase::Game,
        }
    }

    /// The person in the room who is at an unfinished game with this player.
    pub(super) fn opponent(&self) -> Option<&Person> {
        let view = self.view();
        let opponent = view.player(view.seat?.other())?;
        (view.connection == Connection::Live
            && !opponent.is_away
            && matches!(view.stage, Stage::Turn(_)))
        .then_some(opponent)
    }
}
