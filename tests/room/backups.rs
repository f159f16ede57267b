//! Back up and Restore.

use noughts_core::formats::{BackupError, MAX_BACKUP_BYTES};
use noughts_core::room::Deed;
use noughts_core::session::Command;
use noughts_core::storage::backup::Backup;
use noughts_core::storage::{Entry, backup};
use noughts_core::table::Request;
use noughts_core::table::charter::Decree;

use crate::keeping::{UNDER_WAY, a_match};
use crate::world::{A, B, C, Values, Who, World, X_WINS};

/// What `src/ui/keeping.rs` does.
impl World {
    fn stored_games(&self, who: Who) -> Vec<Entry> {
        let browser = &self.tabs[who].browser;
        [
            backup::unarchived(&browser.store()),
            browser.local.archived(),
        ]
        .concat()
    }

    pub fn back_up(&self, who: Who) -> String {
        backup::back_up(
            &self.tabs[who].browser.store(),
            &self.stored_games(who),
            "Privé",
        )
    }

    /// Returns how many of its values were damaged.
    pub fn restore_backup(&mut self, who: Who, file: &[u8]) -> Result<usize, BackupError> {
        let (backup, held) = (Backup::read(file)?, self.stored_games(who));
        let (rooms, damaged, browser) = (backup.rooms(), backup.damaged, &self.tabs[who].browser);
        browser.local.archive_all(backup.new_games(&held));
        assert!(backup.merge(&browser.store(), held));
        self.command(who, Command::Restored(rooms));
        Ok(damaged)
    }

    fn restored_elsewhere(&mut self, file: &[u8]) -> Who {
        let who = self.add_tab(Default::default());
        assert_eq!(self.restore_backup(who, file), Ok(0));
        who
    }

    fn stored(&self, who: Who) -> Values {
        self.tabs[who].browser.local.borrow().clone()
    }
}

#[test]
fn a_backup_brings_the_score_the_game_and_the_name_to_another_browser() {
    let mut world = a_match();
    let file = world.back_up(A);
    world.everyone_goes();
    let new = world.restored_elsewhere(file.as_bytes());
    world.assert_has_the_match(new);
    assert_eq!(world.stored(new)["noughts:name"], "P0");
    world.open_alone(B);
    world.play(&[3, 1, 5]);
    assert_eq!(world.score_on(B, new), [2, 1, 1]);
}

#[test]
fn a_backup_names_the_player_of_a_room_that_it_does_not_have() {
    let mut world = a_match();
    let file = world.back_up(A);
    for (new, name) in [(world.add_tab(Default::default()), "P0"), (B, "P1")] {
        let room = format!("first-page-{new}");
        world.close(new);
        world.start_page(new, Command::Enter { room, is_new: true });
        world.settle();
        world.restore_backup(new, file.as_bytes()).unwrap();
        world.settle();
        assert_eq!(world.view(new).name, name);
    }
}

#[test]
fn a_second_tab_that_restores_keeps_its_own_name() {
    let mut world = World::with(1);
    let file = world.back_up(A);
    let second = world.add_tab(world.tabs[A].browser.local.clone());
    world.open(second);
    world.wait(2_000);
    let name = world.view(second).name;
    let file = Backup::read(file.as_bytes()).unwrap();
    world.command(second, Command::Restored(file.rooms()));
    world.settle();
    assert_eq!(world.view(second).name, name);
    assert_ne!(name, "P0");
}

#[test]
fn a_backup_brings_a_group_with_its_standings_and_the_right_to_host_it() {
    let mut world = World::class(1, 2);
    world.start_round();
    let table = world.table_of(B);
    world.play_at(table, X_WINS);
    world.decree(A, Decree::End);
    world.wait(5_000);
    let (file, entries) = (world.back_up(A), world.group(A).entries.clone());
    world.everyone_goes();
    let new = world.restored_elsewhere(file.as_bytes());
    world.open_alone(new);
    let points = |entries: &[noughts_core::room::group_view::Entry]| {
        entries
            .iter()
            .map(|it| it.standing.points)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [points(&world.group(new).entries), points(&entries)],
        [[2, 0]; 2]
    );
    [B, C].into_iter().for_each(|who| world.open_alone(who));
    world.decree(new, Decree::Start);
    world.wait(2_000);
    assert!(world.is_at_board(B));
}

#[test]
fn the_same_file_twice_or_an_older_after_a_newer_changes_nothing() {
    let mut world = a_match();
    let mut files = vec![world.back_up(A)];
    world.play(&[3]);
    files.push(world.back_up(A));
    world.act_on_game(A, Request::Reset);
    world.play(X_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[8]);
    files.push(world.back_up(A));
    world.everyone_goes();
    let new = world.restored_elsewhere(files[2].as_bytes());
    for who in [new, A] {
        let before = world.stored(who);
        for file in files.iter().rev() {
            assert_eq!(world.restore_backup(who, file.as_bytes()), Ok(0));
            assert_eq!(world.stored(who), before);
        }
    }
    // In the other order it comes to the same.
    let other = world.restored_elsewhere(files[0].as_bytes());
    world.restore_backup(other, files[2].as_bytes()).unwrap();
    world.open_alone(other);
    assert_eq!(
        (world.board(other).as_str(), world.score_on(other, other)),
        ("........X", [2, 1, 1])
    );
    assert!(!world.view(other).can.resume);
}

