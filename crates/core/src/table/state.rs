//! Everything that a room agrees on. Only the owner writes it.

use noughts_games::rules::Mark;
use serde::{Deserialize, Serialize};

use super::news::{Event, NEWS_KEPT, Named};
use super::play::{ATTESTATION_KEPT, Pace, Table};
use super::settings::{FirstMove, Settings};
use crate::identity::{Key, Name, PlayerId};
use crate::results::{Claim, GameResult, Ledger, Record};

pub const MAX_MEMBERS: usize = 32;

/// Each part is sent whole when it changes, and not otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub roster: Roster,
    pub table: Table,
}

/// The people, and the rules that they play by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub owner: PlayerId,
    /// In join order.
    pub members: Vec<Member>,
    pub settings: Settings,
    /// The last ticket handed out for a seat or a place in the queue.
    pub tickets: u32,
    pub ledger: Ledger,
    /// The owner cannot reach the server, so neither may those who are away.
    pub is_server_lost: bool,
    pub events: Vec<Event>,
    /// This is one table of a group, so there is always a next game waiting for its players.
    pub is_tournament: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    /// `None` for someone who has not been here since before games were signed.
    pub key: Option<Key>,
    pub name: Name,
    pub place: Place,
    pub away: Option<Away>,
    pub readiness: Readiness,
    /// In this room, ever.
    pub has_moved: bool,
    /// The counter of their last granted request.
    pub granted: u32,
    /// Their next game as X is dealt with it.
    pub first_move: Option<FirstMove>,
    /// They say that they have played here, and wait for someone to vouch for that.
    pub claim: Option<Box<Claim>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Readiness {
    #[default]
    Ready,
    /// Their page is showing a game of its own.
    Solo,
    /// They have yet to say whether they want the next free seat.
    Undecided,
}

/// Each member has exactly one place, so nobody can be seated or queued twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// The lower ticket has sat longer.
    Seated {
        mark: Mark,
        ticket: u32,
    },
    /// The lowest ticket is next.
    Queued {
        ticket: u32,
    },
    Watching,
    /// Tapped Leave.
    Left,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Away {
    /// The lowest has been away longest.
    pub order: u32,
    /// Their page said that it was closing, so their seat is held for less long.
    pub said_goodbye: bool,
    /// The owner saw them go, and has been here since. Otherwise they cannot forfeit.
    pub is_witnessed: bool,
    /// Their seat is no longer held, and the server was there for them to come back by.
    pub has_lapsed: bool,
}

impl Member {
    /// Someone who only watches, so far.
    pub fn new(id: PlayerId, key: Option<Key>, name: Name) -> Member {
        Member {
            id,
            key,
            name,
            place: Place::Watching,
            away: None,
            readiness: Readiness::Ready,
            has_moved: false,
            granted: 0,
            first_move: None,
            claim: None,
        }
    }

    pub fn mark(&self) -> Option<Mark> {
        match self.place {
            Place::Seated { mark, .. } => Some(mark),
            _ => None,
        }
    }
}

impl State {
    /// A new room, in which its founder waits as X if they `want_to_play`.
    pub fn founded_by(key: Key, name: Name, want_to_play: bool) -> State {
        let (id, mark, ticket) = (key.id(), Mark::X, 1);
        let founder = Member {
            place: if want_to_play {
                Place::Seated { mark, ticket }
            } else {
                Place::Watching
            },
            ..Member::new(id, Some(key), name)
        };
        let roster = Roster {
            owner: id,
            members: vec![founder],
            settings: Settings::default(),
            tickets: ticket,
            ledger: Ledger::default(),
            is_server_lost: false,
            events: Vec::new(),
            is_tournament: false,
        };
        let table = Table::default();
        State { roster, table }
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.roster.members.iter().find(|member| member.id == id)
    }

    pub fn player(&self, mark: Mark) -> Option<&Member> {
        self.roster.members.iter().find(|m| m.mark() == Some(mark))
    }

    pub fn is_present(&self, id: PlayerId) -> bool {
        self.member(id).is_some_and(|member| member.away.is_none())
    }

