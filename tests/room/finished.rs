//! The finished games that Your games lists.

use noughts_core::formats::{Filed, Item, SoloGame};
use noughts_core::results::{GameId, Reason, Record, Score, Terms};
use noughts_core::storage::finished::{Finished, Reader, Step, scores_by_game};
use noughts_core::storage::solos;
use noughts_core::table::Request;
use noughts_games::engine::Level;
use noughts_games::rules::{Board, Cell, Kind, Mark};

use crate::world::{A, Archive, B, C, O_WINS, Who, World, X_WINS};

impl World {
    /// Up to `most`, and how many entries of the archive that took.
    pub fn finished(&self, who: Who, most: usize) -> (Vec<Finished>, usize) {
        let browser = &self.tabs[who].browser;
        let (mut reader, mut games, mut read) = (Reader::new(&browser.store()), Vec::new(), 0);
        while games.len() < most {
            match reader.step() {
                Step::Game(game) => games.push(*game),
                Step::Read(job) => {
                    let answer = browser.local.run(job).unwrap();
                    read += answer.iter().flatten().count();
                    reader.hear(answer);
                }
                Step::End => break,
            }
        }
        (games, read)
    }

    fn lengths(&self, who: Who) -> Vec<u8> {
        let (games, _) = self.finished(who, usize::MAX);
        games.iter().map(|it| it.game.board.ply()).collect()
    }

    fn meet_in(&mut self, room: &str) {
        self.everyone_goes();
        self.wait(60_000);
        self.room = room.into();
        [A, B].into_iter().for_each(|who| self.open_alone(who));
    }

    fn play_solo(&mut self, id: u64, cells: &[u8]) {
        let cells: Vec<Cell> = cells.iter().copied().map(Cell).collect();
        for (revision, cells) in [(0, &[][..]), (1, &cells)] {
            let game = SoloGame {
                id,
                number: id as u32,
                revision,
                computer: Some(Level::Easy),
                left: Mark::O,
                board: Board::replay(Kind::Classic, cells).unwrap(),
                bare_result: None,
                is_helped: true,
                played_at: 0,
            };
            assert!(solos::save(&self.tabs[A].browser.store(), &game));
        }
        self.wait(1_000);
    }
}

/// Games of 5, 6, 7, 3 and 8 moves in that order, over two rooms and the computer.
fn a_week() -> World {
    let mut world = World::with(2);
    let first = world.room.clone();
    world.play(X_WINS);
    world.meet_in("second");
    world.play(O_WINS);
    world.play_solo(1, &[0, 3, 1, 4, 8, 7, 2]);
    world.meet_in(&first);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[4, 0, 8]);
    world.act_on_game(A, Request::Resign);
    world.play_solo(2, &[0, 3, 1, 4, 8, 7, 6, 5]);
    // Neither a visit nor an unfinished game counts.
    world.meet_in("second");
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[4, 0]);
    world.act_on_game(A, Request::Reset);
    world
}

#[test]
fn they_come_newest_first_over_every_room_and_the_computer() {
    let world = a_week();
    assert_eq!(world.lengths(A), [8, 3, 7, 6, 5]);
    assert_eq!(world.lengths(B), [3, 6, 5]);
    let (games, _) = world.finished(A, 2);
    let [solo, resigned] = &games[..] else {
        panic!()
    };
    assert_eq!(
        (solo.you, solo.computer, solo.is_helped),
        (Some(Mark::O), Some(Level::Easy), true)
    );
    assert_eq!(
        (resigned.you, resigned.game.winner, resigned.game.reason),
        (Some(Mark::O), Some(Mark::X), Reason::Resigned)
    );
    assert_eq!(
        resigned.game.names.clone().map(|it| it.unwrap().shown()),
        ["P1", "P0"]
    );
    assert!(solo.at > resigned.at && resigned.at > 0);
}

#[test]
fn a_backup_keeps_their_order_and_dates_and_lists_none_twice() {
    let mut world = a_week();
    let (file, new) = (world.back_up(A), world.add_tab(Default::default()));
    world.wait(60_000);
    for who in [new, new, A] {
        assert_eq!(world.restore_backup(who, file.as_bytes()), Ok(0));
        assert_eq!(world.finished(who, 9).0, world.finished(A, 9).0);
    }
    assert_eq!(world.lengths(new), [8, 3, 7, 6, 5]);
}

#[test]
fn a_wrong_date_loses_none_and_keeps_a_rooms_games_in_order() {
    let mut world = World::with(2);
    for (days, cells) in [(900, X_WINS), (-900, O_WINS), (0, &[0, 3, 1, 4, 8, 7, 2])] {
        world.misdate(A, days);
        world.play(cells);
        world.act_on_game(A, Request::PlayAgain);
    }
    assert_eq!(world.lengths(A), [7, 6, 5]);
}

#[test]
fn those_that_the_archive_has_refused_are_listed_too() {
    let mut world = World::with(2);
    world.tabs[A].browser.local.archive.set(Archive::Blocked);
    world.play(X_WINS);
    assert_eq!(world.lengths(A), [5]);
    let mut reader = Reader::new(&world.tabs[A].browser.store());
    reader.hear(None);
    assert!(reader.has_gaps);
}

#[test]
fn other_peoples_games_are_listed_until_one_has_played_there() {
    let mut world = World::with(3);
    world.act(A, Request::WinnerStays(true));
    world.play(X_WINS);
    let (watched, _) = world.finished(C, 9);
    assert_eq!(watched.iter().map(|it| it.you).collect::<Vec<_>>(), [None]);
    world.wait(10_000);
    world.play(O_WINS);
    assert_eq!(
        [A, B, C].map(|who| world.lengths(who)),
        [vec![6, 5], vec![5], vec![6]]
    );
}

#[test]
fn a_withdrawn_forfeit_is_no_game_and_a_long_history_is_read_only_as_far_as_it_is_shown() {
    let mut world = World::with(2);
    world.play(X_WINS);
    let game = world.game(A);
    world.close(A);
    let filed = |record, reversals| {
        let room = world.room.clone();
        Item::Game(Box::new(Filed {
            room,
            record,
            reversals,
            filed_at: 0,
        }))
    };
    let numbered = |number: u32| Record {
        terms: Terms {
            id: GameId(number.into()),
            number,
            ..game.terms
        },
        ..game.clone()
    };
    let mut items: Vec<Item> = (100..2_100).map(|it| filed(numbered(it), 0)).collect();
    // Each has two entries, so that some lie across the end of a page.
    for number in 3_000..3_040 {
        let unfinished = Record {
            board: game.board.rewound(2),
            ..numbered(number)
        };
        let forfeit = world.claimed(&unfinished, Mark::X, Reason::Left);
        items.extend([0, 1].map(|reversals| filed(forfeit.clone(), reversals)));
    }
    items.push(filed(numbered(3_040), 0));
    world.plant_items(A, items);
    let (first, read) = world.finished(A, 12);
    assert!(first.len() == 12 && read < 130, "{read}");
    assert_eq!(world.lengths(A), [5; 2_002]);
}

#[test]
fn a_score_splits_by_game() {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.act(A, Request::Kind(Kind::Vanishing));
    world.play(X_WINS);
    let (browser, score) = (&world.tabs[A].browser, |wins, losses| Score {
        wins,
        draws: 0,
        losses,
    });
    let scores = scores_by_game(&browser.store(), &world.room, browser.local.archived());
    assert_eq!(scores, [score(1, 0), score(0, 0), score(0, 0), score(0, 1)]);
}
