//! Stored values and backup files that have been damaged or cut.

use std::collections::BTreeSet;

use base64::prelude::*;
use fastrand::Rng;
use noughts_core::formats::{BackupError, Item, decode, read_backup};
use noughts_core::results::Record;

use crate::fixtures::{RELEASE_2, Recording};
use crate::keeping::{UNDER_WAY, a_match};
use crate::world::{A, B, Values, Who, World};

/// Always changes the text: it alters, drops or adds a few characters, or cuts it short.
pub fn spoil(rng: &mut Rng, text: &str) -> String {
    loop {
        let mut chars: Vec<char> = text.chars().collect();
        let start = rng.usize(..=chars.len());
        let run = start..chars.len().min(start + rng.usize(1..=8));
        let junk: Vec<char> = run.clone().map(|_| rng.alphanumeric()).collect();
        match rng.u32(..8) {
            0 => chars.truncate(start),
            1 => drop(chars.drain(run)),
            2 => drop(chars.splice(start..start, junk)),
            3 => chars.insert(start, rng.choice(['猫', ' ', '=', '\0']).unwrap()),
            _ => drop(chars.splice(run, junk)),
        }
        let spoilt: String = chars.into_iter().collect();
        if spoilt != text {
            return spoilt;
        }
    }
}

/// Changes eight characters, this many tenths of the way through each value whose key has `part`.
fn scratch(values: &mut Values, part: &str, tenths: usize, most: usize) -> Vec<String> {
    let chosen = values
        .iter_mut()
        .filter(|it| it.0.contains(part))
        .take(most);
    let scratch = |(_, text): (_, &mut String)| {
        let at = text.len() * tenths / 10;
        text.replace_range(at..at + 8, "XXXXXXXX");
        text.clone()
    };
    chosen.map(scratch).collect()
}

impl World {
    /// Opens a page with nobody else there, for long enough to have read everything.
    pub fn open_alone(&mut self, who: Who) {
        self.open(who);
        self.wait(3_000);
    }

    pub fn assert_backup_has(&self, who: Who, texts: &[String]) {
        let items = read_backup(self.back_up(who).as_bytes()).unwrap();
        let items: Vec<Item> = items.iter().filter_map(|it| decode(it)).collect();
        for text in texts {
            assert!(
                items
                    .iter()
                    .any(|it| matches!(it, Item::Unread(unread) if unread.text == *text))
            );
        }
    }

    fn assert_is_told_once(&mut self, who: Who) {
        assert!(self.notice(who).contains("set aside"));
        self.close(who);
        self.open_alone(who);
        assert_eq!(self.notice(who), "");
    }

    /// Every game with a move in it that the page knows of, at its fullest.
    fn games(&self, who: Who) -> BTreeSet<Record> {
        let room = self.node(who).replica().room();
        let results = room.results().after(None).flatten();
        let all = results.chain(&room.state().table.game);
        all.filter(|it| it.board.ply() > 0).cloned().collect()
    }
}

#[test]
fn damage_to_the_stored_player_costs_nothing() {
    for (part, tenths) in [(":player:", 0), (":player:", 5), (":spare:", 5)] {
        let mut world = a_match();
        world.everyone_goes();
        let damaged = scratch(
            &mut world.tabs[A].browser.local.borrow_mut(),
            part,
            tenths,
            1,
        );
        world.assert_has_the_match(A);
        world.assert_is_told_once(A);
        world.assert_backup_has(A, &damaged);
    }
}

#[test]
fn damage_to_both_copies_of_the_player_costs_only_the_game_under_way() {
    let mut world = a_match();
    world.scorekeeper.is_asleep = true;
    let id = world.tabs[A].id;
    world.everyone_goes();
    for part in [":player:", ":spare:"] {
        scratch(&mut world.tabs[A].browser.local.borrow_mut(), part, 5, 1);
    }
    world.open_alone(A);
    assert_eq!((world.tabs[A].id, world.score_on(A, A)), (id, [2, 1, 0]));
    world.open_alone(B);
    assert_eq!(world.board(A), UNDER_WAY, "the other player has it");
}

#[test]
fn damage_to_a_stored_game_costs_that_game_until_the_other_player_brings_it() {
    let mut world = a_match();
    world.scorekeeper.is_asleep = true;
    world.everyone_goes();
    let damaged = scratch(
        &mut world.tabs[A].browser.local.borrow_mut(),
        ":game:",
        5,
        1,
    );
    world.open_alone(A);
    assert_eq!(
        (world.board(A).as_str(), world.score_on(A, A).iter().sum()),
        (UNDER_WAY, 2_u32)
    );
    world.assert_is_told_once(A);
    world.open_alone(B);
    world.everyone_goes();
    world.assert_has_the_match(A);
    world.assert_backup_has(A, &damaged);
}

