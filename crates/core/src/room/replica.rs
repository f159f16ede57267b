//! One page's copy of the room, as the node sees it.
//!
//! A click comes in at `wish`, which signs it into the player's own copy of the game. `owed` hands
//! that copy to the node as a `Request::Game`, and the owner's `decide` rules on it. Each
//! follower's `verify` checks the signature again, and everyone's `apply` shows it.

use noughts_authority::counter::{is_later, latest};
use noughts_authority::timing::Millis;
use noughts_authority::{
    Attendance, Attending, Awaited, Clocks, Purpose, Replica, Sharing, Summary,
};
use noughts_games::rules::Mark;

use super::held::Room;
use crate::identity::PlayerId;
use crate::results::{GameId, Reason, Record};
use crate::table::{Change, Draft, Numbered, Refusal, Request, State, require};
use crate::timing::CLOCK_TOLERANCE;

/// More games and events than one change can make.
const IDS_PER_CHANGE: u64 = 1_024;

impl Room {
    /// Takes note of what the player wants, and returns it if it is to be queued for the owner.
    /// A move or a name is kept here instead, and [`owed`](Sharing::owed) until the state has it.
    pub fn wish(&mut self, request: Request) -> Option<Numbered> {
        self.is_unsaved = true;
        let is_permitted = self.may(&request);
        match request {
            Request::Move(step) if is_permitted && self.can_play() => {
                self.player.play(&self.state, step.cell)
            }
            Request::Move(_) => {}
            Request::Resign(_)
                if is_permitted && self.player.concede(&self.state, Reason::Resigned).is_some() => {
            }
            Request::Rename(name) => self.name = name,
            Request::Ready(readiness) => self.readiness = readiness,
            _ => {
                // The next counter may be on its way with something owed.
                self.last_counter = latest(self.last_counter, self.next_counter()).wrapping_add(1);
                return Some(request.numbered(self.last_counter));
            }
        }
        None
    }
}

impl Replica for Room {
    type Request = Numbered;
    type Change = Change;
    type Reason = Refusal;

    /// `permit.rs` says who may ask for what, and `Record::is_genuine` whether a game is signed.
    fn decide(&self, who: PlayerId, asked: &Numbered) -> Result<Change, Refusal> {
        self.check(who, asked)?;
        let is_genuine = match &asked.request {
            Request::Game(game) => self.is_genuine(game),
            Request::Resume(offer) => !offer.game.is_signed() || self.is_genuine(&offer.game),
            Request::Warrant(_, warrant) => self.player.is_warrant(&self.state, who, warrant),
            Request::Propose(_, proposal) => self.is_proposal(&self.state, proposal),
            Request::Claim(claim) => claim.is_genuine(&self.player.signer.room),
            // It carries no signature, so it will do only where there are none.
            Request::Move(_) => self.state.table.is_unsigned(),
            _ => true,
        };
        require(is_genuine, Refusal::Forged)?;
        Ok(self.draft(|draft| draft.grant(who, asked)))
    }

    fn check(&self, who: PlayerId, asked: &Numbered) -> Result<(), Refusal> {
        let Numbered { counter, request } = asked;
        let member = self.state.member(who).ok_or(Refusal::NotAMember)?;
        require(
            !request.needs_counter() || is_later(*counter, member.granted),
            Refusal::Stale,
        )?;
        (self.state).permit(who, request, &self.clocks, self.results())?;
        // Once there is a signed game to lose, only a signature gives it up.
        let table = &self.state.table;
        let is_at_stake = table.is_under_way() && !table.is_unsigned();
        require(
            !(is_at_stake && matches!(request, Request::Resign(_))),
            Refusal::Stale,
        )
    }

