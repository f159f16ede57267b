//! What one page holds of a group, and what follows from it.

use std::sync::Arc;

use noughts_authority::Purpose;
use noughts_authority::timing::{Millis, SECOND};

use super::reign::Reign;
use super::sitting::Sitting;
use crate::identity::{PlayerId, Signature};
use crate::results::Record;
use crate::results::standings::Standing;
use crate::room::Room;
use crate::room::group_view::{Entry, RoundView, Term};
use crate::table::Attestation;
use crate::table::book::{Book, Kept};
use crate::table::charter::{Approval, Bar, Charter, Format, Round, SignedCharter, is_host};
use crate::table::hall::{Entrant, HallChange};
use crate::table::minutes::Minutes;
use crate::timing::LAST_MINUTE;

/// Gives milliseconds since 1970.
pub type WallClock = Box<dyn Fn() -> u64>;

/// What is worked out from the results and the people, and kept until either changes.
#[derive(Default)]
pub struct Ranking {
    /// Of the results that it is from.
    pub digest: u32,
    /// Of the latest round, with everyone who can be paired.
    pub standings: Vec<Standing>,
    pub round: Arc<RoundView>,
    pub term: Arc<Term>,
    pub is_term_stale: bool,
    pub roll: Arc<[Entry]>,
}

pub struct Group {
    /// This page's player, at their own table or at none.
    pub(super) room: Room,

    pub(super) owner: PlayerId,
    /// The latest that this page has seen, whatever the owner says.
    pub(super) signed: Option<SignedCharter>,
    /// That of the one which the owner has.
    pub(super) owners_charter: Option<Signature>,
    /// In join order.
    pub(super) entrants: Vec<Entrant>,
    pub(super) tables: Vec<Sitting>,
    /// With how long each has waited. A follower knows only of itself.
    pub(super) waiting: Vec<(PlayerId, Millis)>,
    pub(super) finished: u32,

    /// Since the round began. An owner can set it back but not on, or it could end the round.
    pub(super) elapsed: Millis,
    /// Since this page last had the whole state.
    pub(super) settled_for: Millis,
    /// Of the tables closed since then.
    pub(super) attestation: Vec<Attestation>,
    /// Those whom this page would have seen go.
    pub(super) seen: Vec<PlayerId>,
    pub(super) is_seen_stale: bool,
    pub(super) approvals: Vec<Approval>,
    /// Counts up from a random start.
    pub(super) last_id: u64,
    pub(super) ranking: Ranking,

    pub(super) minutes: Minutes,
    /// The owner knows how many games the round had.
    pub(super) has_owner_counted: bool,
    pub(super) reign: Reign,
    /// Since a table last closed or the play-off moved on, and after the round since anyone came.
    pub(super) stalled_for: Millis,
    /// For how long this page has been closed or out of touch, until the host has acted on that.
    pub(super) away_for: Millis,
    /// The host has been here since this page came.
    pub(super) has_met_host: bool,
    /// This page saw the play-off begin, and has not been out of touch since.
    pub(super) is_at_playoff: bool,
    pub(super) wall_clock: WallClock,
}

impl Group {
    pub(super) fn me(&self) -> PlayerId {
        self.room.me()
    }

    pub(super) fn is_host(&self, id: PlayerId) -> bool {
        match &self.signed {
            Some(signed) => signed.host.id() == id,
            None => is_host(id, &self.room.player().signer.room),
        }
    }

    pub(super) fn charter(&self) -> Option<&Charter> {
        self.signed.as_ref().map(|signed| &signed.charter)
    }

    pub(super) fn owner_has_charter(&self) -> bool {
        self.signed.as_ref().map(|it| it.signature) == self.owners_charter
    }

    pub(super) fn bar(&self, id: PlayerId) -> Option<Bar> {
        let signed = self.signed.as_ref()?;
        // A removal is of the person, and a lock lets in whoever has played.
        let of_person = signed.bar(self.person(id)).filter(|&it| it != Bar::Locked);
        let is_listed = || signed.charter.book.listed(self.person(id)).is_some();
        of_person.or(signed
            .bar(id)
            .filter(|&it| it != Bar::Locked || !is_listed()))
    }

    pub(super) fn round(&self) -> Option<Round> {
        self.charter()?.round
    }

    pub(super) fn format(&self) -> Format {
        self.round().map(|round| round.format).unwrap_or_default()
    }

