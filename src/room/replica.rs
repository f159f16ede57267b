//! One page's copy of the room, as the authority sees it.
//!
//! A click comes in at `wish`, which signs it into the player's own copy of the game. `owed` hands
//! that copy to the authority, the owner's `decide` rules on it, and everyone's `apply` shows it.

use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::clock::Countdowns;
use super::draft::Draft;
use super::memory::Memory;
use super::news::{Inbox, News, Reaction};
use super::record::{Reason, Record, Signer};
use super::request::{Move, Numbered, Offer, Refusal, Request, require};
use super::results::{Filing, Results, Verdict};
use super::score::{GameResult, Pair, Score};
use super::state::{Readiness, Roster, State, Table};
use crate::authority::{Attendance, Awaited, Replica, Summary};
use crate::game::Mark;
use crate::identity::{Name, PlayerId};
use crate::timing::{CLOCK_TOLERANCE, Millis};

/// More games and events than one change can make.
const IDS_PER_CHANGE: u64 = 1_024;

/// The parts of the state that differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub roster: Option<Roster>,
    pub table: Option<Table>,
    pub clocks: Countdowns,
    /// Signed games that ended and left the table within this one change.
    pub ended: Vec<Record>,
}

impl Change {
    pub fn to(State { roster, table }: State, clocks: Countdowns) -> Change {
        Change {
            roster: Some(roster),
            table: Some(table),
            clocks,
            ended: Vec::new(),
        }
    }

    /// `None` unless it has every part.
    pub fn state(&self) -> Option<State> {
        let (roster, table) = (self.roster.clone()?, self.table.clone()?);
        Some(State { roster, table })
    }
}

pub struct Room {
    signer: Signer,
    me: PlayerId,
    state: State,
    clocks: Countdowns,
    archive: Archive,
    memory: Memory,
    inbox: Inbox,
    name: Name,
    readiness: Readiness,
    is_leaving: bool,
    /// The state was stored or has come from an owner, rather than being a new room's.
    has_past: bool,
    /// A state has come from an owner, this page included, since it opened.
    has_joined: bool,
    is_unsaved: bool,
    last_id: u64,
    last_counter: u32,
}

impl Room {
    /// A new room. `seed` must be random: game ids come from it.
    pub fn new(signer: Signer, name: Name, results: Results, seed: u64) -> Room {
        let me = signer.identity.id();
        Room {
            me,
            state: State::founded_by(signer.identity.key(), name.clone()),
            signer,
            clocks: Countdowns::default(),
            archive: Archive::new(me, results),
            memory: Memory::default(),
            inbox: Inbox::default(),
            name,
            readiness: Readiness::Ready,
            is_leaving: false,
            has_past: false,
            has_joined: false,
            is_unsaved: true,
            last_id: seed,
            last_counter: 0,
        }
    }

    /// Carries on from what was stored. The state must be valid, with this player in it.
    pub fn restore(&mut self, state: State, clocks: Countdowns, memory: Memory) {
        (self.state, self.clocks, self.memory, self.has_past) = (state, clocks, memory, true);
        self.follow_table(false);
    }

