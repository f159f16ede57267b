//! Everything that a room agrees on. Only the owner writes it.

use noughts_authority::timing::{Millis, SECOND};
use noughts_games::rules::{Board, Kind, Mark};
use serde::{Deserialize, Serialize};

use super::news::{Event, NEWS_KEPT, Named};
use crate::identity::{Key, Name, PlayerId, Signature};
use crate::results::{GameId, GameResult, Ledger, Reason, Record, Signer};

pub const MAX_MEMBERS: usize = 32;

/// How many games the owner answers for, the latest included.
pub const ATTESTATION_KEPT: usize = 8;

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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// `None` until two have sat down together. It stays on show if one of them goes.
    pub game: Option<Record>,
    /// Grows each time that a game is put on the table, and wraps round.
    pub round: u32,
    /// The player to move has had this turn's extra time for coming back.
    pub grace_used: bool,
    pub last: Option<GameResult>,
    pub undo: Option<Undo>,
    /// This game has been put back, and cannot be cleared again.
    pub is_put_back: bool,
    pub attestation: Vec<Attestation>,
    /// X's and O's, for this game and this owner.
    pub warrants: [Option<Warrant>; 2],
    pub pauses: [Pause; 2],
}

/// See [`Ruling::warrant`](crate::results::Ruling::warrant). Only the owner has a use for the
/// signature, so followers are told only that there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warrant(#[serde(skip)] pub Option<Signature>);

/// Once a game, a player's clock and seat wait while they move to another device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pause {
    #[default]
    Unused,
    On,
    Used,
}

/// A game that was cleared after both had moved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undo {
    pub game: Record,
    pub by: PlayerId,
}

/// What the owner has seen of one game since it was last away itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attestation {
    pub game: GameId,
    /// So its id is this owner's own. Any other could have been copied from another game.
    pub began_here: bool,
    /// Whether X and O were present and in time, so that nobody can truly say that they forfeited.
    pub blameless: [bool; 2],
    /// Who has moved since both were last here. Once both have, any earlier forfeit is void.
    pub moved: [bool; 2],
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub winner_stays: bool,
    pub turn_limit: TurnLimit,
    /// Of the next game.
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TurnLimit {
    Seconds10,
    #[default]
    Seconds30,
    Seconds60,
    None,
}

impl TurnLimit {
    pub const ALL: [TurnLimit; 4] = [
        TurnLimit::Seconds10,
        TurnLimit::Seconds30,
        TurnLimit::Seconds60,
        TurnLimit::None,
    ];

    pub fn seconds(self) -> Option<u32> {
        match self {
            TurnLimit::Seconds10 => Some(10),
            TurnLimit::Seconds30 => Some(30),
            TurnLimit::Seconds60 => Some(60),
            TurnLimit::None => None,
        }
    }

    pub fn millis(self) -> Millis {
        Millis::from(self.seconds().unwrap_or(0)) * SECOND
    }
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
        }
    }

    pub fn mark(&self) -> Option<Mark> {
        match self.place {
            Place::Seated { mark, .. } => Some(mark),
            _ => None,
        }
    }
}

impl Table {
    pub fn id(&self) -> GameId {
        self.game
            .as_ref()
            .map(|game| game.terms.id)
            .unwrap_or_default()
    }

    pub fn board(&self) -> Option<&Board> {
        self.game.as_ref().map(|it| &it.board)
    }

    pub fn ply(&self) -> u8 {
        self.board().map_or(0, |board| board.ply())
    }

    pub fn turn(&self) -> Mark {
        Mark::of_ply(self.ply().into())
    }

    pub fn kind(&self) -> Option<Kind> {
        self.board().map(Board::kind)
    }

    pub fn ending(&self) -> Option<(Option<Mark>, Reason)> {
        self.game.as_ref()?.ending()
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Someone has moved, and the game is not over.
    pub fn is_under_way(&self) -> bool {
        self.ply() > 0 && !self.is_over()
    }

    pub fn has_moved(&self, mark: Mark) -> bool {
        self.game.as_ref().is_some_and(|game| game.has_moved(mark))
    }

    pub fn is_unsigned(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_signed())
    }

    /// Only Classic is ever played unsigned. Any other game waits until both keys are known.
    pub fn awaits_key(&self) -> bool {
        self.is_unsigned() && self.kind() != Some(Kind::Classic)
    }

    pub fn is_paused_for(&self, mark: Mark) -> bool {
        self.pauses[mark as usize] == Pause::On && !self.is_over()
    }

    /// The game with a forfeit, if the `owner` is in a position to declare one.
    pub fn forfeited(&self, owner: &Signer, loser: Mark, reason: Reason) -> Option<Record> {
        let warrant = self.warrants[loser.other() as usize].and_then(|it| it.0);
        let game = self.game.as_ref().filter(|it| !it.is_over())?;
        game.declared(owner, loser, reason, warrant)
    }

    /// Whether the owner saw the player whom this record says forfeited, present and in time.
    pub fn contradicts(&self, record: &Record) -> bool {
        let Some(loser) = record.accused() else {
            return false;
        };
        let is_at_table = self
            .game
            .as_ref()
            .is_some_and(|it| it.terms == record.terms);
        let applies =
            |it: &&Attestation| it.game == record.terms.id && (it.began_here || is_at_table);
        self.attestation
            .iter()
            .filter(applies)
            .any(|it| it.blameless[loser as usize])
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

    /// Those in the queue who are present and willing, with their tickets.
    fn waiting(&self) -> impl Iterator<Item = (u32, PlayerId)> {
        let present = self.roster.members.iter().filter(|it| it.away.is_none());
        let willing = present.filter(|it| it.readiness != Readiness::Undecided);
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
