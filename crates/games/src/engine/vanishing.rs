//! Vanishing goes round in circles, so it is solved backwards from its endings, once.

use std::sync::OnceLock;

use super::level::{Level, best_of};
use crate::rules::ultimate::LINES;
use crate::rules::{Board, Cell};

/// One side's marks as decimal digits from 1 to 9, the oldest first.
type Hand = usize;
const HANDS: usize = 1_000;

/// The side to move, then the other.
type Position = [Hand; 2];

/// How many more marks are made with best play, or `None` if neither side can force a win. The
/// side to move wins if the number is odd. It leaves out the draw after 60 marks, which changes no
/// move: the quickest win and the slowest loss are best either way.
pub fn marks_to_end(board: &Board) -> Option<u8> {
    static SOLUTION: OnceLock<Vec<Option<u8>>> = OnceLock::new();
    let step = |position, cell: &Cell| after(position, cell.index());
    SOLUTION.get_or_init(solve)[index(board.moves().iter().fold([0; 2], step))]
}

pub fn best_moves(board: &Board, level: Level) -> Vec<Cell> {
    let sight = match level {
        Level::Easy => 0,
        Level::Medium => 2,
        Level::Hard => u8::MAX,
    };
    let worth = |cell| {
        let left = marks_to_end(&board.play(cell).ok()?).filter(|&left| left <= sight)?;
        Some((100 - i32::from(left)) * if left % 2 == 0 { 1 } else { -1 })
    };
    best_of(
        board
            .legal_moves()
            .map(|cell| (cell, worth(cell).unwrap_or(0))),
    )
}

fn solve() -> Vec<Option<u8>> {
    let mut solution = vec![None; HANDS * HANDS];
    let mut is_reached = vec![false; HANDS * HANDS];
    let (mut unvisited, mut open) = (vec![[0; 2]], Vec::new());
    while let Some(position) = unvisited.pop() {
        if std::mem::replace(&mut is_reached[index(position)], true) {
        } else if LINES.contains(&cells(position[1])) {
            solution[index(position)] = Some(0);
        } else {
            let next: Vec<Position> = successors(position).collect();
            unvisited.extend(&next);
            open.push((position, next));
        }
    }
    for left in 1.. {
        let before = open.len();
        open.retain(|(position, next)| {
            let mut next = next.iter().map(|&it| solution[index(it)]);
            let is_decided = match left % 2 {
                1 => next.any(|it| it == Some(left - 1)),
                _ => next.all(|it| it.is_some_and(|it| it % 2 == 1)),
            };
            solution[index(*position)] = is_decided.then_some(left);
            !is_decided
        });
        if open.len() == before {
            break;
        }
    }
    solution
}

fn successors(position: Position) -> impl Iterator<Item = Position> {
    let taken = cells(position[0]) | cells(position[1]);
    let empty = (0..9).filter(move |cell| taken & (1 << cell) == 0);
    empty.map(move |cell| after(position, cell))
}

fn after([mover, other]: Position, cell: usize) -> Position {
    [other, (mover * 10 + cell + 1) % HANDS]
}

fn index([mover, other]: Position) -> usize {
    mover * HANDS + other
}

/// A bit for each.
fn cells(hand: Hand) -> u16 {
    ((1 << (hand / 100)) | (1 << (hand / 10 % 10)) | (1 << (hand % 10))) >> 1
}