    fn verify(&self, change: &Change) -> Result<(), Refusal> {
        let state = change.applied_to(&self.state);
        let has_place = self.purpose == Purpose::Observer || state.member(self.me()).is_some();
        require(
            state.is_valid() && has_place && !state.roster.is_tournament && change.hall.is_none(),
            Refusal::Impossible,
        )?;
        let table = change.table.as_ref();
        let undo = table.and_then(|it| it.undo.as_ref());
        let undo = undo.filter(|&it| self.state.table.undo.as_ref() != Some(it));
        let mut signed = change.ended.iter().chain(undo.map(|it| &it.game));
        let game = table.and_then(|it| it.game.as_ref());
        let is_believed = |game: &Record| match game.is_signed() {
            true => self.is_genuine(game),
            false => !self.would_know_of(game, &state) || !self.player.is_misquoted_in(game),
        };
        let proposal = table.and_then(|it| it.talks.open.as_ref());
        let mut claims = state.roster.members.iter().filter_map(|member| {
            let is_known = self
                .state
                .member(member.id)
                .is_some_and(|it| it.claim == member.claim);
            Some((member.id, member.claim.as_ref().filter(|_| !is_known)?))
        });
        require(
            game.is_none_or(is_believed)
                && signed.all(|it| self.is_genuine(it))
                && change.vouches.len() <= 2
                && (change.vouches.iter()).all(|it| it.is_genuine(&self.player.signer.room))
                && proposal.is_none_or(|it| self.is_proposal(&state, it))
                && claims
                    .all(|(id, it)| it.new.id() == id && it.is_genuine(&self.player.signer.room)),
            Refusal::Forged,
        )
    }

    fn apply(&mut self, change: Change) {
        let after = change.applied_to(&self.state);
        let before = std::mem::replace(&mut self.state, after);
        self.clocks = change.clocks;
        if self.has_past {
            self.player
                .inbox
                .on_change(self.player.id, &before, &self.state);
        }
        self.player
            .archive
            .note_cleared(&before.table, &self.state.table);
        let is_news = self.has_past && (self.player.memory.break_ms > 0 || !self.has_joined);
        // A game that others leave unfinished is kept too, since its moves may void a forfeit. So
        // are moves that a new owner lacks.
        let is_gone = |game: &Record| {
            let has_its_moves = |it: &Record| it.is_over() || it.board.ply() >= game.board.ply();
            let is_on_table = (self.state.table.game.as_ref())
                .is_some_and(|it| it.is_same_game(game) && has_its_moves(it));
            !is_on_table && game.terms.mark_of(self.player.id).is_none()
        };
        let gone = before.table.game.filter(is_gone);
        for game in change.ended.iter().chain(&gone) {
            self.player.learn(&self.state, game, is_news);
        }
        for &vouch in &change.vouches {
            self.player.archive.add_vouch(vouch, &self.state);
        }
        self.player.follow(&self.state, is_news);
        let id = GameId(self.last_id.rotate_left(32));
        self.player.take_up_invitation(&self.state, id);
        self.last_id = self.last_id.wrapping_add(IDS_PER_CHANGE);
        (self.has_past, self.has_joined, self.is_unsaved) = (true, true, true);
    }

    fn whole(&self) -> Change {
        // It may stand in for the change in which a seat passed.
        let vouch_for = |mark| {
            let mut vouches = self.results().persons().vouches().iter();
            let id = self.state.player(mark)?.id;
            vouches.find(|it| it.claim.new.id() == id).copied()
        };
        Change {
            vouches: Mark::BOTH.into_iter().filter_map(vouch_for).collect(),
            ..Change::to(self.state.clone(), self.clocks)
        }
    }
}

impl Clocks for Room {
    fn elapse(&mut self, ms: Millis, is_live: bool) {
        self.player.inbox.elapse(ms);
        if !is_live {
            return self.player.memory.miss(ms);
        }
        self.player.memory.witness(&self.state);
        if ms > 0 {
            self.clocks.elapse(&self.state, ms);
        }
    }

    fn excuse_break(&mut self) {
        let break_ms = &mut self.player.memory.break_ms;
        // Not to nothing, since what happens meanwhile is still news.
        *break_ms = (*break_ms).min(1);
        self.clocks.away_for = [0; 2];
    }