#[test]
fn two_browsers_that_played_on_apart_merge_and_neither_loses_a_game() {
    let mut world = World::with(2);
    world.scorekeeper.is_asleep = true;
    let file = world.back_up(A);
    world.play(X_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[4, 0]);
    world.everyone_goes();
    let laptop = world.restored_elsewhere(file.as_bytes());
    world.open_alone(laptop);
    world.leave(laptop);
    let stranger = world.add_device();
    world.open_alone(stranger);
    world.command(laptop, Command::Rejoin);
    world.wait(40_000);
    world.play(X_WINS);
    let played_there = world.score_on(laptop, laptop).iter().sum::<u32>();
    world.everyone_goes();

    let file = world.back_up(A);
    world.restore_backup(laptop, file.as_bytes()).unwrap();
    world.open_alone(laptop);
    assert_eq!(
        (played_there, world.score_on(laptop, laptop).iter().sum()),
        (1, 2_u32)
    );
    world.open_alone(B);
    world.wait(40_000);
    world.command(laptop, Command::Do(Deed::Resume));
    world.settle();
    assert_eq!(world.board(laptop), UNDER_WAY);
}

#[test]
fn restoring_in_a_room_where_one_is_a_stranger_makes_one_the_player_again() {
    let mut world = a_match();
    let file = world.back_up(A);
    world.close(A);
    let new = world.join();
    world.restore_backup(new, file.as_bytes()).unwrap();
    world.wait(2_000);
    assert_eq!(
        (world.tabs[new].id, world.board(new).as_str()),
        (world.tabs[A].id, UNDER_WAY)
    );
    assert_eq!(
        (world.view(B).people.len(), world.score_on(new, new)),
        (2, [2, 1, 0])
    );
}

#[test]
fn a_backup_has_the_games_that_full_storage_refused() {
    let mut world = a_match();
    world.fill_storage(A);
    world.play(&[3, 1, 5]);
    let file = world.back_up(A);
    world.everyone_goes();
    let new = world.restored_elsewhere(file.as_bytes());
    world.open_alone(new);
    assert_eq!(world.score_on(new, new), [2, 1, 1]);
}

#[test]
fn what_a_later_release_stored_is_left_alone_and_goes_into_backups() {
    let mut world = a_match();
    let later = (
        "noughts:4:player:room".to_owned(),
        "from the future".to_owned(),
    );
    world.tabs[A]
        .browser
        .local
        .borrow_mut()
        .extend([later.clone()]);
    world.reload(A);
    world.wait(2_000);
    world.assert_backup_has(A, std::slice::from_ref(&later.1));
    assert_eq!(world.stored(A)[&later.0], later.1);
}

#[test]
fn a_file_that_was_mailed_or_saved_again_restores_alike() {
    let mut world = a_match();
    let file = world.back_up(A);
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{file}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let rewrapped = file.as_bytes().chunks(50).collect::<Vec<_>>().join(&b'\n');
    let variants: [Vec<u8>; 9] = [
        format!("\u{feff}{file}").into(),
        file.replace('\n', "\r\n").into(),
        file.replace('\n', "\r").into(),
        file.replace('\n', " \u{a0}\n\n").into(),
        file.trim_end().into(),
        format!(
            "Here it is:\n> {}\nSent from my phone",
            file.replace('\n', "\n> ")
        )
        .into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        rewrapped,
    ];
    let clean = world.restored_elsewhere(file.as_bytes());
    for variant in variants {
        let who = world.restored_elsewhere(&variant);
        assert_eq!(world.stored(who), world.stored(clean));
    }
}

#[test]
fn a_wrong_cut_newer_or_oversized_file_is_refused_for_what_it_is() {
    let file = a_match().back_up(A);
    let lines: Vec<&str> = file.lines().collect();
    let cases: [(Vec<u8>, _); 7] = [
        (Vec::new(), BackupError::NotABackup),
        (
            b"Rank,Name,Points\n1,Ann,4\n".into(),
            BackupError::NotABackup,
        ),
        (file[..file.len() / 2].into(), BackupError::Cut),
        (file[..file.len() - 20].into(), BackupError::Cut),
        (
            [&lines[..6], &lines[7..]].concat().join("\n").into(),
            BackupError::Cut,
        ),
        (
            file.replace("BACKUP 1", "BACKUP 2").into(),
            BackupError::Newer,
        ),
        (vec![0; MAX_BACKUP_BYTES + 1], BackupError::TooLarge),
    ];
    for (file, error) in cases {
        assert_eq!(Backup::read(&file).err(), Some(error));
    }
}

#[test]
fn a_stale_copy_that_was_opened_later_does_not_roll_the_table_back() {
    let mut world = a_match();
    world.scorekeeper.is_asleep = true;
    let stale = world.back_up(A);
    world.play(&[3, 1, 5]);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[8, 7]);
    world.everyone_goes();
    let laptop = world.restored_elsewhere(stale.as_bytes());
    world.open_alone(laptop);
    let file = world.back_up(laptop);
    world.everyone_goes();
    world.restore_backup(A, file.as_bytes()).unwrap();
    let once = world.stored(A);
    world.restore_backup(A, file.as_bytes()).unwrap();
    assert_eq!(world.stored(A), once);
    world.open_alone(A);
    assert_eq!(
        (world.board(A).as_str(), world.score_on(A, A)),
        (".......OX", [2, 1, 1])
    );
}
