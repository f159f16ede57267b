//! Rules of thumb that stand in for people. They share no code with the computer.

use std::sync::LazyLock;

use fastrand::Rng;
use noughts_games::rules::ultimate::{Small, join, small, split};
use noughts_games::rules::{Board, Cell, Kind, Mark};

use crate::play::winner;

/// Every five cells in a line on the large board.
pub static FIVES: LazyLock<Vec<[Cell; 5]>> = LazyLock::new(|| {
    let mut fives = Vec::new();
    for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
        for (row, column) in (0..225).map(|cell| (cell / 15, cell % 15)) {
            if row + 4 * down < 15 && (0..15).contains(&(column + 4 * across)) {
                let cell = |n| Cell(((row + n * down) * 15 + column + n * across) as u8);
                fives.push([0, 1, 2, 3, 4].map(cell));
            }
        }
    }
    fives
});

const THREES: [[u8; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

/// Builds its own lines, and notices another's only when it is one mark short.
pub fn child(board: &Board, rng: &mut Rng) -> Cell {
    let worth = match board.kind() {
        Kind::Five => by_fives(board, [0, 1, 4, 16, 9_000], [0, 0, 0, 0, 1_000]),
        _ => by_threes(board),
    };
    best(board, rng, |cell| worth[cell.index()])
}

/// Weighs both sides' lines, and looks at what a move allows in reply.
pub fn adult(board: &Board, rng: &mut Rng) -> Cell {
    if board.kind() == Kind::Five {
        let worth = by_fives(board, [0, 4, 30, 400, 90_000], [0, 3, 22, 250, 10_000]);
        return best(board, rng, |cell| worth[cell.index()]);
    }
    let worth = by_threes(board);
    best(board, rng, |cell| {
        let next = board.play(cell).unwrap();
        let replies = next.legal_moves().map(|reply| gain(&next, reply));
        let allowed = replies.max().unwrap_or(0);
        2 * gain(board, cell) + worth[cell.index()] - 3 * allowed / 2
    })
}

fn best(board: &Board, rng: &mut Rng, worth: impl Fn(Cell) -> i32) -> Cell {
    let rated = board.legal_moves().map(|it| (worth(it), rng.u32(..), it));
    rated.max().unwrap().2
}

/// What a move wins at once: the game, or a small board.
fn gain(board: &Board, cell: Cell) -> i32 {
    let next = board.play(cell).unwrap();
    let takes_small =
        board.kind() == Kind::Ultimate && small(&next, split(cell)[0]) == Small::Won(board.turn());
    1_000 * i32::from(winner(&next).is_some()) + 20 * i32::from(takes_small)
}

fn by_fives(board: &Board, own: [i32; 5], other: [i32; 5]) -> Vec<i32> {
    by_lines(board, FIVES.iter().copied(), own, other)
}

fn by_threes(board: &Board) -> Vec<i32> {
    let lines: Vec<_> = match board.kind() {
        Kind::Ultimate => (0..9)
            .flat_map(|small| THREES.map(|line| line.map(|place| join(small, place))))
            .collect(),
        _ => THREES.map(|line| line.map(Cell)).into(),
    };
    by_lines(board, lines.into_iter(), [0, 1, 30], [0, 0, 10])
}

/// Each line that only one side has marks in adds to its cells, by how many marks that is.
fn by_lines<const N: usize>(
    board: &Board,
    lines: impl Iterator<Item = [Cell; N]>,
    own: [i32; N],
    other: [i32; N],
) -> Vec<i32> {
    let mut worth = vec![0; board.side().pow(2)];
    for line in lines {
        let count = |mark: Mark| {
            line.iter()
                .filter(|&&it| board.mark(it) == Some(mark))
                .count()
        };
        let added = match (count(board.turn()), count(board.turn().other())) {
            (mine, 0) if mine < N => own[mine],
            (0, theirs) if theirs < N => other[theirs],
            _ => continue,
        };
        line.iter().for_each(|cell| worth[cell.index()] += added);
    }
    worth
}
