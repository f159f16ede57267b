//! Watches every step of every page, in every test, and panics when an invariant breaks.

use std::collections::HashMap;
use std::ops::AddAssign;

use noughts::game::{Board, Mark};
use noughts::identity::PlayerId;
use noughts::protocol::{GameId, Move, Reason, State};
use noughts::room::{Connection, Millis, Room};

use super::Who;

/// Marks a `State` as a forgery when it stands in `tickets`.
pub const FORGED: u32 = 1_000_000;
/// The ten seconds that follow an outage, less what a fast clock takes off them.
const TIME_AFTER_OUTAGE: Millis = 9_500;
/// A page that has not run for this long was asleep.
const NAP: Millis = 2_700;

/// How often the hard paths were taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reached {
    pub migrations: u64,
    pub merges: u64,
    pub reoffered_moves: u64,
    pub timeouts: u64,
    pub games: u64,
}

impl AddAssign for Reached {
    fn add_assign(&mut self, other: Reached) {
        self.migrations += other.migrations;
        self.merges += other.merges;
        self.reoffered_moves += other.reoffered_moves;
        self.timeouts += other.timeouts;
        self.games += other.games;
    }
}

/// A page as it was after its last step.
struct Before {
    at: Millis,
    is_owner: bool,
    owner: PlayerId,
    game: GameId,
    board: Board,
    finished: u32,
    last_scored: Option<GameId>,
    /// When it last slept, was offline or was not the owner.
    interrupted: Millis,
}

#[derive(Default)]
pub struct Oracle {
    pub reached: Reached,
    seats: HashMap<GameId, [PlayerId; 2]>,
    clicks: HashMap<GameId, Vec<(PlayerId, Move)>>,
    /// The longest board that each game's players have seen with a move of their own at its end.
    confirmed: HashMap<GameId, Board>,
    pages: HashMap<Who, Before>,
}

impl Oracle {
    pub fn note_click(&mut self, by: PlayerId, step: Move) {
        self.clicks.entry(step.game).or_default().push((by, step));
    }

    pub fn forget_page(&mut self, who: Who) {
        self.pages.remove(&who);
    }

    pub fn check(&mut self, now: Millis, who: Who, id: PlayerId, page: &Room) {
        let state = page.state();
        let game = &state.game;
        assert!(state.is_valid(), "P{who} holds an invalid state");
        assert!(state.tickets < FORGED, "P{who} believed a forged State");
        check_scores(state);

        let before = self.pages.remove(&who);
        if state.is_paired() {
            let seats = Mark::BOTH.map(|mark| state.player(mark).unwrap().id);
            let known = self.seats.entry(game.id).or_insert(seats);
            assert_eq!(*known, seats, "one game id, two pairs of players");
        }
        if before.as_ref().map(|it| (it.game, it.board)) != Some((game.id, game.board)) {
            let was_owner = before
                .as_ref()
                .is_some_and(|it| it.is_owner && it.game == game.id);
            self.check_marks(id, state, was_owner && page.is_owner());
        }

        let is_offline = || page.view().connection == Connection::Offline;
        let mut interrupted = now;
        if let Some(before) = before.filter(|_| page.next_deadline().is_some()) {
            if before.is_owner && now - before.at < NAP && !is_offline() {
                interrupted = before.interrupted;
            }
            match (before.is_owner, page.is_owner()) {
                (false, true) if before.owner != id => self.reached.migrations += 1,
                (true, false) => self.reached.merges += 1,
                (true, true) => self.check_ruling(&before, state, now - interrupted),
                _ => {}
            }
        }
        let after = Before {
            at: now,
            is_owner: page.is_owner(),
            owner: state.owner,
            game: game.id,
            board: game.board,
            finished: state.finished,
            last_scored: state.last.as_ref().map(|last| last.game),
            interrupted,
        };
        self.pages.insert(who, after);
    }

    /// Each mark was placed by the holder of that seat, in that game, at that ply.
    fn check_marks(&mut self, viewer: PlayerId, state: &State, is_ruling: bool) {
        let (game, board) = (state.game.id, state.game.board);
        let mut is_last_move_own = false;
        for (ply, &cell) in (0..).zip(board.moves()) {
            let author = self.seats[&game][usize::from(ply % 2)];
            let click = (author, Move { game, ply, cell });
            let clicks = self.clicks.get(&game);
            assert!(
                clicks.is_some_and(|clicks| clicks.contains(&click)),
                "nobody made {click:?}"
            );
            is_last_move_own = author == viewer;
        }
        let confirmed = self.confirmed.entry(game).or_default();
        if is_ruling && board.ply() <= confirmed.ply() {
            self.reached.reoffered_moves += 1;
        }
        if is_last_move_own && board.ply() > confirmed.ply() {
            *confirmed = board;
        }
    }

    fn check_ruling(&mut self, before: &Before, state: &State, steady_for: Millis) {
        let Some(last) = state
            .last
            .as_ref()
            .filter(|_| state.finished != before.finished)
        else {
            return;
        };
        assert_eq!(state.finished, before.finished + 1);
        assert_ne!(Some(last.game), before.last_scored, "scored twice");
        self.reached.games += 1;
        if last.reason == Reason::Time {
            self.reached.timeouts += 1;
            assert!(
                steady_for >= TIME_AFTER_OUTAGE,
                "a timeout only {steady_for} ms after the owner was away"
            );
        }
    }

    /// Once both players are back, the game has every move that its author saw.
    pub fn assert_no_move_lost(&self, state: &State) {
        let game = &state.game;
        if let Some(confirmed) = self.confirmed.get(&game.id)
            && game.forfeit.is_none()
            && state.is_paired()
        {
            let (kept, seen) = (game.board.moves(), confirmed.moves());
            assert!(kept.starts_with(seen), "{seen:?} became {kept:?}");
        }
    }
}

fn check_scores(state: &State) {
    let mut total = state.forgotten;
    for member in &state.members {
        total.wins += member.score.wins;
        total.draws += member.score.draws;
        total.losses += member.score.losses;
    }
    assert_eq!(total.wins, total.losses);
    assert_eq!(2 * total.wins + total.draws, 2 * state.finished);
}
