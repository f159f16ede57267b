//! Watches every screen in every test, and panics when an invariant breaks.
//!
//! It knows what people tapped and what their pages showed. It never asks a room whether it is
//! right, and has its own idea of the rules.

use std::collections::{BTreeMap, HashMap};

use noughts_authority::timing::Millis;
use noughts_core::identity::PlayerId;
use noughts_core::results::{GameId, GameResult, Motion, Reason};
use noughts_core::room::{Connection, Deed, Stage, View};
use noughts_core::table::News;
use noughts_games::rules::{Kind, Mark};

use super::consents::Consents;
use super::network::Who;
use super::referee::{Worth, is_legal};
use super::scorebook::{Game, Ruling, moves};

/// A name that nobody has, which marks a state as a forgery.
pub const FORGED: &str = "Forged";
/// The ten seconds that a turn has after an outage, less what a fast clock takes off them.
const TURN_AFTER_OUTAGE: Millis = 9_500;
/// The same for the five that a seat has.
const SEAT_AFTER_OUTAGE: Millis = 4_500;
/// A page that has not run for this long was asleep.
const NAP: Millis = 3_300;
/// Ten seconds, and the time that it can take a page to find that it is out of touch.
const LONG_BREAK: Millis = 13_000;
/// How long a Leave can take to be acted on.
const LEAVING: Millis = 15_000;

/// How often each hard path was taken.
pub type Reached = BTreeMap<&'static str, u64>;

/// A screen as it last was.
#[derive(Default)]
struct Screen {
    was_owner: bool,
    was_follower: bool,
    game: GameId,
    moves: Vec<u8>,
    /// Who was here, if it was live.
    present: Vec<PlayerId>,
    last_result: Option<GameResult>,
    /// How many people it listed, and their games added up.
    people: usize,
    games: u32,
    /// Since when it has been the owner, awake and in touch.
    steady_since: Option<Millis>,
    /// Since when it has been closed, frozen or out of touch.
    out_since: Option<Millis>,
    /// It lost touch because it could not reach the server, and has been open since.
    is_excused: bool,
    frozen_at: Millis,
    /// For those whom it has seen since its last long break, the server's uptime when it last did.
    saw: HashMap<PlayerId, Millis>,
}

#[derive(Default)]
pub struct Scorekeeper {
    pub reached: Reached,
    /// For tests that make up what a page has stored.
    pub is_asleep: bool,
    /// Those who still have a local network, and no way to the server.
    pub without_uplink: Vec<Who>,
    games: HashMap<GameId, Game>,
    consents: Consents,
    /// Those who gave up just after a take-back, whose game no screen may have shown.
    unshown_losses: Vec<PlayerId>,
    /// Who has been told that a new key is known again, and that key.
    recognised: Vec<(Who, PlayerId)>,
    screens: HashMap<Who, Screen>,
    left_at: HashMap<PlayerId, Millis>,
    downtime: Millis,
    down_since: Option<Millis>,
}

fn mover(moves: &[u8]) -> Mark {
    [Mark::X, Mark::O][moves.len() % 2]
}

impl Scorekeeper {
    /// Someone has clicked `cell` on a screen that showed `view`.
    pub fn note_click(&mut self, view: &View, cell: u8) {
        let mut moves = moves(view);
        if view.seat == Some(mover(&moves)) && is_legal(view.board.kind(), &moves, cell) {
            moves.push(cell);
            let game = self.games.entry(view.game).or_default();
            game.kind = Some(view.board.kind());
            game.clicked.push(moves);
        }
    }

    pub fn note_deed(&mut self, id: PlayerId, view: &View, deed: Deed) {
        self.consents.note(id, view, deed, &self.games);
        if let Some(game) = self.games.get_mut(&view.game) {
            game.is_draw_agreed = self.consents.agreed(view.game, Motion::Draw).count() > 0;
        }
    }