    pub fn me(&self) -> PlayerId {
        self.me
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn clocks(&self) -> &Countdowns {
        &self.clocks
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub fn results(&self) -> &Results {
        self.archive.results()
    }

    pub(super) fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    pub(super) fn pair(&self) -> &Pair {
        self.archive.pair()
    }

    pub fn score(&self, id: PlayerId) -> Score {
        self.results()
            .score(id)
            .plus(self.state.roster.ledger.score(id))
    }

    /// Whether the state or the memory has changed since this was last called, and how the results have.
    pub fn take_unsaved(&mut self) -> (bool, Vec<Filing>) {
        (
            std::mem::take(&mut self.is_unsaved),
            self.archive.take_unsaved(),
        )
    }

    /// Takes note of what the player wants, and returns it if it is to be queued for the owner.
    /// A move or a name is kept here instead, and [`owed`](Replica::owed) until the state has it.
    pub fn wish(&mut self, request: Request) -> Option<Numbered> {
        self.is_unsaved = true;
        match request {
            Request::Move(step) => {
                if self.can_play() && self.may(&request) {
                    self.memory.own_game.as_mut()?.play(&self.signer, step.cell);
                }
            }
            Request::Resign(_) if self.may(&request) && self.concede(Reason::Resigned) => {}
            Request::Rename(name) => self.name = name,
            Request::Ready(readiness) => self.readiness = readiness,
            _ => {
                // The next counter may be on its way with something owed.
                self.last_counter = self.last_counter.max(self.next_counter()).saturating_add(1);
                return Some(request.numbered(self.last_counter));
            }
        }
        None
    }

    /// The player has tapped Leave. Their own copy records that, whether or not anyone hears of it.
    pub fn leave(&mut self) {
        self.is_leaving = true;
        self.concede(Reason::Left);
    }

    /// Returns whether it is shown, and so worth passing on.
    pub fn react(&mut self, who: PlayerId, reaction: Reaction) -> bool {
        self.state.member(who).is_some() && self.inbox.react(who, reaction, who == self.me)
    }

    pub(super) fn may(&self, request: &Request) -> bool {
        self.state.permit(self.me, request, &self.clocks).is_ok()
    }

    /// Whether a click now would make a move. It may be made offline, and is sent on returning.
    pub(super) fn can_play(&self) -> bool {
        let is_level = |own: &Offer| {
            let table = self.state.table.game.as_ref();
            table.is_some_and(|it| it.is_same_game(&own.game) && it.board == own.game.board)
                && !own.game.is_over()
        };
        self.state.check_turn(self.me).is_ok()
            && !self.clocks.is_out_of_time(&self.state)
            && self.memory.own_game.as_ref().is_some_and(is_level)
            && self.settled().is_none()
    }

    /// This player's move that the table has yet to show.
    pub(super) fn pending_move(&self) -> Option<Move> {
        self.state.check_turn(self.me).ok()?;
        self.memory
            .own_game
            .as_ref()?
            .ahead_of(self.state.table.game.as_ref()?)
    }

    /// The game that this player has given up by leaving.
    pub(super) fn given_up(&self) -> Option<GameResult> {
        let result = self
            .inbox
            .news()
            .into_iter()
            .rev()
            .find_map(|news| match news {
                News::Result(result) => Some(result),
                _ => None,
            });
        result.filter(|it| self.is_leaving && it.reason == Reason::Left)
    }

    pub(super) fn is_genuine(&self, record: &Record) -> bool {
        let own = self.memory.own_game.as_ref().map(|own| &own.game);
        let known = [
            self.state.table.game.as_ref(),
            own,
            self.results().copies(&record.terms).first(),
        ];
        record.is_genuine(&self.signer.room, &known)
    }

    /// Takes in a genuine record from another page's results.
    pub(super) fn learn(&mut self, record: Record) {
        self.archive
            .add(&record, &self.state, &mut self.inbox, true);
        self.archive.count_pair(&self.state);
    }

    /// Returns whether there was a signed game under way to give up.
    fn concede(&mut self, reason: Reason) -> bool {
        if self.settled().is_none()
            && let Some(own) = &mut self.memory.own_game
            && own.concede(&self.signer, reason)
        {
            self.archive
                .add(&own.game, &self.state, &mut self.inbox, self.is_leaving);
            self.archive.count_pair(&self.state);
            return true;
        }
        false
    }

    /// The ending that this page holds for a game that the table shows as unfinished.
    fn settled(&self) -> Option<&Record> {
        let game = self.state.table.game.as_ref().filter(|it| !it.is_over())?;
        let mut copies = self.results().with_id(game.terms.id);
        copies.find(|copy| copy.is_over() && copy.is_same_game(game))
    }

    /// Brings this page's own records into line with the state.
    fn follow_table(&mut self, is_news: bool) {
        let (me, state) = (self.me, &self.state);
        self.archive.follow(state, &mut self.inbox, is_news);
        let ledger = &mut self.memory.ledger;
        if state
            .permit(me, &Request::Ledger(ledger.clone()), &self.clocks)
            .is_err()
            && state.roster.ledger.finished >= ledger.finished
        {
            ledger.clone_from(&state.roster.ledger);
        }
        if let Some(mut own) = self.memory.own_game.take() {
            let table = state
                .table
                .game
                .as_ref()
                .filter(|it| it.is_same_game(&own.game));
            let is_wanted = table.is_some() || self.would_resume(&own);
            if let Some(table) = table {
                // A forfeit that has been withdrawn must not linger here.
                own.game.forfeit.take_if(|it| it.admission.is_none());
                own.catch_up(table, state, me);
            }
            // Even a winning move that the table never showed counts.
            if !is_wanted || table.is_some_and(Record::is_over) {
                self.put_away(&own, is_news && !is_wanted);
            }
            self.memory.own_game = is_wanted.then_some(own);
        }
        if self.memory.own_game.is_none() {
            self.memory.own_game = Offer::of(&self.state, me);
        }
        if let Some(own) = &mut self.memory.own_game {
            own.sit_down(&self.signer);
        }
        self.archive.count_pair(&self.state);
    }

    fn would_resume(&self, own: &Offer) -> bool {
        let request = Request::Resume(Box::new(own.clone()));
        self.check(self.me, &request.numbered(0)).is_ok()
    }

    fn put_away(&mut self, own: &Offer, is_news: bool) {
        self.archive
            .add(&own.game, &self.state, &mut self.inbox, is_news);
        let is_explained = |news: &News| {
            matches!(
                news,
                News::Reset(_) | News::PutBack(_) | News::Dropped { .. }
            )
        };
        let is_unfinished = matches!(
            self.results().verdict(&own.game.terms),
            Some(Verdict::Unfinished(_))
        ) || (!own.game.is_signed()
            && !own.game.is_over()
            && self.state.roster.ledger.last != Some(own.game.terms.id));
        if is_news
            && is_unfinished
            && own.game.board.ply() > 0
            && !self.inbox.news().iter().any(is_explained)
        {
            let [mut x, mut o] = self.state.players_of(&own.game);
            [x.name, o.name] = own.names.clone();
            self.inbox.tell(News::Dropped { x, o });
        }
    }

    fn next_counter(&self) -> u32 {
        let granted = self.state.member(self.me).map_or(0, |it| it.granted);
        granted.saturating_add(1)
    }

    /// The change that `edit` and whatever follows from it would make.
    fn draft(&self, edit: impl FnOnce(&mut Draft)) -> Change {
        let mut draft = Draft {
            state: self.state.clone(),
            clocks: self.clocks,
            ended: Vec::new(),
            results: self.results(),
            last_id: self.last_id,
        };
        edit(&mut draft);
        draft.settle();
        let Draft {
            state: State { roster, table },
            clocks,
            mut ended,
            ..
        } = draft;
        ended.retain(|game| table.game.as_ref() != Some(game));
        Change {
            roster: (roster != self.state.roster).then_some(roster),
            table: (table != self.state.table).then_some(table),
            clocks,
            ended,
        }
    }

    /// Whether an unsigned game shows a move of this player's that they never made.
    fn puts_words_in_mouth(&self, game: &Record) -> bool {
        let own = self
            .memory
            .own_game
            .as_ref()
            .filter(|own| own.game.is_same_game(game));
        let made = own.map_or(&[][..], |own| own.game.board.moves());
        let mark = game.terms.mark_of(self.me);
        let mut moves = game.board.moves().iter().enumerate();
        moves.any(|(ply, cell)| Some(Mark::of_ply(ply)) == mark && made.get(ply) != Some(cell))
    }
}

impl Replica for Room {
    type Request = Numbered;
    type Change = Change;
    type Reason = Refusal;

    fn decide(&self, who: PlayerId, asked: &Numbered) -> Result<Change, Refusal> {
        self.check(who, asked)?;
        let is_genuine = match &asked.request {
            Request::Game(game) => self.is_genuine(game),
            Request::Resume(offer) => !offer.game.is_signed() || self.is_genuine(&offer.game),
            // These carry no signature, so they will do only where there are none.
            Request::Move(_) => self.state.table.is_unsigned(),
            _ => true,
        };
        require(is_genuine, Refusal::Forged)?;
        Ok(self.draft(|draft| draft.grant(who, asked)))
    }

    fn apply(&mut self, change: Change) {
        let before = self.state.table.game.clone();
        let is_news = self.has_past && (self.memory.break_ms > 0 || !self.has_joined);
        if let Some(table) = change.table {
            if (table.id(), table.board()) != (self.state.table.id(), self.state.table.board()) {
                self.inbox.on_board_changed();
            }
            self.state.table = table;
        }
        if let Some(roster) = change.roster {
            let known = std::mem::replace(&mut self.state.roster, roster).events;
            let events = self.state.roster.events.iter().filter(|_| self.has_past);
            for event in events.filter(|event| known.iter().all(|it| it.id != event.id)) {
                self.inbox.tell(event.news.clone());
            }
        }
        self.clocks = change.clocks;
        // A game that leaves the table unfinished is kept too: its moves may void a forfeit.
        let table = self.state.table.game.as_ref();
        let gone = before.filter(|it| table.is_none_or(|table| !table.is_same_game(it)));
        for game in change.ended.iter().chain(
            gone.as_ref()
                .filter(|it| it.terms.mark_of(self.me).is_none()),
        ) {
            self.archive
                .add(game, &self.state, &mut self.inbox, is_news);
        }
        self.follow_table(is_news);
        self.last_id = self.last_id.wrapping_add(IDS_PER_CHANGE);
        (self.has_past, self.has_joined, self.is_unsaved) = (true, true, true);
    }

    fn whole(&self) -> Change {
        Change::to(self.state.clone(), self.clocks)
    }

    fn check(
        &self,
        who: PlayerId,
        Numbered { counter, request }: &Numbered,
    ) -> Result<(), Refusal> {
        let member = self.state.member(who).ok_or(Refusal::NotAMember)?;
        require(
            !request.needs_counter() || *counter > member.granted,
            Refusal::Stale,
        )?;
        self.state.permit(who, request, &self.clocks)?;
        let table = &self.state.table;
        let is_possible = match request {
            // Once there is a signed game to lose, only a signature gives it up.
            Request::Resign(_) => table.is_unsigned() || !table.is_under_way(),
            // A game that has ended elsewhere is not one to carry on with.
            Request::Resume(offer) => {
                offer.game.is_over()
                    || !self
                        .results()
                        .copies(&offer.game.terms)
                        .iter()
                        .any(Record::is_over)
            }
            _ => true,
        };
        require(is_possible, Refusal::Stale)
    }

    fn verify(&self, change: &Change) -> Result<(), Refusal> {
        let state = State {
            roster: change.roster.as_ref().unwrap_or(&self.state.roster).clone(),
            table: change.table.as_ref().unwrap_or(&self.state.table).clone(),
        };
        require(
            state.is_valid() && state.member(self.me).is_some(),
            Refusal::Impossible,
        )?;
        let is_believed = |game: &Record| match game.is_signed() {
            true => self.is_genuine(game),
            // Before joining, another page of this player's may have moved.
            false => {
                state.has_legacy_owner() || !self.has_joined || !self.puts_words_in_mouth(game)
            }
        };
        let game = change.table.as_ref().and_then(|table| table.game.as_ref());
        require(
            game.is_none_or(is_believed) && change.ended.iter().all(|it| self.is_genuine(it)),
            Refusal::Forged,
        )
    }

    fn govern(&self, attendance: &Attendance) -> Option<Change> {
        let change = self.draft(|draft| match self.is_leaving {
            true => draft.leave(self.me),
            false => {
                draft.take_attendance(self.signer.identity.key(), attendance, &self.memory.seen)
            }
        });
        let differs =
            change.roster.is_some() || change.table.is_some() || change.clocks != self.clocks;
        (differs || !self.has_joined).then_some(change)
    }

    fn awaits(&self) -> Option<Awaited> {
        let state = &self.state;
        let is_due = |mark| {
            let away = state.player(mark).and_then(|player| player.away);
            away.is_some_and(|it| !it.has_lapsed) && self.clocks.seat_held(state, mark) == Some(0)
        };
        if self.clocks.is_out_of_time(state) {
            return Some(Awaited::Peer(state.player(state.table.board().turn())?.id));
        }
        Mark::BOTH
            .into_iter()
            .any(is_due)
            .then_some(Awaited::Server)
    }

    fn owed(&self, is_idle: bool) -> Option<Numbered> {
        let (member, table) = (self.state.member(self.me)?, self.state.table.game.as_ref());
        let ledger = &self.memory.ledger;
        let wants_readiness = member.readiness != self.readiness && !self.state.has_legacy_owner();
        let is_named = member.name == self.name
            || (self.state.has_legacy_owner() && member.name == self.name.shortened());
        let owed = [
            // First, or a game that it has counted might be finished again.
            (*ledger != self.state.roster.ledger).then(|| Request::Ledger(ledger.clone())),
            self.settled()
                .map(|game| match table.is_some_and(Record::is_signed) {
                    true => Request::Game(Box::new(game.clone())),
                    // An old page has taken over from before the end, and would count it again.
                    false => Request::Reset(game.terms.id),
                }),
            self.memory
                .own_game
                .as_ref()
                .and_then(|own| own.request(table)),
            (is_idle && !is_named).then(|| Request::Rename(self.name.clone())),
            (is_idle && wants_readiness).then_some(Request::Ready(self.readiness)),
        ];
        let mut owed = owed
            .into_iter()
            .flatten()
            .map(|it| it.numbered(self.next_counter()));
        owed.find(|asked| self.check(self.me, asked).is_ok())
    }

    fn is_urgent(asked: &Numbered) -> bool {
        matches!(asked.request, Request::Move(_) | Request::Game(_))
    }

    fn seniority(&self, who: PlayerId) -> Option<usize> {
        self.state.roster.members.iter().position(|it| it.id == who)
    }

    fn expected(&self) -> Vec<PlayerId> {
        let roster = &self.state.roster;
        let present = roster.members.iter().filter(|it| it.away.is_none());
        let ids = present.map(|member| member.id);
        ids.filter(|&id| id != self.me && id != roster.owner)
            .collect()
    }

    fn summary(&self) -> Summary {
        let State { roster, table } = &self.state;
        Summary {
            digest: self.results().digest(),
            progress: [roster.ledger.finished, table.round],
            steps: table.board().ply(),
            countdown_ms: self.clocks.turn_left as u32,
        }
    }

    fn elapse(&mut self, ms: Millis, is_live: bool) {
        self.inbox.elapse(ms);
        if !is_live {
            return self.memory.miss(ms);
        }
        self.memory.witness(&self.state);
        if ms > 0 {
            self.clocks.elapse(&self.state, ms);
        }
    }

    fn keep_time(&mut self, owners: Summary) {
        let turn_left = Millis::from(owners.countdown_ms);
        if turn_left.abs_diff(self.clocks.turn_left) > CLOCK_TOLERANCE {
            self.clocks.turn_left = turn_left;
        }
    }

    fn due_in(&self, is_live: bool) -> Option<Millis> {
        let clocks = is_live.then(|| self.clocks.next_second_in(&self.state));
        [clocks.flatten(), self.inbox.due_in()]
            .into_iter()
            .flatten()
            .min()
    }
}
