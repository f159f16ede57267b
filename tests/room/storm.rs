//! What the simulator's people do, and what befalls them.

use noughts_authority::timing::Millis;
use noughts_core::formats::pack_letter;
use noughts_core::identity::Name;
use noughts_core::results::Motion;
use noughts_core::room::Deed;
use noughts_core::session::{Command, LinkPayload};
use noughts_core::table::{FirstMove, MatchRule, Request, TurnLimit};
use noughts_games::rules::{Cell, Kind};

use crate::lies::tell_a_lie;
use crate::world::{DAY, Who, World};

pub struct Storm {
    /// Has altered their page to send what it should not.
    pub liar: Option<Who>,
    /// Chances in a hundred at each step. Calm runs get deep into games, and idle ones run the clock out.
    fault_rate: u32,
    move_rate: u32,
}

impl Storm {
    pub fn brew(world: &mut World) -> Storm {
        let liar = world.rng.usize(..world.tabs.len() * 2);
        let liar = (liar < world.tabs.len()).then_some(liar);
        // Half of them are kept from owning, so that every state that they send is a forgery.
        world.liar = liar.filter(|&it| world.rng.bool() && !world.view(it).is_owner);
        Storm {
            liar,
            fault_rate: world.rng.choice([0, 2, 8, 25]).unwrap(),
            move_rate: world.rng.choice([3, 40, 90]).unwrap(),
        }
    }

    pub fn blow(&self, world: &mut World) {
        let kind = Kind::ALL.get(world.rng.usize(..8)).copied();
        world.tap(0, Request::Kind(kind.unwrap_or_default()));
        let wins = world.rng.choice([0, 0, 2, 3]).unwrap();
        world.tap(0, Request::Match(MatchRule::FirstTo(wins)));
        self.play(world, 8_000);
        world.auditor.audit();
        match world.rng.u32(..7) {
            0 => self.everyone_goes_and_returns(world),
            1 => self.halves_play_on(world),
            2 => self.server_stops(world),
            3 => self.someone_stays_away(world),
            4 => self.someone_loses_their_storage(world),
            5 => self.play_goes_on_by_link(world),
            _ => self.play(world, 15_000),
        }
        self.play(world, 3_000);
    }

    /// They go one by one while the rest play on, so their copies differ. Strangers may be first back.
    fn everyone_goes_and_returns(&self, world: &mut World) {
        let mut order: Vec<Who> = (0..world.tabs.len()).collect();
        world.rng.shuffle(&mut order);
        for &who in &order {
            world.rng.choice([World::close, World::crash]).unwrap()(world, who);
            let gap = world.rng.choice([0, 0, 1_500, 11_000]).unwrap();
            self.play(world, gap);
        }
        world.heal();
        order.iter().for_each(|&who| world.close(who));
        let gap = world
            .rng
            .choice([1_000, 20_000, 3_600_000, 35 * DAY, 800 * DAY])
            .unwrap();
        world.wait(gap);
        world.auditor.audit();
        for &who in &order {
            let days = world.rng.choice([0, 0, 0, 365, -365]).unwrap();
            world.misdate(who, days);
        }
        world.scorekeeper.reach("returns to an empty room");
        for _ in 0..world.rng.choice([0, 0, 1, 2]).unwrap() {
            order.push(world.add_device());
        }
        world.rng.shuffle(&mut order);
        for (back, who) in order.into_iter().enumerate() {
            reopen(world, who);
            let gap = world
                .rng
                .choice([0, 2_000, if back == 0 { 35_000 } else { 4_000 }])
                .unwrap();
            self.play(world, gap);
        }
    }

    fn halves_play_on(&self, world: &mut World) {
        let half: Vec<Who> = (0..world.tabs.len()).filter(|_| world.rng.bool()).collect();
        match world.rng.bool() {
            true => world.split(&half),
            false => world.lose_uplink(&half),
        }
        let length = world.rng.choice([12_000, 40_000]).unwrap();
        self.play(world, length);
    }