    /// It may apply to any unfinished game of theirs: the one on their screen can be out of date.
    pub fn note_resignation(&mut self, who: Who, id: PlayerId) {
        let game = self.screens.get(&who).map(|it| it.game).unwrap_or_default();
        if self.consents.agreed(game, Motion::TakeBack).count() > 0 {
            self.unshown_losses.push(id);
        }
        for game in self.games.values_mut() {
            if let Some(worth) = game.mark_of(id).map(|it| Worth::WinFor(it.other())) {
                let has_seen_it_end = game.shown.iter().any(|it| it.0 == who && it.2);
                game.given_up.push(worth);
                game.given_up_unaware
                    .extend((!has_seen_it_end).then_some((worth, game.longest())));
            }
        }
    }

    pub fn note_reset(&mut self, view: &View) {
        if let Some(game) = self.games.get_mut(&view.game) {
            game.was_reset |= view.seat.is_some() && view.can.reset;
        }
    }

    pub fn note_leave(&mut self, now: Millis, who: Who, id: PlayerId) {
        self.left_at.insert(id, now);
        self.note_resignation(who, id);
    }

    /// One of these has let the other know their public address.
    pub fn note_exposure(&mut self, pair: [PlayerId; 2]) {
        let is_theirs = |game: &&Game| pair.iter().all(|&id| game.mark_of(id).is_some());
        let mut games = self.games.values().filter(is_theirs);
        assert!(
            games.any(|it| it.longest() >= 2),
            "a stranger learned a public address"
        );
        self.reach("addresses shared");
    }

    pub fn note_slander(&mut self, game: GameId) {
        self.games.entry(game).or_default().is_slandered = true;
    }

    pub fn note_server(&mut self, now: Millis, is_up: bool) {
        self.downtime += self.down_since.take().map_or(0, |since| now - since);
        self.down_since = (!is_up).then_some(now);
    }

    pub fn note_freeze(&mut self, now: Millis, who: Who) {
        let screen = self.screens.entry(who).or_default();
        screen.frozen_at = now;
        screen.out_since.get_or_insert(now);
    }

    pub fn note_thaw(&mut self, now: Millis, who: Who) {
        let screen = self.screens.entry(who).or_default();
        if now - screen.frozen_at >= NAP {
            screen.steady_since = None;
        }
        if now - screen.frozen_at > LONG_BREAK {
            screen.saw.clear();
            screen.present.clear();
        }
        screen.out_since.take_if(|since| *since == screen.frozen_at);
    }

    pub fn reach(&mut self, path: &'static str) {
        *self.reached.entry(path).or_default() += 1;
    }

    pub fn see(&mut self, now: Millis, who: Who, view: &View) {
        if self.is_asleep {
            return;
        }
        let mut screen = self.screens.remove(&who).unwrap_or_default();
        let is_live = view.connection == Connection::Live;
        let is_ruling = is_live && view.is_owner;
        let (uptime, is_server_out) = (
            self.uptime(now),
            self.down_since.is_some() || self.without_uplink.contains(&who),
        );
        screen
            .saw
            .extend(screen.present.drain(..).map(|id| (id, uptime)));
        if !is_live {
            screen.is_excused = view.connection != Connection::Joining
                && (screen.is_excused || (screen.out_since.is_none() && is_server_out));
            screen.out_since.get_or_insert(now);
        } else if screen
            .out_since
            .take()
            .is_some_and(|since| now - since > LONG_BREAK && !screen.is_excused)
        {
            screen.saw.clear();
        }
        screen.is_excused &= !is_live;
        self.check_board(who, &screen, view);
        self.check_people(who, view);
        for news in &view.news {
            if let News::Vouched(new) = news {
                assert!(self.consents.keys_of(new.id).len() > 1, "nobody vouched");
                if !self.recognised.contains(&(who, new.id)) {
                    self.recognised.push((who, new.id));
                    self.reach("vouches");
                }
            }
        }
        let result = view
            .last
            .as_ref()
            .filter(|_| view.last != screen.last_result);
        if let Some(result) = result.filter(|_| is_ruling) {
            self.check_ruling(now, who, &screen, view, result);
        }
        self.count_paths(&mut screen, view);
        screen.steady_since = is_ruling.then(|| screen.steady_since.unwrap_or(now));
        let present = view.people.iter().filter(|it| is_live && !it.is_away);
        screen.present.extend(present.map(|person| person.id));
        if let (Some(since), Some(game)) = (screen.steady_since, self.games.get_mut(&view.game))
            && game
                .players
                .is_some_and(|it| it.iter().any(|id| screen.present.contains(id)))
            && !game.keepers.contains(&(who, since))
        {
            game.keepers.push((who, since));
        }
        (screen.game, screen.moves, screen.last_result) =
            (view.game, moves(view), view.last.clone());
        self.screens.insert(who, screen);
    }