#[test]
fn damage_to_what_release_2_stored_costs_at_most_the_game_that_it_hit() {
    let recording = Recording::of(RELEASE_2);
    for (part, tenths, games) in [
        ("player:hv6x7s97ubh", 5, 3),
        ("results:hv6x7s97ubh", 1, 2_u32),
    ] {
        let mut world = recording.world("classic");
        let damaged = scratch(
            &mut world.tabs[A].browser.local.borrow_mut(),
            part,
            tenths,
            1,
        );
        world.open_alone(A);
        assert_eq!(
            (world.view(A).name.as_str(), world.board(A).as_str()),
            ("Ann", UNDER_WAY)
        );
        assert_eq!(world.score_on(A, A).iter().sum::<u32>(), games);
        world.assert_is_told_once(A);
        world.assert_backup_has(A, &damaged);
    }
}

/// Whether every byte of this game is there, wherever the base64 is taken to start.
fn is_in(game: &Record, text: &str) -> bool {
    let Record {
        terms,
        board,
        signatures,
        forfeit,
    } = game;
    let terms = (terms.id, terms.number, terms.kind, terms.players);
    let older = postcard::to_allocvec(&(terms, board, signatures, forfeit)).unwrap();
    let rest = (game.terms.first_to, game.terms.opening);
    let current = postcard::to_allocvec(&(terms, rest, board, signatures, forfeit)).unwrap();
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c));
    runs.flat_map(|run| (0..4).filter_map(|skipped| run.get(skipped..)))
        .any(|run| {
            let bytes = BASE64_STANDARD_NO_PAD
                .decode(&format!("{run}AAA")[..run.len().next_multiple_of(4)])
                .unwrap();
            let bytes = &bytes[..run.len() * 3 / 4];
            [&older, &current]
                .iter()
                .any(|wanted| bytes.windows(wanted.len()).any(|it| it == *wanted))
        })
}

#[test]
fn whatever_is_damaged_in_either_format_no_other_game_is_lost_and_the_value_is_kept() {
    let recording = Recording::of(RELEASE_2);
    let mut whole = recording.world("classic");
    whole.tabs[A]
        .browser
        .local
        .borrow_mut()
        .retain(|key, _| key.contains("hv6x7s97ubh"));
    let older = whole.tabs[A].browser.local.borrow().clone();
    whole.open_alone(A);
    let games = whole.games(A);
    assert_eq!(games.len(), 4);
    whole.close(A);
    let mut current = whole.tabs[A].browser.local.borrow().clone();
    current.retain(|key, _| key.contains("noughts:3:") && !key.contains(":migrated:"));

    let mut rng = Rng::with_seed(1);
    let mut losses = 0;
    for round in 0..600 {
        let mut values = [&older, &current][round % 2].clone();
        let (key, text) = rng
            .choice(&values)
            .map(|(key, text)| (key.clone(), text.clone()))
            .unwrap();
        let spoilt = spoil(&mut rng, &text);
        values.insert(key.clone(), spoilt.clone());
        let mut world = recording.world("classic");
        world.tabs[A].browser.local.replace(values.clone());
        world.open_alone(A);

        let context = format!("round {round}: {key} became {spoilt}");
        let lost: Vec<&Record> = games
            .iter()
            .filter(|it| !world.games(A).contains(it))
            .collect();
        losses += lost.len();
        for game in &lost {
            // Today's values hold a game each, and release 2's many.
            let was_hit = is_in(game, &text) && (round % 2 == 1 || !is_in(game, &spoilt));
            assert!(was_hit, "{context}");
        }
        if world.tabs[A].shown.storage.has_found_damage {
            world.assert_backup_has(A, &[spoilt]);
        } else {
            // Release 2 had no checksum, so a changed name or a clean cut shows nothing.
            let is_in_place = world.tabs[A].browser.local.borrow().get(&key) == Some(&spoilt);
            assert!(
                round % 2 == 0 && (is_in_place || text.starts_with(&spoilt)),
                "{context}"
            );
        }
    }
    assert!(losses > 100, "only {losses} games were hit");
}

#[test]
fn whatever_is_damaged_in_a_backup_it_is_refused_whole_or_costs_what_was_hit() {
    let mut world = a_match();
    world.everyone_goes();
    let file = world.back_up(A);
    let (mut rng, mut outcomes) = (Rng::with_seed(2), BTreeSet::new());
    for round in 0..400 {
        let spoilt = spoil(&mut rng, &file);
        let mut world = World::new(round);
        world.scorekeeper.is_asleep = true;
        world.add_device();
        let before = world.tabs[A].browser.local.borrow().clone();
        let outcome = world.restore_backup(A, spoilt.as_bytes());
        outcomes.insert(format!("{outcome:?}"));
        let Ok(damaged) = outcome else {
            assert_eq!(*world.tabs[A].browser.local.borrow(), before);
            continue;
        };
        world.open_alone(A);
        let games: u32 = world.score_on(A, A).iter().sum();
        // Damage to a full stop joins two values.
        assert!(
            damaged <= 2 && games as usize + 2 * damaged >= 3,
            "{spoilt}"
        );
        assert_eq!(world.board(A), UNDER_WAY, "{spoilt}");
    }
    for outcome in [
        Ok(0),
        Ok(1),
        Err(BackupError::Cut),
        Err(BackupError::NotABackup),
    ] {
        assert!(outcomes.contains(&format!("{outcome:?}")), "{outcomes:?}");
    }
}
