//! Games on one screen, through storage and backups.

use noughts::screen::{Effect, Intent, Model, Screen};
use noughts_core::storage::{migration::solo_tables, solos};

use crate::world::{A, O_WINS, Who, World, X_WINS, cell};

/// What `src/ui/page.rs` does for one page at the shared table.
struct Page(Model, Who);

impl Page {
    fn open(world: &mut World, who: Who) -> Page {
        let mut page = Page(Model::new(world.rng.u64(..)), who);
        page.read(world);
        page.0.turn_to(Some(3));
        page
    }

    fn read(&mut self, world: &World) {
        let browser = &world.tabs[self.1].browser;
        self.0.restore_solos(solo_tables(&browser.store()));
        let games = [
            solos::unarchived(&browser.store()),
            browser.local.archived(),
        ]
        .concat();
        self.0
            .recall_solos(&solos::earlier(&browser.store(), &games));
    }

    fn act(&mut self, world: &World, intent: Intent) {
        for effect in self.0.apply(intent) {
            if let Effect::StoreSolo(game) = effect
                && (!solos::save(&world.tabs[self.1].browser.store(), &game) || game.is_blank())
            {
                self.read(world);
            }
        }
    }

    fn play(&mut self, world: &World, cells: &[u8]) {
        cells
            .iter()
            .for_each(|&index| self.act(world, Intent::Play(cell(index))));
    }

    /// The score, and the cells that are taken.
    fn shown(&self) -> (String, Vec<usize>) {
        let Screen { tally, grid, .. } = Screen::of(&self.0);
        (
            tally.score,
            (0..9)
                .filter(|&it| grid.squares[it].mark.is_some())
                .collect(),
        )
    }
}

fn copy(world: &mut World, from: Who, to: Who) -> Page {
    let file = world.back_up(from);
    world.restore_backup(to, file.as_bytes()).unwrap();
    let once = world.tabs[to].browser.local.borrow().clone();
    world.restore_backup(to, file.as_bytes()).unwrap();
    assert_eq!(*world.tabs[to].browser.local.borrow(), once);
    Page::open(world, to)
}

#[test]
fn two_browsers_that_finish_different_games_from_one_backup_count_both() {
    // From an empty board, and from one with moves on it.
    for begun in [0, 4] {
        let mut world = World::new(1);
        let (a, b) = (world.add_device(), world.add_device());
        let mut first = Page::open(&mut world, a);
        first.play(&world, X_WINS);
        first.act(&world, Intent::PlayAgain);
        first.play(&world, &X_WINS[..begun]);
        let mut second = copy(&mut world, a, b);
        first.play(&world, &X_WINS[begun..]);
        second.play(&world, &O_WINS[begun..]);
        assert_eq!(copy(&mut world, b, a).shown().0, "2–1");
        assert_eq!(copy(&mut world, a, b).shown().0, "2–1");
    }
}

#[test]
fn a_game_from_a_backup_waits_until_its_table_is_free() {
    let mut world = World::new(1);
    let (a, b) = (world.add_device(), world.add_device());
    Page::open(&mut world, a).play(&world, &[0, 1]);
    Page::open(&mut world, b).play(&world, &[8, 7, 6]);
    assert_eq!(copy(&mut world, b, a).shown().1, [0, 1]);
    let mut page = copy(&mut world, a, b);
    assert_eq!(page.shown().1, [6, 7, 8]);
    page.act(&world, Intent::Reset);
    page.act(&world, Intent::Confirm);
    assert_eq!(page.shown().1, [0, 1]);
}

#[test]
fn a_tab_that_has_missed_a_result_cannot_write_over_it() {
    let mut world = World::new(1);
    let twin = [
        world.add_device(),
        world.add_tab(world.tabs[A].browser.local.clone()),
    ][1];
    let mut first = Page::open(&mut world, A);
    first.play(&world, &X_WINS[..2]);
    let mut stale = Page::open(&mut world, twin);
    first.play(&world, &X_WINS[2..]);
    stale.play(&world, &[8]);
    assert_eq!(stale.shown(), first.shown());
    assert_eq!(Page::open(&mut world, A).shown().0, "1–0");
}
