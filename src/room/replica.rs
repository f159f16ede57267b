//! One page's copy of the room, as the authority sees it.

use super::clock::Countdowns;
use super::draft::Draft;
use super::record::GameId;
use super::request::{Move, Numbered, Refusal, Request, require};
use super::state::State;
use crate::authority::{Attendance, Replica, Summary};
use crate::identity::{Name, PlayerId};
use crate::timing::{CLOCK_TOLERANCE, Millis};

/// Several games' worth, since a new owner may not have seen the last one end.
const MOVES_KEPT: usize = 32;
/// More games than one change can start.
const IDS_PER_CHANGE: u64 = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub state: State,
    pub clocks: Countdowns,
}

pub struct Room {
    me: PlayerId,
    name: Name,
    state: State,
    clocks: Countdowns,
    /// Each player is the log of their own moves, so when a new owner carries on from an older
    /// board, the two fill in the rest by turns.
    moves: Vec<Move>,
    is_leaving: bool,
    /// Counts up from a random start.
    next_game: GameId,
    last_counter: u32,
}

impl Room {
    /// Carries on from `stored`, or else lays a new table. `seed` must be random.
    pub fn new(
        me: PlayerId,
        name: Name,
        stored: Option<Change>,
        moves: Vec<Move>,
        seed: u64,
    ) -> Room {
        let Change { state, clocks } = stored.unwrap_or_else(|| Change {
            state: State::founded_by(me, name.clone()),
            clocks: Countdowns::default(),
        });
        Room {
            me,
            name,
            state,
            clocks,
            moves,
            is_leaving: false,
            next_game: GameId(seed),
            last_counter: 0,
        }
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

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Takes note of what the player wants, and returns it if it is to be queued for the owner.
    /// A move or a name is kept here instead, and [`owed`](Replica::owed) until the state has it.
    pub fn wish(&mut self, request: Request) -> Option<Numbered> {
        match request {
            Request::Move(step) => {
                if self.can_play() && self.may(&request) {
                    (self.moves).retain(|old| old.game != step.game || old.ply < step.ply);
                    if self.moves.len() >= MOVES_KEPT {
                        self.moves.remove(0);
                    }
                    self.moves.push(step);
                }
            }
            Request::Rename(name) => self.name = name,
            _ => {
                // The next counter may be on its way with something owed.
                self.last_counter = self.last_counter.max(self.next_counter()).saturating_add(1);
                return Some(request.numbered(self.last_counter));
            }
        }
        None
    }

    /// The player has tapped Leave. An owner rules on that before it goes, as there may be nobody
    /// in a position to take over.
    pub fn leave(&mut self) {
        self.is_leaving = true;
    }

    pub fn may(&self, request: &Request) -> bool {
        self.state.permit(self.me, request, &self.clocks).is_ok()
    }

    /// Whether a click now would make a move. It may be made offline, and is sent on returning.
    pub fn can_play(&self) -> bool {
        self.state.check_turn(self.me).is_ok()
            && !self.clocks.is_out_of_time(&self.state)
            && self.pending_move().is_none()
    }

    /// The logged move that the state lacks and would accept now.
    pub fn pending_move(&self) -> Option<Move> {
        let mut moves = self.moves.iter().copied();
        let game = self.state.table.id();
        moves.find(|&step| step.game == game && self.may(&Request::Move(step)))
    }

    fn next_counter(&self) -> u32 {
        let granted = self.state.member(self.me).map_or(0, |it| it.granted);
        granted.saturating_add(1)
    }

    fn draft(&self, edit: impl FnOnce(&mut Draft)) -> Change {
        let mut draft = Draft {
            state: self.state.clone(),
            clocks: self.clocks,
            next_game: self.next_game,
        };
        edit(&mut draft);
        draft.settle();
        let Draft { state, clocks, .. } = draft;
        Change { state, clocks }
    }
}

impl Replica for Room {
    type Request = Numbered;
    type Change = Change;
    type Reason = Refusal;

    fn decide(&self, who: PlayerId, asked: &Numbered) -> Result<Change, Refusal> {
        self.check(who, asked)?;
        Ok(self.draft(|draft| draft.grant(who, asked)))
    }

    fn apply(&mut self, change: Change) {
        (self.state, self.clocks) = (change.state, change.clocks);
        self.next_game.0 = self.next_game.0.wrapping_add(IDS_PER_CHANGE);
    }

    fn whole(&self) -> Change {
        let (state, clocks) = (self.state.clone(), self.clocks);
        Change { state, clocks }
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
        self.state.permit(who, request, &self.clocks)
    }

    fn verify(&self, Change { state, .. }: &Change) -> Result<(), Refusal> {
        require(
            state.is_valid() && state.member(self.me).is_some(),
            Refusal::Impossible,
        )
    }

    fn govern(&self, attendance: &Attendance) -> Option<Change> {
        let change = self.draft(|draft| match self.is_leaving {
            true => draft.leave(self.me),
            false => draft.take_attendance(self.me, attendance),
        });
        (change.state != self.state || change.clocks != self.clocks).then_some(change)
    }

    fn awaits(&self) -> Option<PlayerId> {
        let mover = self.state.player(self.state.table.board().turn())?;
        self.clocks.is_out_of_time(&self.state).then_some(mover.id)
    }

    fn owed(&self, is_idle: bool) -> Option<Numbered> {
        let request = match self.pending_move() {
            Some(step) => Request::Move(step),
            // A name is asked for whenever the state has another, which also covers merged rooms.
            None if is_idle && self.state.member(self.me)?.name != self.name => {
                Request::Rename(self.name.clone())
            }
            None => return None,
        };
        Some(request.numbered(self.next_counter()))
    }

    fn is_urgent(asked: &Numbered) -> bool {
        matches!(asked.request, Request::Move(_))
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
            progress: [roster.ledger.finished, table.started],
            steps: table.board().ply(),
            countdown_ms: self.clocks.turn_left as u32,
        }
    }

    fn elapse(&mut self, ms: Millis, is_live: bool) {
        if is_live && ms > 0 {
            self.clocks.elapse(&self.state, ms);
        }
    }

    fn keep_time(&mut self, owners: Summary) {
        let turn_left = Millis::from(owners.countdown_ms);
        if turn_left.abs_diff(self.clocks.turn_left) > CLOCK_TOLERANCE {
            self.clocks.turn_left = turn_left;
        }
    }

    fn due_in(&self) -> Option<Millis> {
        self.clocks.next_second_in(&self.state)
    }
}
