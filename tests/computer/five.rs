//! Hard's tactics at Five in a row, on positions that a plain search of the tests' own has judged.

use fastrand::Rng;
use noughts_games::engine::Level;
use noughts_games::rules::{Board, Cell, Kind, Mark};

use crate::people::FIVES;
use crate::play::{answer, winner};

const STEPS: u32 = 3_000;

/// The empty cells of each line in which `mark` has this many marks, and the other side none.
fn gaps(board: &Board, mark: Mark, held: usize) -> Vec<Cell> {
    let is_open = |line: &&[Cell; 5]| {
        let count = |mark| {
            line.iter()
                .filter(|&&it| board.mark(it) == Some(mark))
                .count()
        };
        count(mark) == held && count(mark.other()) == 0
    };
    let cells = FIVES.iter().filter(is_open).flatten().copied();
    let mut gaps: Vec<Cell> = cells.filter(|&it| board.mark(it).is_none()).collect();
    gaps.sort();
    gaps.dedup();
    gaps
}

/// Whether the side to move wins within this many marks, of both sides, by making only fours.
fn wins_by_fours(board: &Board, marks: u8) -> bool {
    let me = board.turn();
    let wins_after = |four| {
        let next = board.play(four).unwrap();
        let block = gaps(&next, me, 4)[0];
        gaps(&next, me.other(), 4).is_empty()
            && wins_by_fours(&next.play(block).unwrap(), marks - 2)
    };
    !gaps(board, me, 4).is_empty() || (marks > 1 && gaps(board, me, 3).into_iter().any(wins_after))
}

/// Marks scattered over nine by nine cells, anywhere on the board, edges included.
fn positions() -> impl Iterator<Item = Board> {
    (0..).filter_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let corner = rng.u8(..7) * 15 + rng.u8(..7);
        let mut cells: Vec<Cell> = (0..81).map(|n| Cell(corner + n / 9 * 15 + n % 9)).collect();
        rng.shuffle(&mut cells);
        let board = Board::replay(Kind::Five, &cells[..rng.usize(14..36)]).ok()?;
        board.outcome().is_none().then_some(board)
    })
}

fn after_hard(board: &Board) -> Board {
    let cell = answer(board, Level::Hard, board.ply().into(), STEPS);
    board.play(cell.unwrap()).unwrap()
}

#[test]
fn hard_wins_by_fours_from_one_mark_deep_to_nine() {
    for marks in [1, 3, 5, 7, 9] {
        let is_that_deep =
            |it: &Board| (marks == 1 || !wins_by_fours(it, marks - 2)) && wins_by_fours(it, marks);
        for start in positions().filter(is_that_deep).take(12) {
            let mut board = after_hard(&start);
            while board.outcome().is_none() {
                assert_eq!(gaps(&board, board.turn(), 4), [], "{:?}", board.moves());
                let block = gaps(&board, start.turn(), 4).pop().expect("a four");
                board = after_hard(&board.play(block).unwrap());
            }
            assert_eq!(winner(&board), Some(start.turn()));
            assert_eq!(board.ply() - start.ply(), marks, "{:?}", start.moves());
        }
    }
}

#[test]
fn medium_and_hard_block_a_four() {
    let must_block =
        |it: &Board| gaps(it, it.turn().other(), 4).len() == 1 && !wins_by_fours(it, 1);
    for board in positions().filter(must_block).take(50) {
        for level in [Level::Medium, Level::Hard] {
            let block = gaps(&board, board.turn().other(), 4).pop();
            assert_eq!(
                answer(&board, level, 0, STEPS),
                block,
                "{:?}",
                board.moves()
            );
        }
    }
}

/// X has the three, whole or split, in every direction and at every distance from an edge.
#[test]
fn medium_and_hard_block_an_open_three() {
    let mut threats = 0;
    for line in FIVES.iter().step_by(7) {
        for [a, b, c] in [[1, 2, 3], [1, 2, 4]] {
            let mut far = [0, 14, 210, 224]
                .map(Cell)
                .into_iter()
                .filter(|it| !line.contains(it));
            let moves = [
                line[a],
                far.next().unwrap(),
                line[b],
                far.next().unwrap(),
                line[c],
            ];
            let board = Board::replay(Kind::Five, &moves).unwrap();
            let ignored = board.play(far.next().unwrap()).unwrap();
            threats += u32::from(wins_by_fours(&ignored, 3));
            for level in [Level::Medium, Level::Hard] {
                let next = board.play(answer(&board, level, threats.into(), STEPS).unwrap());
                assert!(!wins_by_fours(&next.unwrap(), 3), "{level:?} in {moves:?}");
            }
        }
    }
    assert!(threats > 120, "only {threats} of the threes were open");
}

#[test]
fn hard_blocks_an_open_three_in_a_crowd() {
    let loses_after = |board: &Board, cell| wins_by_fours(&board.play(cell).unwrap(), 3);
    let can_be_saved = |board: &Board| {
        let them = board.turn().other();
        let idle = board.legal_moves().next().unwrap();
        let saves = |cell| !wins_by_fours(&board.play(cell).unwrap(), 9);
        gaps(board, them, 4).is_empty()
            && gaps(board, board.turn(), 3).is_empty()
            && loses_after(board, idle)
            && gaps(board, them, 3).into_iter().any(saves)
    };
    for board in positions().filter(can_be_saved).take(30) {
        assert!(
            !wins_by_fours(&after_hard(&board), 3),
            "{:?}",
            board.moves()
        );
    }
}