    /// Once both players are back, the game has every move that its author saw.
    pub fn assert_no_move_lost(&self, view: &View) {
        if let (Some(game), Stage::Turn(_)) = (self.games.get(&view.game), view.stage) {
            let (kept, seen) = (moves(view), &game.confirmed);
            // An owner who missed a Reset can bring the game back, and its player then move otherwise.
            let is_replayed = game.was_reset && !seen.starts_with(&kept);
            assert!(
                kept.starts_with(seen) || is_replayed,
                "{seen:?} became {kept:?}"
            );
        }
    }

    /// Every result that was shown to someone who has returned counts, once, and nothing else does.
    pub fn assert_scores_are_right(&self, view: &View, has_returned: &dyn Fn(Who) -> bool) {
        for person in &view.people {
            let (mut least, mut most) = ([0; 3], [0; 3]);
            let keys = self.consents.keys_of(person.id);
            // With more keys, a claim may have been too late to count.
            let is_known = keys.len() == 2
                && self.consents.is_well_founded(&keys, &self.games)
                && self
                    .recognised
                    .iter()
                    .any(|&(who, id)| keys.contains(&id) && has_returned(who));
            let theirs = self.games.values().flat_map(|game| {
                (keys.iter()).filter_map(move |&id| Some((game, game.mark_of(id)?, id)))
            });
            for (game, mark, id) in theirs.clone() {
                let mut allowed = game.may_be_worth(has_returned);
                allowed.extend((id != person.id && !is_known).then_some(Worth::Nothing));
                for column in 0..3 {
                    let counts = allowed.iter().map(|worth| worth.to(mark)[column]);
                    least[column] += counts.clone().min().unwrap_or(0);
                    most[column] += counts.max().unwrap_or(0);
                }
            }
            for loser in &self.unshown_losses {
                most[2 * usize::from(keys.contains(loser))] += 1;
            }
            let score = [person.score.wins, person.score.draws, person.score.losses];
            assert!(
                (0..3).all(|it| (least[it]..=most[it]).contains(&score[it])),
                "{:?} has {score:?}, and should have {least:?} to {most:?}, from {:?}",
                person.name,
                theirs.collect::<Vec<_>>()
            );
        }
    }

    /// The standing in a match is that of its games, where it is certain what each was worth.
    pub fn assert_match_is_right(&mut self, view: &View, has_returned: &dyn Fn(Who) -> bool) {
        let (Some(x), Some(o)) = (view.player(Mark::X), view.player(Mark::O)) else {
            return;
        };
        let mut games: Vec<&Game> = (self.games.values())
            .filter(|it| it.mark_of(x.id).and(it.mark_of(o.id)).is_some())
            .collect();
        games.sort_by_key(|it| it.order);
        let has_one_key = |id| self.consents.keys_of(id).len() == 1;
        let is_one_story = !self.reached.contains_key("owners who met")
            && !self.reached.contains_key("returns to an empty room");
        let (mut first_to, mut wins) = (0, [0; 2]);
        for game in games {
            let mut allowed = game.may_be_worth(has_returned);
            allowed.dedup();
            let is_on_table = std::ptr::eq(game, &self.games[&view.game]);
            if allowed.len() > 1 || !(is_one_story && has_one_key(x.id) && has_one_key(o.id)) {
                return;
            }
            if allowed[0] == Worth::Nothing && !is_on_table {
                continue;
            }
            let most = wins[0].max(wins[1]);
            if most >= first_to || most >= game.first_to {
                wins = [0; 2];
            }
            first_to = game.first_to;
            if let Worth::WinFor(mark) = allowed[0] {
                wins[usize::from(game.mark_of(x.id) != Some(mark))] += 1;
            }
            if is_on_table {
                break;
            }
        }
        if first_to > 0
            && self
                .games
                .values()
                .all(|it| it.order <= self.games[&view.game].order)
        {
            assert_eq!(
                (view.series.first_to, view.series.wins),
                (first_to, wins),
                "the match"
            );
            if wins != [0; 2] {
                self.reach("matches counted");
            }
        }
    }

