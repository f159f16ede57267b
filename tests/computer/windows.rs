//! A second solver for short wins at Five in a row, which counts the marks in every run of five cells.
//!
//! A mark never hurts its owner. So a win that cannot be had if the defender passes cannot be had at
//! all, and a move that lies in no run which could be filled in time can only be a block.

use std::cmp::Reverse;
use std::sync::LazyLock;

use noughts_games::rules::Board;

static RUNS: LazyLock<Vec<[usize; 5]>> = LazyLock::new(|| {
    let starts =
        (0..225).flat_map(|cell| [[0, 1], [1, 0], [1, 1], [1, -1]].map(|step| (cell, step)));
    let run = |(cell, [down, across]): (i32, [i32; 2])| {
        let fits = cell / 15 + 4 * down < 15 && (0..15).contains(&(cell % 15 + 4 * across));
        fits.then(|| [0, 1, 2, 3, 4].map(|n| (cell + n * (15 * down + across)) as usize))
    };
    starts.filter_map(run).collect()
});

/// Small enough that a run's sum tells how many it has of each.
const ATTACKER: u8 = 1;
const DEFENDER: u8 = 8;

struct Windows {
    is_empty: [bool; 225],
    sums: Vec<u8>,
    runs_through: Vec<Vec<usize>>,
}

pub fn wins_within(board: &Board, moves: u8) -> bool {
    let mut windows = Windows {
        is_empty: [true; 225],
        sums: vec![0; RUNS.len()],
        runs_through: vec![Vec::new(); 225],
    };
    for (index, run) in RUNS.iter().enumerate() {
        run.iter()
            .for_each(|&cell| windows.runs_through[cell].push(index));
    }
    for (cell, mark) in board
        .cells()
        .filter_map(|it| Some((it.index(), board.mark(it)?)))
    {
        windows.flip(
            cell,
            if mark == board.turn() {
                ATTACKER
            } else {
                DEFENDER
            },
        );
    }
    board.outcome().is_none() && windows.attack(moves)
}

impl Windows {
    fn attack(&mut self, moves: u8) -> bool {
        if moves <= 1 || self.sums.contains(&(4 * ATTACKER)) {
            return moves > 0 && self.sums.contains(&(4 * ATTACKER));
        }
        let tries = match self.sums.contains(&(4 * DEFENDER)) {
            true => self.cells_in(|sum| sum == 4 * DEFENDER),
            false => self.cells_in(|sum| sum < DEFENDER && sum + moves >= 5),
        };
        (tries.into_iter()).any(|cell| self.with(cell, ATTACKER, |it| it.is_helpless(moves - 1)))
    }

    fn is_helpless(&mut self, moves: u8) -> bool {
        !self.sums.contains(&(4 * DEFENDER))
            && self.attack(moves)
            && (self.cells_in(|_| true).into_iter())
                .all(|cell| self.with(cell, DEFENDER, |it| it.attack(moves)))
    }

    /// The empty ones of these runs, those in the attacker's fullest first.
    fn cells_in(&self, is_wanted: impl Fn(u8) -> bool) -> Vec<usize> {
        let mut runs: Vec<usize> = (0..RUNS.len())
            .filter(|&it| is_wanted(self.sums[it]))
            .collect();
        runs.sort_by_key(|&it| (self.sums[it] >= DEFENDER, Reverse(self.sums[it])));
        let mut is_left = self.is_empty;
        let cells = runs.into_iter().flat_map(|it| RUNS[it]);
        cells
            .filter(|&cell| std::mem::take(&mut is_left[cell]))
            .collect()
    }

    fn with(&mut self, cell: usize, side: u8, look: impl FnOnce(&mut Self) -> bool) -> bool {
        self.flip(cell, side);
        let seen = look(self);
        self.flip(cell, side);
        seen
    }

    fn flip(&mut self, cell: usize, side: u8) {
        self.is_empty[cell] ^= true;
        let change = if self.is_empty[cell] {
            side.wrapping_neg()
        } else {
            side
        };
        for &run in &self.runs_through[cell] {
            self.sums[run] = self.sums[run].wrapping_add(change);
        }
    }
}