    fn server_stops(&self, world: &mut World) {
        world.stop_server();
        let length = world.rng.choice([4_000, 33_000]).unwrap();
        self.play(world, length);
        // A player who goes now has no way back, and their opponent claims at the first chance.
        let mover = world.running().find(|&it| world.view(it).can.play);
        if let Some(who) = mover.filter(|_| world.rng.u32(..4) > 0) {
            world.close(who);
            world.wait(13_000);
        }
        world.start_server();
        for _ in 0..20 {
            for who in world.running().collect::<Vec<_>>() {
                world.tap(who, Request::ClaimWin(world.view(who).game));
            }
            world.wait(300);
        }
    }

    fn someone_stays_away(&self, world: &mut World) {
        let who = world.rng.usize(..world.tabs.len());
        world.close(who);
        self.play(world, 13_000);
    }

    /// Anyone may answer, truly or not, and the old browser may turn out to have everything after all.
    fn someone_loses_their_storage(&self, world: &mut World) {
        let old = world.rng.usize(..world.tabs.len());
        world.close(old);
        let new = world.add_device();
        world.open(new);
        self.play(world, 2_000);
        world.command(new, Command::Do(Deed::Claim(world.tabs[old].id)));
        for _ in 0..4 {
            self.play(world, 2_000);
            let (who, is_them) = (world.rng.usize(..new), world.rng.u32(..8) > 0);
            world.command(who, Command::Do(Deed::Vouch(world.tabs[new].id, is_them)));
        }
    }

    /// Links are opened by anyone, at any time and in any order, but most often as they should be.
    fn play_goes_on_by_link(&self, world: &mut World) {
        let mut links = Vec::new();
        let away = world.rng.usize(..world.tabs.len());
        world.close(away);
        for _ in 0..5 {
            self.play(world, 2_000);
            for who in world.running().collect::<Vec<_>>() {
                if let Some(letter) = world.view(who).letter {
                    world.command(who, Command::Do(Deed::Send));
                    let to = letter.game.terms.player(letter.to);
                    links.push((
                        world.tabs.iter().position(|it| it.id == to),
                        pack_letter(&letter),
                    ));
                    if world.rng.u32(..4) > 0 {
                        world.close(who);
                    }
                }
            }
            let back = world.rng.choice([0, 0, 0, 1, 3]).unwrap();
            if let Some((to, link)) = links.iter().rev().nth(back) {
                let anyone = world.rng.usize(..world.tabs.len());
                let reader = to.filter(|_| world.rng.u32(..6) > 0).unwrap_or(anyone);
                world.close(reader);
                world.open_with(reader, LinkPayload::Game(link.clone()));
                world.scorekeeper.reach("moves by link");
            }
        }
    }

    fn play(&self, world: &mut World, length: Millis) {
        let end = world.now + length;
        while world.now < end {
            if world.rng.u32(..100) < self.fault_rate {
                inflict_a_fault(world);
            }
            if world.rng.u32(..100) < self.move_rate {
                make_a_move(world);
            }
            if world.rng.u32(..100) < 25 {
                press_a_button(world);
            }
            if world.rng.u32(..100) < 12 {
                negotiate(world);
            }
            if world.rng.u32(..250) == 0 {
                let (who, kind) = (
                    world.rng.usize(..world.tabs.len()),
                    world.rng.choice(Kind::ALL),
                );
                world.tap(who, Request::Kind(kind.unwrap()));
            }
            if let Some(liar) = self
                .liar
                .filter(|&it| world.is_running(it) && world.rng.u32(..4) == 0)
            {
                tell_a_lie(world, liar);
            }
            let pause = world.rng.u64(..600);
            world.wait(pause);
        }
    }
}

pub fn reopen(world: &mut World, who: Who) {
    if !world.is_running(who) {
        world.crash(who);
        world.open(who);
    }
}

