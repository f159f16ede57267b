//! Storage 2, of release 2. Frozen.
//!
//! A player's value is base64 of the byte 2, a [`Player`], a [`Score`] and, once they have joined,
//! a [`Room`]. A piece of their results is base64 of the byte 2 and any number of [`Filing`]s.

use serde::{Deserialize, Serialize};

pub use super::storage1::{
    Cell, GameId, GameResult, Mark, Place, Player, PlayerId, Reason, Score, TurnLimit,
};

pub type Key = [u8; 32];
pub type Signature = [[u8; 32]; 2];

pub struct Saved {
    pub player: Player,
    pub score: Score,
    pub room: Option<Room>,
}

#[derive(Serialize, Deserialize)]
pub struct Room {
    pub version: Version,
    pub state: State,
    pub clocks: Countdowns,
    pub memory: Memory,
    pub hall: Option<SavedHall>,
}

#[derive(Serialize, Deserialize)]
pub enum Filing {
    Added(Record),
    Withdrawn(Record),
}

#[derive(Serialize, Deserialize)]
pub struct Version {
    pub epoch: u32,
    pub seq: u32,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub roster: Roster,
    pub table: Table,
}

#[derive(Serialize, Deserialize)]
pub struct Roster {
    pub owner: PlayerId,
    pub members: Vec<Member>,
    pub settings: Settings,
    pub tickets: u32,
    pub ledger: Ledger,
    pub is_server_lost: bool,
    pub events: Vec<Event>,
    pub is_tournament: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub key: Option<Key>,
    pub name: String,
    pub place: Place,
    pub away: Option<Away>,
    pub readiness: Readiness,
    pub has_moved: bool,
    pub granted: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Away {
    pub order: u32,
    pub said_goodbye: bool,
    pub is_witnessed: bool,
    pub has_lapsed: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Readiness {
    Ready,
    Solo,
    Undecided,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Settings {
    pub winner_stays: bool,
    pub turn_limit: TurnLimit,
    pub kind: Kind,
}

/// A new game goes at the end, where it changes nothing that is stored.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Kind {
    Classic,
    Ultimate,
    Five,
    Vanishing,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub finished: u32,
    pub last: Option<GameId>,
    pub scores: Vec<(PlayerId, Score)>,
    pub forgotten: Score,
}

#[derive(Serialize, Deserialize)]
pub struct Event {
    pub id: u32,
    pub news: News,
}

#[derive(Serialize, Deserialize)]
pub enum News {
    Reset(Named),
    PutBack(Named),
    Left(Named),
    StayedAway(Named),
    NeverMoved(Named),
    StoodUp(Named),
    Rotated(Named),
    Rematch(Named),
    Dropped { x: Named, o: Named },
    Resumed { x: Named, o: Named },
    Result(GameResult),
    Corrected(GameResult),
    Unscored { x: Named, o: Named },
    Chose(Named, Kind),
    Link(LinkFault),
}

#[derive(Serialize, Deserialize)]
pub struct Named {
    pub id: PlayerId,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub enum LinkFault {
    Damaged,
    Stale,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Table {
    pub game: Option<Record>,
    pub round: u32,
    pub grace_used: bool,
    pub last: Option<GameResult>,
    pub undo: Option<Undo>,
    pub is_put_back: bool,
    pub attestation: Vec<Attestation>,
}

/// Its signatures are over these [`Terms`]. A format with other terms needs another kind of record.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub terms: Terms,
    pub moves: Vec<Cell>,
    pub signatures: Option<[Option<Signature>; 2]>,
    pub forfeit: Option<Forfeit>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    pub id: GameId,
    pub number: u32,
    pub kind: Kind,
    pub players: [Key; 2],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Forfeit {
    pub loser: Mark,
    pub reason: Reason,
    pub admission: Option<Signature>,
}

#[derive(Serialize, Deserialize)]
pub struct Undo {
    pub game: Record,
    pub by: PlayerId,
}

#[derive(Serialize, Deserialize)]
pub struct Attestation {
    pub game: GameId,
    pub began_here: bool,
    pub blameless: [bool; 2],
    pub moved: [bool; 2],
}

#[derive(Default, Serialize, Deserialize)]
pub struct Countdowns {
    pub turn_left: u64,
    pub over_for: u64,
    pub away_for: [u64; 2],
}

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    pub own_game: Option<Offer>,
    pub ledger: Ledger,
    pub seen: Vec<PlayerId>,
    pub break_ms: u64,
    pub is_move_unseen: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub game: Record,
    pub round: u32,
    pub names: [String; 2],
    pub settings: Settings,
}

#[derive(Serialize, Deserialize)]
pub struct SavedHall {
    pub hall: Hall,
    pub approvals: Vec<Approval>,
}

#[derive(Serialize, Deserialize)]
pub struct Hall {
    pub whole_from: Option<PlayerId>,
    pub charter: Option<SignedCharter>,
    pub elapsed: u64,
    pub finished: Option<u32>,
    pub entrants: Vec<Entrant>,
    pub gone: Vec<PlayerId>,
    pub waiting: Vec<(PlayerId, bool)>,
    pub tables: Vec<Match>,
}

#[derive(Serialize, Deserialize)]
pub struct SignedCharter {
    pub charter: Charter,
    pub host: Key,
    pub signature: Signature,
}

#[derive(Serialize, Deserialize)]
pub struct Charter {
    pub serial: u32,
    pub format: Format,
    pub round: Option<Round>,
    pub host_plays: bool,
    pub trusts_names: bool,
    pub locked_to: Option<Vec<PlayerId>>,
    pub removed: Vec<PlayerId>,
}

#[derive(Serialize, Deserialize)]
pub struct Format {
    pub kind: Kind,
    pub turn_limit: TurnLimit,
    pub length: Length,
}

#[derive(Serialize, Deserialize)]
pub enum Length {
    Minutes5,
    Minutes10,
    Minutes20,
}

#[derive(Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    pub format: Format,
    pub is_cut_short: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Entrant {
    pub id: PlayerId,
    pub name: Option<String>,
    pub approval: Option<Signature>,
    pub is_away: bool,
    pub is_paused: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Match {
    pub game: Record,
    pub away: [Option<Away>; 2],
    pub clocks: Countdowns,
    pub grace_used: bool,
    pub is_server_lost: bool,
    pub attestation: Option<Attestation>,
    pub is_closed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Approval {
    pub id: PlayerId,
    pub name: String,
    pub signature: Signature,
}
