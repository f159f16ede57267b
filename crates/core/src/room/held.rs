//! What one page holds of a room, and what the session reads from it.

use noughts_authority::Purpose;
use noughts_games::rules::Mark;

use super::memory::Memory;
use super::player::Player;
use crate::identity::{Name, PlayerId};
use crate::results::{Filing, GameResult, Proposal, Reason, Record, Results, Score, Signer};
use crate::table::{Countdowns, Member, Reaction, Readiness, Request, State};

pub struct Room {
    pub(super) state: State,
    pub(super) clocks: Countdowns,
    pub(super) player: Player,
    pub(super) name: Name,
    pub(super) purpose: Purpose,
    pub(super) readiness: Readiness,
    /// Once the player has tapped Leave: the game that it cost them, if any.
    pub(super) left: Option<Option<GameResult>>,
    /// The state was stored or has come from an owner, rather than being a new room's.
    pub(super) has_past: bool,
    /// A state has come from an owner, this page included, since it opened.
    pub(super) has_joined: bool,
    pub(super) is_unsaved: bool,
    pub(super) last_id: u64,
    pub(super) last_counter: u32,
}

impl Room {
    /// A new room. `seed` must be random: game ids come from it.
    pub fn new(signer: Signer, name: Name, purpose: Purpose, seed: u64) -> Room {
        Room {
            state: State::founded_by(
                signer.identity.key(),
                name.clone(),
                purpose == Purpose::TakePart,
            ),
            clocks: Countdowns::default(),
            player: Player::new(signer),
            name,
            purpose,
            readiness: Readiness::Ready,
            left: None,
            has_past: false,
            has_joined: false,
            is_unsaved: true,
            last_id: seed,
            last_counter: 0,
        }
    }

    /// Carries on from what was stored. A state must be valid, with this player in it.
    pub fn restore(&mut self, memory: Memory, last_seen: Option<(State, Countdowns)>) {
        self.player.archive.set_told(memory.told);
        self.player.memory = memory;
        if let Some((state, clocks)) = last_seen {
            (self.state, self.clocks, self.has_past) = (state, clocks, true);
            self.player.follow(&self.state, false);
        }
    }

    /// Takes in some of the stored results.
    pub fn recall(&mut self, stored: Vec<Filing>) {
        let (Player { archive, inbox, .. }, state) = self.player_mut();
        archive.recall(stored, state, inbox);
    }

    /// Whether more of them are to come.
    pub fn has_backlog(&self) -> bool {
        self.player.has_backlog
    }

    pub fn set_backlog(&mut self, has_backlog: bool) {
        let (player, state) = self.player_mut();
        player.has_backlog = has_backlog;
        player.take_seat(state);
    }

    pub(super) fn seat(&self) -> Option<Mark> {
        self.state.member(self.me()).and_then(Member::mark)
    }

    pub fn me(&self) -> PlayerId {
        self.player.id
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn clocks(&self) -> &Countdowns {
        &self.clocks
    }

    pub fn memory(&self) -> &Memory {
        &self.player.memory
    }

    pub fn results(&self) -> &Results {
        self.player.archive.results()
    }

    pub fn score(&self, id: PlayerId) -> Score {
        let (results, ledger) = (self.results(), &self.state.roster.ledger);
        let unsigned = results.persons().keys(id).map(|key| ledger.score(key));
        let missing = self.player.archive.pair().missing;
        let seated = self.state.table.game.iter().flat_map(|it| it.terms.ids());
        let told = (seated.zip([missing, missing.reversed()]))
            .filter_map(|(key, score)| results.persons().are_one(key, id).then_some(score));
        unsigned.chain(told).fold(results.score(id), Score::plus)
    }

    /// Whether the state or the memory has changed since this was last called, and how the
    /// results have.
    pub fn take_unsaved(&mut self) -> (bool, Vec<Filing>) {
        (
            std::mem::take(&mut self.is_unsaved),
            self.player.archive.take_unsaved(),
        )
    }

    /// The player has tapped Leave.
    pub fn leave(&mut self) {
        self.left = Some(self.player.concede(&self.state, Reason::Left));
    }

    /// Returns whether it is shown, and so worth passing on.
    pub fn react(&mut self, who: PlayerId, reaction: Reaction) -> bool {
        let is_own = who == self.me();
        self.state.member(who).is_some() && self.player.inbox.react(who, reaction, is_own)
    }

    pub(crate) fn player(&self) -> &Player {
        &self.player
    }

    /// For what a player keeps beside the state, which is then stored again.
    pub(crate) fn player_mut(&mut self) -> (&mut Player, &State) {
        self.is_unsaved = true;
        (&mut self.player, &self.state)
    }

    pub(crate) fn given_up(&self) -> Option<GameResult> {
        self.left.clone()?
    }

    pub(crate) fn may(&self, request: &Request) -> bool {
        (self
            .state
            .permit(self.me(), request, &self.clocks, self.results()))
        .is_ok()
    }

    /// Whether a click now would make a move. It may be made offline, and is sent on returning.
    pub(crate) fn can_play(&self) -> bool {
        self.state.check_turn(self.me()).is_ok()
            && !self.clocks.is_out_of_time(&self.state)
            && self.player.is_level_with(&self.state)
    }

    pub(crate) fn is_genuine(&self, record: &Record) -> bool {
        self.player.is_genuine(&self.state, record)
    }

    pub(crate) fn is_proposal(&self, state: &State, proposal: &Proposal) -> bool {
        let is_of =
            |game| proposal.is_open_in(game) && proposal.is_genuine(game, &self.player.signer.room);
        state.table.game.iter().any(is_of)
    }
}
