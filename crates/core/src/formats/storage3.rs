//! Storage 3, and the values in backup 1. Frozen once released.
//!
//! A value is base64 of the byte 3, an [`Item`] and a checksum.

use serde::{Deserialize, Serialize};

pub use super::storage2::{
    Approval, Attestation, Away, Cell, Entrant, GameId, Key, Kind, Ledger, Length, Mark, Named,
    Place, PlayerId, Readiness, Score, Signature, Version,
};

#[derive(Serialize, Deserialize)]
pub enum Item {
    Player(Box<Saved>),
    Game(Box<Filed>),
    SoloTable(SoloGame),
    SoloGame(SoloGame),
    Setting { name: String, value: String },
    Unread(Unread),
    Vouch { room: String, vouch: Box<Vouch> },
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub player: Player,
    pub room: String,
    pub score: Score,
    pub memory: Memory,
    pub last_seen: Option<SavedRoom>,
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub secret: [u8; 32],
    pub id: PlayerId,
    pub session: u64,
    pub revision: u64,
    pub saved_at: u64,
    pub in_use: bool,
    pub has_played: bool,
    pub has_had_company: bool,
    pub is_elsewhere: bool,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub own_game: Option<Offer>,
    pub interrupted: Vec<Terms>,
    pub ledger: Ledger,
    pub is_carried_over: bool,
    pub seen: Vec<PlayerId>,
    pub break_ms: u64,
    pub is_move_unseen: bool,
    pub first_move: Option<FirstMove>,
    pub first_moves: Vec<FirstMove>,
    pub vouch: Option<Vouch>,
    pub told: Option<Tally>,
    pub group: Option<PlayerId>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedRoom {
    pub version: Version,
    pub state: State,
    pub clocks: Countdowns,
    pub hall: Option<SavedHall>,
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
    pub first_move: Option<FirstMove>,
    pub claim: Option<Box<Claim>>,
}

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub winner_stays: bool,
    pub turn_limit: TurnLimit,
    pub kind: Kind,
    pub first_to: u8,
    pub fair_openings: bool,
}

#[derive(Serialize, Deserialize)]
pub enum TurnLimit {
    Seconds10,
    Seconds30,
    Seconds60,
    None,
    Minutes3,
    Minutes10,
}

#[derive(Serialize, Deserialize)]
pub struct FirstMove {
    pub kind: Kind,
    pub cell: Cell,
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
    ChoseMatch(Named, u8),
    Declined(Named, Motion),
    TookBack(Named),
    Vouched(Named),
    Doubted(Named),
    Taken(Named),
    AlsoAnswered(Named),
}

#[derive(Serialize, Deserialize)]
pub enum LinkFault {
    Damaged,
    Stale,
    Late,
}

#[derive(Serialize, Deserialize)]
pub struct GameResult {
    pub game: GameId,
    pub x: String,
    pub o: String,
    pub winner: Option<Mark>,
    pub reason: Reason,
}

#[derive(Serialize, Deserialize)]
pub enum Reason {
    Line,
    Time,
    Resigned,
    Left,
    Called,
    Agreed,
}