fn inflict_a_fault(world: &mut World) {
    let people = world.tabs.len();
    let (anyone, other) = (world.rng.usize(..people), world.rng.usize(..people));
    // Faults matter most when they strike an owner.
    let owner = world.owners().first().copied();
    let who = owner.filter(|_| world.rng.bool()).unwrap_or(anyone);
    match world.rng.u32(..18) {
        0 => world.close(who),
        1 => world.crash(who),
        2 => world.reload(who),
        3 | 4 => world.freeze(who),
        5 => world.cut_off(who),
        6 => world.partition(who, other),
        7 => world.split(&[who]),
        8 => world.drop_socket(who),
        9 => world.stop_server(),
        10 => {
            // The worst moment: a move is made that nobody else gets to see.
            world.cut_off(who);
            make_a_move(world);
            world.crash(who);
            world.restore(who);
        }
        11 => {
            let leap = world.rng.u64(5_000..600_000);
            world.skew(who, leap);
        }
        12 | 13 => {
            world.repair();
            world.start_server();
        }
        _ => {
            for who in [anyone, other] {
                world.thaw(who);
                world.restore(who);
                reopen(world, who);
            }
        }
    }
}

pub fn make_a_move(world: &mut World) {
    for who in world.running().collect::<Vec<_>>() {
        let view = &world.tabs[who].shown.view;
        let board = &view.board;
        let mut free: Vec<u8> = board
            .cells()
            .filter(|&it| view.can.play && board.check(it).is_ok())
            .map(|it| it.0)
            .collect();
        if board.kind() == Kind::Five {
            // Crowded into a corner, or no game would end.
            free.sort_by_key(|it| {
                (it / 15).max(it % 15).max(4) + u8::from(it % 2 != board.ply() % 2) * 2
            });
            free.truncate(8);
        }
        if let Some(choice) = world.rng.choice(free) {
            world.tap_cell(who, choice);
        }
    }
}

/// Anyone asks, answers or claims, whether or not the page shows the button.
pub fn negotiate(world: &mut World) {
    let running: Vec<Who> = world.running().collect();
    let Some(anyone) = world.rng.choice(running) else {
        return;
    };
    let asked = world.running().find(|&it| world.view(it).can.answer);
    let who = asked.filter(|_| world.rng.bool()).unwrap_or(anyone);
    let (view, other) = (
        world.view(who),
        world.tabs[world.rng.usize(..world.tabs.len())].id,
    );
    let any_motion = world
        .rng
        .choice([Motion::Draw, Motion::TakeBack, Motion::TakeBack])
        .unwrap();
    let (motion, ply) = view
        .proposal
        .map_or((any_motion, 0), |it| (it.motion, it.ply));
    let deed = match world.rng.u32(..40) {
        0..14 => Deed::Propose(view.game, any_motion),
        14..28 => Deed::Accept(view.game, motion),
        28..33 => return world.tap(who, Request::Decline(view.game, ply)),
        33..36 => {
            let (kind, cell) = (view.settings.kind, Cell(world.rng.u8(..9)));
            Deed::FirstMove(Some(FirstMove { kind, cell }))
        }
        36 => {
            let rules = [
                MatchRule::FirstTo(0),
                MatchRule::FirstTo(2),
                MatchRule::FairOpenings(false),
            ];
            let rule = world.rng.choice(rules).unwrap();
            return world.tap(who, Request::Match(rule));
        }
        37 => Deed::Vouch(other, true),
        _ => Deed::Resume,
    };
    world.command(who, Command::Do(deed));
}

/// Any button, whether or not the page shows it.
pub fn press_a_button(world: &mut World) {
    let running: Vec<Who> = world.running().collect();
    let Some(who) = world.rng.choice(running) else {
        return;
    };
    let game = world.tabs[who].shown.view.game;
    let request = match world.rng.u32(..60) {
        0 => return world.command(who, Command::Leave),
        1 => {
            let is_solo = world.rng.bool();
            return world.command(who, Command::Solo(is_solo));
        }
        2..4 => Request::Reset(game),
        4..10 => Request::PutBack(game),
        10 => Request::Resign(game),
        11 => Request::Watch,
        12..16 => Request::Queue,
        16..26 => Request::ClaimWin(game),
        26..29 => Request::WinnerStays(world.rng.bool()),
        29..35 => Request::TurnLimit(TurnLimit::Seconds10),
        35 => Request::TurnLimit(world.rng.choice(TurnLimit::ALL).unwrap()),
        36 => Request::Rename(Name::generated([world.rng.u8(..), 0])),
        _ => Request::PlayAgain(game),
    };
    world.tap(who, request);
}
