//! Watches every screen in every test, and panics when an invariant breaks.
//!
//! It knows what people tapped and what their pages showed. It never asks a room whether it is
//! right, and has its own idea of the rules.

use std::collections::HashMap;

use noughts::game::Mark;
use noughts::identity::PlayerId;
use noughts::room::{Connection, GameId, Reason, Stage, View};
use noughts::timing::Millis;

use super::network::Who;

/// A name that nobody has, which marks a state as a forgery.
pub const FORGED: &str = "Forged";
/// The ten seconds that follow an outage, less what a fast clock takes off them.
const TIME_AFTER_OUTAGE: Millis = 9_500;
/// A page that has not run for this long was asleep.
const NAP: Millis = 3_300;
const LINES: [[u8; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

/// How often each hard path was taken.
pub type Reached = HashMap<&'static str, u64>;

#[derive(Default)]
struct Game {
    players: Option<[PlayerId; 2]>,
    /// Each position that the player to move has clicked their way to.
    clicked: Vec<Vec<u8>>,
    /// The longest that a player has seen with a move of their own at its end.
    confirmed: Vec<u8>,
}

/// A screen as it last was.
#[derive(Default)]
struct Screen {
    is_owner: bool,
    follows: bool,
    game: GameId,
    moves: Vec<u8>,
    last_result: Option<GameId>,
    /// Since when it has been the owner, awake and in touch.
    steady_since: Option<Millis>,
    frozen_at: Millis,
}

#[derive(Default)]
pub struct Scorekeeper {
    pub reached: Reached,
    /// For tests that make up what a page has stored.
    pub is_asleep: bool,
    games: HashMap<GameId, Game>,
    screens: HashMap<Who, Screen>,
}

fn moves(view: &View) -> Vec<u8> {
    view.board
        .moves()
        .iter()
        .map(|it| it.index() as u8)
        .collect()
}

/// `Some(None)` for a draw.
fn played_ending(moves: &[u8]) -> Option<Option<Mark>> {
    let has_line = |side: usize| {
        let holds = |cell: &u8| moves.iter().skip(side).step_by(2).any(|it| it == cell);
        LINES.iter().any(|line| line.iter().all(holds))
    };
    match (has_line(0), has_line(1)) {
        (true, _) => Some(Some(Mark::X)),
        (_, true) => Some(Some(Mark::O)),
        _ => (moves.len() == 9).then_some(None),
    }
}

impl Scorekeeper {
    /// Someone has clicked `cell` on a screen that showed `view`.
    pub fn note_click(&mut self, view: &View, cell: u8) {
        let mut moves = moves(view);
        if view.seat == Some([Mark::X, Mark::O][moves.len() % 2]) {
            moves.push(cell);
            self.games.entry(view.game).or_default().clicked.push(moves);
        }
    }

    pub fn note_freeze(&mut self, now: Millis, who: Who) {
        self.screens.entry(who).or_default().frozen_at = now;
    }

    pub fn note_thaw(&mut self, now: Millis, who: Who) {
        let screen = self.screens.entry(who).or_default();
        if now - screen.frozen_at >= NAP {
            screen.steady_since = None;
        }
    }

    pub fn see(&mut self, now: Millis, who: Who, view: &View) {
        if self.is_asleep {
            return;
        }
        let mut screen = self.screens.remove(&who).unwrap_or_default();
        let is_live = view.connection == Connection::Live;
        let is_ruling = is_live && view.is_owner;
        self.check_people(who, view);
        self.check_board(&screen, view);
        let result = view
            .last
            .as_ref()
            .filter(|it| screen.last_result != Some(it.game));
        if let (Some(result), Some(since), true) = (result, screen.steady_since, is_ruling) {
            self.reach("results");
            if result.reason == Reason::Time {
                self.reach("timeouts");
                let steady = now - since;
                assert!(
                    steady >= TIME_AFTER_OUTAGE,
                    "a timeout {steady} ms after an outage"
                );
            }
        }
        if is_live && screen.is_owner && !view.is_owner {
            self.reach("merges");
        } else if is_ruling && screen.follows {
            self.reach("migrations");
        }
        if is_live || view.connection == Connection::Joining {
            (screen.is_owner, screen.follows) = (is_ruling, is_live && !is_ruling);
        }
        screen.steady_since = is_ruling.then(|| screen.steady_since.unwrap_or(now));
        screen.last_result = view.last.as_ref().map(|last| last.game);
        (screen.game, screen.moves) = (view.game, moves(view));
        self.screens.insert(who, screen);
    }

    /// Once both players are back, the game has every move that its author saw.
    pub fn assert_no_move_lost(&self, view: &View) {
        if let (Some(game), Stage::Turn(_)) = (self.games.get(&view.game), view.stage) {
            let (kept, seen) = (moves(view), &game.confirmed);
            assert!(kept.starts_with(seen), "{seen:?} became {kept:?}");
        }
    }

    fn reach(&mut self, path: &'static str) {
        *self.reached.entry(path).or_default() += 1;
    }

    fn check_people(&self, who: Who, view: &View) {
        for (n, person) in view.people.iter().enumerate() {
            assert_ne!(
                person.name.as_str(),
                FORGED,
                "P{who} believed a forged state"
            );
            let is_twice = view.people[..n].iter().any(|it| it.id == person.id);
            assert!(!is_twice, "P{who} lists someone twice");
            let played = |game: &&Game| {
                !game.clicked.is_empty() && game.players.is_some_and(|it| it.contains(&person.id))
            };
            let score = person.score;
            let games = (score.wins + score.draws + score.losses) as usize;
            assert!(
                games == 0 || games <= self.games.values().filter(played).count(),
                "P{who} counts more games than {:?} has played",
                person.name
            );
        }
    }

    /// Each mark was placed by the holder of that seat, in that game and position.
    fn check_board(&mut self, before: &Screen, view: &View) {
        let moves = moves(view);
        let game = self.games.entry(view.game).or_default();
        if let (Some(x), Some(o)) = (view.player(Mark::X), view.player(Mark::O)) {
            let players = *game.players.get_or_insert([x.id, o.id]);
            assert_eq!(players, [x.id, o.id], "one game, two pairs of players");
        }
        let shown = match view.stage {
            Stage::Over {
                winner,
                reason: Reason::Line,
            } => Some(winner),
            _ => None,
        };
        assert_eq!(shown, played_ending(&moves), "the ending of {moves:?}");
        if moves.is_empty() || (before.game, &before.moves) == (view.game, &moves) {
            return;
        }
        let was_clicked = |length| game.clicked.iter().any(|it| it[..] == moves[..length]);
        assert!(
            (1..=moves.len()).all(was_clicked),
            "nobody played {moves:?}"
        );
        let is_own = view.seat == Some([Mark::O, Mark::X][moves.len() % 2]);
        if moves.len() > game.confirmed.len() && is_own {
            game.confirmed = moves;
        } else if moves.len() <= game.confirmed.len() && view.is_owner && before.game == view.game {
            self.reach("moves offered again");
        }
    }
}