    /// Someone whom the room has forgotten gets a name made from their key.
    pub fn named(&self, id: PlayerId) -> Named {
        let name = self.member(id).map(|member| member.name.clone());
        let name = name.unwrap_or_else(|| Name::of(id));
        Named { id, name }
    }

    pub fn players_of(&self, game: &Record) -> [Named; 2] {
        Mark::BOTH.map(|mark| self.named(game.terms.player(mark)))
    }

    pub fn result_of(&self, game: &Record) -> Option<GameResult> {
        let (winner, reason) = game.ending()?;
        let [x, o] = self.players_of(game).map(|player| player.name);
        Some(GameResult {
            game: game.terms.id,
            x,
            o,
            winner,
            reason,
        })
    }

    pub fn has_absent_player(&self) -> bool {
        (self.roster.members.iter()).any(|it| it.mark().is_some() && it.away.is_some())
    }

    pub fn is_paired(&self) -> bool {
        Mark::BOTH.iter().all(|&mark| self.player(mark).is_some())
    }

    /// The first in the queue who is present and willing.
    pub fn next_up(&self) -> Option<PlayerId> {
        self.waiting().min().map(|(_, id)| id)
    }

    /// Both players of a game under way are away, and the one person who waits could not start
    /// another. So it keeps the table.
    pub fn is_left_standing(&self) -> bool {
        let is_away = |&mark| self.player(mark).is_some_and(|it| it.away.is_some());
        self.table.is_under_way() && Mark::BOTH.iter().all(is_away) && self.waiting().count() == 1
    }

    /// Whether the game waits for this player however long they are away, as it does if it has no
    /// clock or is played by link. It gives way only to two others, when both its players have gone.
    pub fn waits_for(&self, player: &Member) -> bool {
        let is_untimed = self.roster.settings.turn_limit.seconds().is_none();
        let (pace, has_played) = (self.table.pace, self.table.has_begun() && player.has_moved);
        let is_leisurely =
            pace.is_by_post() || ((is_untimed || pace == Pace::AfterLink) && has_played);
        let is_away = |&mark| self.player(mark).is_some_and(|it| it.away.is_some());
        let is_needed = Mark::BOTH.iter().all(is_away) && self.waiting().count() > 1;
        is_leisurely
            && self.is_paired()
            && !(self.table.is_over() || self.roster.is_tournament || is_needed)
    }

    /// Those in the queue who are present and willing, with their tickets.
    fn waiting(&self) -> impl Iterator<Item = (u32, PlayerId)> {
        let present = self.roster.members.iter().filter(|it| it.away.is_none());
        let willing =
            present.filter(|it| it.readiness != Readiness::Undecided && it.claim.is_none());
        willing.filter_map(|member| match member.place {
            Place::Queued { ticket } => Some((ticket, member.id)),
            _ => None,
        })
    }

    /// Winner stays is on and someone is waiting for a seat, or this is a tournament.
    pub fn is_rotating(&self) -> bool {
        self.roster.is_tournament || (self.roster.settings.winner_stays && self.next_up().is_some())
    }

    /// Checks what the types alone cannot. Call it on any state from a peer or from storage.
    pub fn is_valid(&self) -> bool {
        let members = &self.roster.members;
        let clash =
            |a: &Member, b: &Member| a.id == b.id || (a.mark().is_some() && a.mark() == b.mark());
        let seated = Mark::BOTH.map(|mark| self.player(mark).map(|member| member.id));
        let players = self.table.game.as_ref();
        let players = players.map(|game| Mark::BOTH.map(|mark| Some(game.terms.player(mark))));
        members.len() <= MAX_MEMBERS
            && (0..members.len()).all(|n| !members[..n].iter().any(|it| clash(it, &members[n])))
            && (members.iter()).all(|it| it.key.is_none_or(|key| key.id() == it.id))
            && self.roster.ledger.scores.len() <= Ledger::MOST_SCORES
            && self.roster.events.len() <= NEWS_KEPT
            && self.table.attestation.len() <= ATTESTATION_KEPT
            && self.member(self.roster.owner).is_some()
            && !(self.table.awaits_key() && self.table.ply() > 0)
            && match self.is_paired() {
                true => players == Some(seated),
                false => !self.table.is_under_way(),
            }
    }
}