    fn keep_time(&mut self, owners: Summary) {
        let turn_left = Millis::from(owners.countdown_ms);
        if turn_left.abs_diff(self.clocks.turn_left) > CLOCK_TOLERANCE {
            self.clocks.turn_left = turn_left;
        }
    }

    fn due_in(&self, is_live: bool) -> Option<Millis> {
        let clocks = is_live.then(|| self.clocks.next_second_in(&self.state));
        [clocks.flatten(), self.player.inbox.due_in()]
            .into_iter()
            .flatten()
            .min()
    }

    fn awaits(&self) -> Option<Awaited> {
        self.clocks.awaits(&self.state)
    }

    fn is_urgent(&self, asked: &Numbered) -> bool {
        matches!(
            asked.request,
            Request::Move(_) | Request::Game(_) | Request::Warrant(..)
        )
    }
}

impl Sharing for Room {
    fn owed(&self, is_idle: bool) -> Option<Numbered> {
        let member = self.state.member(self.me())?;
        let first_move = self.player.memory.first_move;
        let wishes = [
            self.player.warrant(&self.state, self.state.roster.owner),
            (is_idle && member.name != self.name).then(|| Request::Rename(self.name.clone())),
            (is_idle && member.readiness != self.readiness)
                .then_some(Request::Ready(self.readiness)),
            (is_idle && member.first_move != first_move && !self.state.is_paired())
                .then_some(Request::FirstMove(first_move)),
        ];
        let owed = self
            .player
            .offers(&self.state)
            .into_iter()
            .chain(wishes)
            .flatten();
        let mut owed = owed.map(|request| request.numbered(self.next_counter()));
        owed.find(|asked| self.check(self.me(), asked).is_ok())
    }

    fn summary(&self) -> Summary {
        Summary {
            digest: self.results().digest(),
            countdown_ms: self.clocks.turn_left as u32,
        }
    }

    fn is_whole(&self, change: &Change) -> bool {
        change.is_whole()
    }
}

impl Attending for Room {
    fn govern(&self, attendance: &Attendance) -> Option<Change> {
        let change = self.draft(|draft| match self.left {
            // It rules on that before it goes, as there may be nobody in a position to take over.
            Some(_) => draft.leave(self.me()),
            None => draft.take_attendance(attendance, &self.player.memory.seen),
        });
        let differs = change.alters_state() || change.clocks != self.clocks;
        (differs || !self.has_joined).then_some(change)
    }

    fn seniority(&self, who: PlayerId) -> Option<usize> {
        self.state.roster.members.iter().position(|it| it.id == who)
    }

    fn expected(&self) -> Vec<PlayerId> {
        let roster = &self.state.roster;
        let present = roster.members.iter().filter(|it| it.away.is_none());
        let ids = present.map(|member| member.id);
        ids.filter(|&id| id != self.me() && id != roster.owner)
            .collect()
    }

    fn trusts(&self, who: PlayerId) -> bool {
        self.player.has_played_with(who)
    }
}

impl Room {
    /// Whether this page holds every move that its player has made in an unsigned game. It may not
    /// if another page of theirs has played, or an old copy of the room has come back.
    fn would_know_of(&self, game: &Record, after: &State) -> bool {
        let is_same_game = (self.state.table.game.as_ref()).is_some_and(|it| it.is_same_game(game));
        let has_kept_up =
            after.roster.owner == self.state.roster.owner && self.player.memory.break_ms == 0;
        self.has_joined && (is_same_game || has_kept_up)
    }

    fn next_counter(&self) -> u32 {
        let granted = self.state.member(self.me()).map_or(0, |it| it.granted);
        granted.wrapping_add(1)
    }

    /// The change that `edit`, and whatever follows from it, would make.
    fn draft(&self, edit: impl FnOnce(&mut Draft)) -> Change {
        let mut draft = Draft::of(
            self.state.clone(),
            self.clocks,
            self.results(),
            &self.player.signer,
            self.last_id,
        );
        edit(&mut draft);
        draft.settle();
        draft.differences_from(&self.state)
    }
}
