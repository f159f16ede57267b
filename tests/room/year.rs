//! A class plays every week for a year, while the test keeps its own score. A is the host.

use std::collections::BTreeMap;

use noughts_core::identity::PlayerId;
use noughts_core::room::Deed;
use noughts_core::room::group_view::{Entry, Progress};
use noughts_core::table::charter::{Decree, GroupRequest, Length};
use serde_json::json;

use crate::world::{A, DAY, DRAW, Who, World, X_WINS};

const PUPILS: usize = 30;
const ROUNDS: usize = 40;
const O_WINS: &[u8] = &[0, 3, 1, 4, 8, 5];

/// Wins, draws and losses, by each pupil's first key.
type Scores = BTreeMap<PlayerId, [u32; 3]>;

struct Year {
    world: World,
    /// Each pupil's first key, and the tab that they use now.
    pupils: Vec<(PlayerId, Who)>,
    rounds: Vec<Scores>,
}

impl Year {
    fn begin() -> Year {
        let mut world = World::class(28, PUPILS);
        world.decree(A, Decree::Length(Length::Minutes5));
        let pupils: Vec<_> = (1..=PUPILS).map(|who| (world.tabs[who].id, who)).collect();
        pupils.iter().for_each(|it| world.close(it.1));
        Year {
            world,
            pupils,
            rounds: Vec::new(),
        }
    }

    fn arrive(&mut self) {
        let world = &mut self.world;
        if world.tabs[A].page.is_none() {
            world.open(A);
        }
        world.thaw(A);
        world.wait(3_000);
        for (first_key, tab) in &mut self.pupils {
            match world.rng.u32(..200) {
                0..20 => {}
                20..22 if !self.rounds.is_empty() => {
                    *tab = world.join();
                    world.wait(2_000);
                    world.perform(*tab, Deed::Claim(*first_key));
                    world.ask_group(A, GroupRequest::Join(*first_key, world.tabs[*tab].id));
                }
                22..28 => {
                    world.open(*tab);
                    world.wait(500);
                    let second = world.add_tab(world.tabs[*tab].browser.local.clone());
                    world.open(second);
                    world.wait(500);
                    world.close(std::mem::replace(tab, second));
                }
                _ => world.open(*tab),
            }
            world.wait(100);
        }
        world.wait(5_000);
    }

    /// Every table that is empty plays one game.
    fn play(&mut self) {
        let (world, scores) = (&mut self.world, self.rounds.last_mut().unwrap());
        let is_ready =
            |world: &World, who| world.is_running(who) && world.tabs[who].shown.view.can.play;
        let movers = self.pupils.iter().filter(|it| is_ready(world, it.1));
        let tables: Vec<[Who; 2]> = movers
            .map(|it| it.1)
            .map(|x| {
                let game = world.tabs[x].shown.view.game;
                let is_opponent = |&who: &Who| {
                    who != x && world.is_running(who) && world.tabs[who].shown.view.game == game
                };
                [
                    x,
                    self.pupils.iter().map(|it| it.1).find(is_opponent).unwrap(),
                ]
            })
            .collect();
        for table in tables {
            let (moves, columns) = world
                .rng
                .choice([(X_WINS, [0, 2]), (DRAW, [1, 1]), (O_WINS, [2, 0])])
                .unwrap();
            world.play_at(table, moves);
            for (who, column) in table.into_iter().zip(columns) {
                let pupil = self.pupils.iter().find(|it| it.1 == who).unwrap();
                scores.entry(pupil.0).or_default()[column] += 1;
            }
        }
    }

    fn lesson(&mut self) {
        self.arrive();
        self.world.start_round();
        self.rounds.push(Scores::new());
        self.play();
        let lid = self.world.rng.u32(..4);
        if lid < 2 {
            self.world.freeze(A);
        }
        self.world.wait(if lid < 2 { 20_000 } else { 4_000 });
        self.play();
        match lid {
            0 => self.world.wait(370_000),
            _ => {
                self.world.thaw(A);
                self.world.wait(8_000);
                self.world.end_round();
            }
        }
        for who in self.world.running().collect::<Vec<_>>() {
            assert_eq!(self.world.group(who).progress, Progress::Over, "for P{who}");
            self.world.close(who);
        }
        self.world.wait(7 * DAY);
    }
}

fn scores(entries: &[Entry]) -> Scores {
    let score = |it: &Entry| {
        let score = it.standing.score;
        assert_eq!(it.standing.points, 2 * score.wins + score.draws);
        (it.standing.id, [score.wins, score.draws, score.losses])
    };
    entries
        .iter()
        .map(score)
        .filter(|it| it.1 != [0; 3])
        .collect()
}

#[test]
fn a_year_of_lessons_ends_with_the_right_standings_on_every_page() {
    let mut year = Year::begin();
    (0..ROUNDS).for_each(|_| year.lesson());
    year.arrive();
    let Year {
        mut world,
        pupils,
        rounds,
    } = year;
    for &(_, tab) in &pupils {
        if !world.is_running(tab) {
            world.open(tab);
        }
    }
    world.wait(120_000);

    let mut sums = Scores::new();
    for (&id, score) in rounds.iter().flatten() {
        let sum = sums.entry(id).or_default();
        *sum = [0, 1, 2].map(|it| sum[it] + score[it]);
    }
    let new_keys = pupils
        .iter()
        .filter(|it| world.tabs[it.1].id != it.0)
        .count();
    let games = sums.values().flatten().sum::<u32>() / 2;
    println!("{games} games, and {new_keys} pupils with a new key");
    assert!(games > 900 && new_keys > 3 && world.running().count() == PUPILS + 1);
    for who in world.running() {
        let term = &world.group(who).term;
        assert_eq!(term.rounds.len(), ROUNDS);
        for (round, wanted) in term.rounds.iter().zip(&rounds) {
            assert_eq!(
                &scores(&round.entries),
                wanted,
                "round {} for P{who}",
                round.number
            );
            assert!(round.is_whole, "round {} for P{who}", round.number);
        }
        assert_eq!(scores(&term.entries), sums, "for P{who}");
    }
}

#[test]
#[ignore = "writes what the host and a pupil hold before the first and last rounds, for a benchmark"]
fn write_stored() {
    let mut year = Year::begin();
    let stored = |Year { world, pupils, .. }: &Year| {
        let held = [A, pupils[0].1].map(|who| world.tabs[who].browser.local.borrow().clone());
        json!({ "room": world.room, "host": held[0], "pupil": held[1] })
    };
    let first = stored(&year);
    (1..ROUNDS).for_each(|_| year.lesson());
    let path = std::env::var("YEAR_FILE").unwrap();
    std::fs::write(path, json!([first, stored(&year)]).to_string()).unwrap();
}