    fn uptime(&self, now: Millis) -> Millis {
        self.down_since.unwrap_or(now) - self.downtime
    }

    fn count_paths(&mut self, screen: &mut Screen, view: &View) {
        let is_live = view.connection == Connection::Live;
        if is_live && screen.was_owner && !view.is_owner {
            self.reach("owners who met");
        } else if is_live && view.is_owner && screen.was_follower {
            self.reach("changes of owner");
        }
        if is_live || view.connection == Connection::Joining {
            (screen.was_owner, screen.was_follower) =
                (is_live && view.is_owner, is_live && !view.is_owner);
        }
        let games = view
            .people
            .iter()
            .map(|it| it.score.wins + it.score.draws + it.score.losses)
            .sum();
        let is_same_room = view.last == screen.last_result && view.game == screen.game;
        if screen.games > 0
            && games > screen.games
            && is_same_room
            && view.people.len() == screen.people
        {
            self.reach("merges of diverged results");
        }
        (screen.games, screen.people) = (games, view.people.len());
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
            let keys = self.consents.keys_of(person.id);
            let seats = |game: &Game| keys.iter().filter_map(|&id| game.mark_of(id)).count();
            let played = self.games.values().filter(|it| it.longest() > 0).map(seats);
            let score = person.score;
            let games = (score.wins + score.draws + score.losses) as usize;
            assert!(
                games == 0 || games <= played.sum::<usize>() + self.unshown_losses.len(),
                "P{who} counts more games than {:?} has played",
                person.name
            );
        }
    }

    /// Each mark was placed by the holder of that seat, in that game and position.
    fn check_board(&mut self, who: Who, before: &Screen, view: &View) {
        let (moves, kind) = (moves(view), view.board.kind());
        let order = self.games.len();
        let game = self.games.entry(view.game).or_insert_with(|| Game {
            order,
            first_to: view.series.first_to,
            ..Game::default()
        });
        if let (Some(x), Some(o)) = (view.player(Mark::X), view.player(Mark::O)) {
            let players = *game.players.get_or_insert([x.id, o.id]);
            assert_eq!(players, [x.id, o.id], "one game, two pairs of players");
            let gave_up = |mark: &Mark| self.unshown_losses.contains(&players[*mark as usize]);
            for loser in Mark::BOTH
                .into_iter()
                .filter(gave_up)
                .filter(|_| game.order == order)
            {
                game.given_up.push(Worth::WinFor(loser.other()));
            }
            assert_eq!(kind, *game.kind.get_or_insert(kind), "one game, two kinds");
        }
        let mut on_board = Worth::Nothing;
        if let Stage::Over { winner, reason } = view.stage {
            let shown = (who, Worth::of(winner), reason == Reason::Line);
            on_board = if shown.2 { shown.1 } else { on_board };
            assert!(
                reason != Reason::Resigned || game.given_up.contains(&shown.1),
                "nobody resigned"
            );
            let mut agreed = self.consents.agreed(view.game, Motion::Draw);
            assert!(
                reason != Reason::Agreed || agreed.any(|it| it.1 == moves),
                "nobody agreed to a draw"
            );
            if !game.shown.contains(&shown) {
                game.shown.push(shown);
                if reason == Reason::Agreed {
                    *self.reached.entry("agreed draws").or_default() += 1;
                }
            }
        }
        assert_eq!(
            on_board,
            Worth::of_board(kind, &moves),
            "the ending of {moves:?}"
        );
        if moves.is_empty() || (before.game, &before.moves) == (view.game, &moves) {
            return;
        }
        let was_clicked = |length| game.clicked.iter().any(|it| it[..] == moves[..length]);
        let is_longer = before.game == view.game && moves.starts_with(&before.moves);
        let checked = if is_longer { before.moves.len() } else { 0 };
        let unclicked = (checked + 1..=moves.len()).rfind(|&it| !was_clicked(it));
        let opening = &moves[..unclicked.unwrap_or(0)];
        if !game.opening.starts_with(opening) {
            let players = game
                .players
                .unwrap_or_else(|| panic!("nobody played {moves:?}"));
            let reason = self.consents.explain(kind, players, opening, &self.games);
            self.reach(reason.unwrap_or_else(|| panic!("nobody played {moves:?}")));
            self.games.entry(view.game).or_default().opening = opening.to_vec();
        }
        let game = self.games.entry(view.game).or_default();
        if moves.len() > game.confirmed.len() && view.seat == Some(mover(&moves).other()) {
            game.confirmed = moves;
        } else if moves.len() <= game.confirmed.len() && view.is_owner && before.game == view.game {
            self.reach("moves offered again");
        }
        if on_board != Worth::Nothing && view.is_owner {
            self.reach(match kind {
                Kind::Classic => "ends of Classic",
                Kind::Ultimate => "ends of Ultimate",
                Kind::Five => "ends of Five in a row",
                Kind::Vanishing => "ends of Vanishing",
            });
        }
    }

    /// An owner has just shown `result`. If it is a forfeit of its own ruling, it must be fair.
    fn check_ruling(
        &mut self,
        now: Millis,
        who: Who,
        before: &Screen,
        view: &View,
        result: &GameResult,
    ) {
        let uptime = self.uptime(now);
        let game = self.games.entry(result.game).or_default();
        let (worth, is_played) = (Worth::of(result.winner), result.reason == Reason::Line);
        let is_known = is_played || game.is_slandered || result.reason == Reason::Resigned;
        let (Some(loser), Some(players), false) =
            (result.winner.map(Mark::other), game.players, is_known)
        else {
            return;
        };
        let loser_id = players[loser as usize];
        let moves = if view.game == result.game {
            moves(view)
        } else {
            before.moves.clone()
        };
        let has_left = self
            .left_at
            .get(&loser_id)
            .is_some_and(|&at| now < at + LEAVING);
        let is_repeat = game.rulings.iter().any(|it| it.worth == worth);
        let is_still_steady = |&(saver, since): &(Who, Millis)| {
            self.screens
                .get(&saver)
                .is_some_and(|it| it.steady_since == Some(since))
        };
        let is_contested = game.keepers.iter().any(is_still_steady);
        game.rulings.push(Ruling {
            worth,
            after_moves: moves.len(),
            is_contested,
        });
        if is_repeat
            || (result.reason == Reason::Left && (has_left || game.given_up.contains(&worth)))
        {
            return;
        }
        game.shown.push((who, worth, false));
        if result.reason == Reason::Time {
            let steady = before.steady_since.map_or(0, |since| now - since);
            assert!(
                steady >= TURN_AFTER_OUTAGE,
                "a timeout {steady} ms after an outage"
            );
            assert_eq!(loser, mover(&moves), "the wrong player ran out of time");
            return self.reach("timeouts");
        }
        let gone_at = before
            .saw
            .get(&loser_id)
            .expect("a ruling on an absence that it did not see");
        let chance = uptime - gone_at;
        assert!(
            chance >= SEAT_AFTER_OUTAGE,
            "a forfeit with only {chance} ms to come back in"
        );
        self.reach("forfeits for absence");
    }
}