#[derive(Serialize, Deserialize)]
pub struct Countdowns {
    pub turn_left: u64,
    pub other_left: u64,
    pub over_for: u64,
    pub away_for: [u64; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Table {
    pub game: Option<Record>,
    pub round: u32,
    pub grace_used: bool,
    pub last: Option<GameResult>,
    pub undo: Option<Undo>,
    pub is_put_back: bool,
    pub attestation: Vec<Attestation>,
    pub pace: Pace,
    pub talks: Talks,
}

#[derive(Serialize, Deserialize)]
pub enum Pace {
    Live,
    AfterLink,
    Invited,
    ByLink,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Talks {
    pub open: Option<Box<Proposal>>,
    pub made_at: [Option<u8>; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Proposal {
    pub motion: Motion,
    pub by: Mark,
    pub ply: u8,
    pub signature: Signature,
}

#[derive(Serialize, Deserialize)]
pub enum Motion {
    Draw,
    TakeBack,
}

#[derive(Serialize, Deserialize)]
pub struct Undo {
    pub game: Record,
    pub by: PlayerId,
    pub settings: Settings,
    pub left: [u64; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub game: Record,
    pub round: u32,
    pub names: [String; 2],
    pub settings: Settings,
    pub pace: Pace,
    pub proposal: Option<Proposal>,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub terms: Terms,
    pub moves: Vec<Cell>,
    pub signatures: Option<[Option<Signature>; 2]>,
    pub forfeit: Option<Forfeit>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    pub version: TermsVersion,
    pub id: GameId,
    pub number: u32,
    pub kind: Kind,
    pub players: [Key; 2],
    pub first_to: u8,
    pub opening: Opening,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum TermsVersion {
    First,
    Second,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Opening {
    pub moves: u8,
    pub dealt: u8,
    pub follows: Option<GameId>,
}

#[derive(Serialize, Deserialize)]
pub struct Forfeit {
    pub loser: Mark,
    pub reason: Reason,
    pub backing: Backing,
}

#[derive(Serialize, Deserialize)]
pub enum Backing {
    Bare,
    Admitted(Signature),
    Claimed(Signature),
    Ruled(Box<Ruling>),
    Agreed(Box<[Signature; 2]>),
}

#[derive(Serialize, Deserialize)]
pub struct Ruling {
    pub owner: Key,
    pub signature: Signature,
    pub warrant: Signature,
}

#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub old: PlayerId,
    pub new: Key,
    pub signature: Signature,
}

#[derive(Serialize, Deserialize)]
pub struct Vouch {
    pub claim: Claim,
    pub voucher: Key,
    pub signature: Signature,
}

#[derive(Serialize, Deserialize)]
pub struct Series {
    pub first_to: u8,
    pub wins: [u8; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Tally {
    pub players: [PlayerId; 2],
    pub until: u32,
    pub score: Score,
    pub series: Series,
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
    pub book: Book,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Book {
    pub name: Option<String>,
    pub lesson: Option<Lesson>,
    pub screen: Option<PlayerId>,
    pub has_playoff: bool,
    pub pauses: u32,
    pub extra_minutes: u8,
    pub rounds: Vec<Kept>,
    pub names: Vec<Listed>,
    pub welcomed: Vec<String>,
    pub vacated: Vec<PlayerId>,
}

pub type JoinCode = u32;

#[derive(Serialize, Deserialize)]
pub struct Lesson {
    pub code: JoinCode,
    pub began_at: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Kept {
    pub number: u32,
    pub format: Format,
    pub began_at: u64,
    pub has_playoff: bool,
    pub is_left_out: bool,
    pub is_closed: bool,
    pub games: Option<u32>,
    pub gaps: Option<Vec<Gap>>,
    pub placing: Vec<PlayerId>,
}

#[derive(Serialize, Deserialize)]
pub struct Gap {
    pub who: PlayerId,
    pub first: u32,
    pub last: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Listed {
    pub id: PlayerId,
    pub name: String,
    pub is_given: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Minutes {
    pub round: u32,
    pub followed_to: u32,
    pub games: Option<u32>,
    pub idle: Vec<PlayerId>,
    pub playoff: Option<Playoff>,
}

#[derive(Serialize, Deserialize)]
pub struct Playoff {
    pub leaders: [PlayerId; 2],
    pub challengers: Option<[PlayerId; 2]>,
    pub winners: [Option<PlayerId>; 3],
}

#[derive(Serialize, Deserialize)]
pub struct Format {
    pub kind: Kind,
    pub turn_limit: TurnLimit,
    pub length: Length,
}

#[derive(Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    pub format: Format,
    pub is_cut_short: bool,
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
    pub minutes: Option<Minutes>,
    pub entrants: Vec<Entrant>,
}

#[derive(Serialize, Deserialize)]
pub struct Filed {
    pub room: String,
    pub record: Record,
    pub reversals: u32,
    pub filed_at: u64,
}

#[derive(Serialize, Deserialize)]
pub struct SoloGame {
    pub id: u64,
    pub number: u32,
    pub revision: u32,
    pub computer: Option<Level>,
    pub left: Mark,
    pub board: Board,
    pub bare_result: Option<SoloResult>,
    pub is_helped: bool,
    pub played_at: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Board {
    pub kind: Kind,
    pub moves: Vec<Cell>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum SoloResult {
    LeftWon,
    RightWon,
    Draw,
}

#[derive(Serialize, Deserialize)]
pub struct Unread {
    pub room: String,
    pub key: String,
    pub text: String,
}