    pub(super) fn trusts_names(&self) -> bool {
        self.charter().is_some_and(|it| it.trusts_names)
    }

    pub(super) fn book(&self) -> Option<&Book> {
        self.charter().map(|it| &it.book)
    }

    /// Their first key.
    pub(super) fn person(&self, id: PlayerId) -> PlayerId {
        self.room.results().persons().of(id)
    }

    /// Whether they are to be paired at all. Of someone who is here twice, the later key is.
    pub(super) fn plays(&self, id: PlayerId) -> bool {
        let is_replaced = || {
            let mut later = self.entrants.iter().skip_while(|it| it.id != id).skip(1);
            later.any(|it| !it.is_away && self.person(it.id) == self.person(id))
        };
        let has_vouches = !self.room.results().persons().vouches().is_empty();
        match self.is_host(id) {
            true => self.charter().is_some_and(|it| it.host_plays),
            false => !(has_vouches && is_replaced()),
        }
    }

    /// The book's page on the latest round.
    pub(super) fn kept(&self) -> Option<&Kept> {
        self.book()?.round(self.round()?.number)
    }

    /// The round, unless the host has ended it or seen it end.
    pub(super) fn live_round(&self) -> Option<Round> {
        let is_closed = self.kept().is_some_and(|it| it.is_closed);
        self.round().filter(|it| !it.is_cut_short && !is_closed)
    }

    pub(super) fn length(&self) -> Millis {
        let extra_minutes = self.book().map_or(0, |it| it.extra_minutes);
        self.format().length.millis() + Millis::from(extra_minutes) * 60 * SECOND
    }

    /// The round, while new games may start.
    pub(super) fn open_round(&self) -> Option<Round> {
        self.live_round().filter(|_| self.elapsed < self.length())
    }

    /// How long the games under way may go on, the play-off's aside.
    pub(super) fn games_end_in(&self) -> Millis {
        let end = self.live_round().map_or(0, |_| self.length() + LAST_MINUTE);
        end.saturating_sub(self.elapsed)
    }

    pub(super) fn is_over(&self) -> bool {
        self.open_round().is_none() && self.round().is_some_and(|it| self.finished >= it.number)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.live_round().is_some() && self.book().is_some_and(|it| it.pauses % 2 == 1)
    }

    /// The number that a game would have if it began this long into the round.
    pub(super) fn number_at(&self, elapsed: Millis) -> u32 {
        self.round().map_or(0, |it| it.game_number(elapsed))
    }

    /// Those that count, in the round with this number, the newest first.
    pub(super) fn games_of(&self, round: u32) -> impl Iterator<Item = &Record> {
        // Anyone can sign games against a key of their own, but not with one that is locked out.
        let is_admitted = move |id| self.bar(id) != Some(Bar::Locked);
        (self.room.results().decided_in(Round::numbers(round)))
            .filter(move |it| it.terms.ids().into_iter().all(is_admitted))
    }

    /// How many it holds, whether or not they count.
    pub(super) fn count_games(&self, round: u32) -> u32 {
        self.room
            .results()
            .decided_in(Round::numbers(round))
            .count() as u32
    }

    pub(super) fn entrant(&self, id: PlayerId) -> Option<&Entrant> {
        self.entrants.iter().find(|it| it.id == id)
    }

    pub(super) fn table_of(&self, id: PlayerId) -> Option<&Sitting> {
        self.tables.iter().find(|it| it.table.seats(id))
    }

    pub(super) fn sees_every_table(&self, id: PlayerId, purpose: Purpose) -> bool {
        purpose == Purpose::Observer || (self.is_host(id) && !self.plays(id))
    }

    pub(super) fn is_waiting(&self, id: PlayerId) -> bool {
        self.waiting.iter().any(|it| it.0 == id)
    }

    /// Neither at a table nor in the queue, so the owner has yet to hear what they are doing.
    pub(super) fn is_unplaced(&self, id: PlayerId) -> bool {
        self.table_of(id).is_none() && !self.is_waiting(id)
    }

    /// Without the tables and the queue.
    pub(super) fn outline(&self) -> HallChange {
        HallChange {
            whole_from: Some(self.owner),
            charter: self.signed.clone(),
            elapsed: self.elapsed,
            finished: Some(self.finished),
            minutes: Some(self.minutes.clone()),
            entrants: self.entrants.clone(),
            ..HallChange::default()
        }
    }
}
