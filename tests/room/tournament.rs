//! Whole tournaments in the simulator, with players who take 2 to 4 s a move.

use noughts_authority::timing::{Millis, SECOND};
use noughts_core::room::Connection;
use noughts_core::room::group_view::Progress;
use noughts_core::table::Request;
use noughts_core::table::charter::{Decree, Length};
use noughts_games::rules::Kind;

use crate::world::{A, Weather, Who, World};

const STEP: Millis = 250;
const MINUTE: Millis = 60 * SECOND;

struct Class {
    world: World,
    /// When each will move, once it is their turn.
    moves_at: Vec<Option<Millis>>,
    /// For how long each has been without a game while another was too.
    waits: Vec<Millis>,
    longest_wait: Millis,
    /// Steps of anyone's presence, and those of them at a board.
    present: u64,
    playing: u64,
}

impl Class {
    fn start(mut world: World, kind: Kind, length: Length) -> Class {
        world.decree(A, Decree::Kind(kind));
        world.decree(A, Decree::Length(length));
        world.decree(A, Decree::Start);
        Class {
            world,
            moves_at: vec![None; 99],
            waits: vec![0; 99],
            longest_wait: 0,
            present: 0,
            playing: 0,
        }
    }

    fn pupils(&self) -> Vec<Who> {
        let is_pupil = |&who: &Who| {
            let shown = &self.world.tabs[who].shown;
            who != A
                && shown.view.connection == Connection::Live
                && !self.world.group(who).is_screen
        };
        self.world.running().filter(is_pupil).collect()
    }

    fn play(&mut self, length: Millis) {
        for _ in 0..length / STEP {
            self.world.wait(STEP);
            let pupils = self.pupils();
            pupils.iter().for_each(|&who| self.take_turn(who));
            let is_on = |&&who: &&Who| self.world.group(who).progress == Progress::Playing;
            let (busy, free): (Vec<Who>, Vec<Who>) = pupils
                .iter()
                .filter(is_on)
                .partition(|&&who| self.world.is_at_board(who));
            self.playing += busy.len() as u64;
            self.present += (busy.len() + free.len()) as u64;
            for (who, wait) in self.waits.iter_mut().enumerate() {
                *wait = if free.contains(&who) {
                    *wait + STEP * Millis::from(free.len() > 1)
                } else {
                    0
                };
                self.longest_wait = self.longest_wait.max(*wait);
            }
        }
    }

    fn take_turn(&mut self, who: Who) {
        let World {
            tabs,
            rng,
            now,
            arbiter,
            ..
        } = &mut self.world;
        let view = &tabs[who].shown.view;
        if view.can.queue {
            self.world.tap(who, Request::Queue);
        } else if !view.can.play {
            self.moves_at[who] = None;
        } else if *now
            >= *self.moves_at[who].get_or_insert_with(|| *now + rng.u64(2_000..=4_000) - STEP)
        {
            let cell = rng
                .choice(view.board.legal_moves().collect::<Vec<_>>())
                .unwrap();
            self.moves_at[who] = None;
            arbiter.note_click(view, cell.0);
            self.world.tap(who, self.world.move_at(who, cell.0));
        }
    }

    fn assert_same_podium(&self) {
        let world = &self.world;
        let standings = |who| {
            world
                .group(who)
                .entries
                .iter()
                .map(|it| it.standing)
                .collect::<Vec<_>>()
        };
        for who in world.running() {
            assert_eq!(world.group(who).progress, Progress::Over, "for P{who}");
            assert_eq!(standings(who), standings(world.owner()), "for P{who}");
        }
        world
            .arbiter
            .assert_points_are_right(world.group(world.owner()));
    }
}

#[test]
fn sixty_four_play_for_twenty_minutes_through_everything() {
    let mut world = World::class(15, 56);
    world.direct_share = 50;
    let screen = world.add_screen();
    let mut class = Class::start(world, Kind::Classic, Length::Minutes20);
    let mut gone: Vec<Who> = Vec::new();
    for minute in 0..20 {
        let pupils = class.pupils();
        let world = &mut class.world;
        gone.drain(..).for_each(|who| world.open(who));
        match minute {
            0..=3 => (0..2).for_each(|_| _ = world.join()),
            5 => {
                world.stop_server();
                class.play(8 * SECOND);
                class.world.start_server();
            }
            8 => world.crash(A),
            11 | 14 => world.crash(world.owner()),
            _ => {}
        }
        let world = &mut class.world;
        for fault in [World::close, World::crash, World::reload] {
            let who = world.rng.choice(&pupils).copied().unwrap();
            if world.is_running(who) && !world.view(who).is_owner {
                fault(world, who);
                gone.extend(Some(who).filter(|&who| !world.is_running(who)));
            }
        }
        class.play(MINUTE);
    }
    gone.into_iter().for_each(|who| class.world.open(who));
    let late = class.world.join();
    class.world.wait(SECOND);
    assert_eq!(
        class.world.view(late).connection,
        Connection::Full,
        "for the 65th"
    );
    class.world.close(late);
    class.play(75 * SECOND);
    class.assert_same_podium();
    assert_eq!(class.world.group(screen).entries.len(), 64);
    let (games, share) = (
        class.world.arbiter.games(),
        class.playing * 100 / class.present,
    );
    println!("{games} games, {share}% of the time at a board");
    assert!(games > 1_000 && share >= 80);

    class.world.open(late);
    class.world.wait(3 * SECOND);
    assert_eq!(
        class.world.view(late).connection,
        Connection::Live,
        "in the place of someone who has gone"
    );
}

#[test]
fn sixteen_are_mostly_at_a_board_and_nobody_of_any_number_waits_long() {
    for (seed, pupils) in (0..).zip([2, 3, 4, 5, 7, 9, 16, 17]) {
        let mut class = Class::start(World::class(seed, pupils), Kind::Classic, Length::Minutes5);
        class.play(6 * MINUTE);
        class.assert_same_podium();
        let (share, wait) = (class.playing * 100 / class.present, class.longest_wait);
        println!("{pupils} players: {share}% of the time at a board, and waits of up to {wait} ms");
        assert!(wait <= 20 * SECOND && (pupils < 16 || share >= 75));
    }
}

#[test]
fn small_groups_agree_after_random_faults_on_a_bad_network() {
    let number = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    for seed in number("FROM", 0)..number("CLASSES", 30) {
        println!("seed {seed}");
        let mut world = World::class(seed, 3 + seed as usize % 4);
        world.network.weather = Weather {
            jitter: 40,
            late: 10,
            repeated: 20,
            lost: 10,
        };
        let kind = [Kind::Classic, Kind::Vanishing][seed as usize % 2];
        let mut class = Class::start(world, kind, Length::Minutes5);
        for _ in 0..8 {
            let world = &mut class.world;
            let anyone = world.rng.usize(..world.tabs.len());
            let who =
                (world.owners().first().copied().filter(|_| world.rng.bool())).unwrap_or(anyone);
            let faults = [
                World::close,
                World::crash,
                World::freeze,
                World::cut_off,
                World::drop_socket,
            ];
            world.rng.choice(faults).unwrap()(world, who);
            let gap = world.rng.choice([1, 6, 15, 40]).unwrap() * SECOND;
            class.play(gap);
            class.world.thaw(who);
            class.world.restore(who);
            if class.world.tabs[who].page.is_none() {
                class.world.open(who);
            }
            class.play(4 * SECOND);
        }
        class.world.heal();
        class.play(8 * SECOND);
        class.world.decree(A, Decree::End);
        class.play(12 * SECOND);
        class.assert_same_podium();
    }
}
