//! The scorekeeper's own idea of the four games. It shares nothing with the room's but their names.

use noughts_games::rules::{Kind, Mark};

/// What a game counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    Nothing,
    Draw,
    WinFor(Mark),
}

impl Worth {
    pub fn of(winner: Option<Mark>) -> Worth {
        winner.map_or(Worth::Draw, Worth::WinFor)
    }

    /// `Nothing` if the board has not decided it.
    pub fn of_board(kind: Kind, moves: &[u8]) -> Worth {
        let grid = grid(kind, moves);
        let (winner, is_drawn) = match kind {
            Kind::Classic => (winner(&grid, 3, 3), moves.len() == 9),
            Kind::Vanishing => (winner(&grid, 3, 3), moves.len() == 60),
            Kind::Five => (winner(&grid, 15, 5), moves.len() == 225),
            Kind::Ultimate => {
                let won: Vec<_> = (0..9).map(|n| winner(&small(&grid, n), 3, 3)).collect();
                (winner(&won, 3, 3), (0..9).all(|n| is_closed(&grid, n)))
            }
        };
        match winner {
            None if !is_drawn => Worth::Nothing,
            _ => Worth::of(winner),
        }
    }

    /// Wins, draws and losses.
    pub fn to(self, mark: Mark) -> [u32; 3] {
        let is = |worth| u32::from(self == worth);
        [
            is(Worth::WinFor(mark)),
            is(Worth::Draw),
            is(Worth::WinFor(mark.other())),
        ]
    }
}

pub fn is_legal(kind: Kind, moves: &[u8], cell: u8) -> bool {
    let (grid, cell) = (grid(kind, moves), usize::from(cell));
    let is_allowed = kind != Kind::Ultimate || {
        let here = cell / 27 * 3 + cell % 9 / 3;
        let sent = moves
            .last()
            .map(|&last| usize::from(last / 9 % 3 * 3 + last % 3));
        !is_closed(&grid, here) && sent.is_none_or(|sent| sent == here || is_closed(&grid, sent))
    };
    grid.get(cell) == Some(&None) && is_allowed && Worth::of_board(kind, moves) == Worth::Nothing
}

fn grid(kind: Kind, moves: &[u8]) -> Vec<Option<Mark>> {
    let (cells, kept) = match kind {
        Kind::Classic => (9, 9),
        Kind::Vanishing => (9, 6),
        Kind::Ultimate => (81, 81),
        Kind::Five => (225, 225),
    };
    let mut grid = vec![None; cells];
    for (n, &cell) in moves.iter().enumerate().rev().take(kept) {
        grid[usize::from(cell)] = Some([Mark::X, Mark::O][n % 2]);
    }
    grid
}

fn small(grid: &[Option<Mark>], n: usize) -> [Option<Mark>; 9] {
    [0, 1, 2, 9, 10, 11, 18, 19, 20].map(|offset| grid[n / 3 * 27 + n % 3 * 3 + offset])
}

fn is_closed(grid: &[Option<Mark>], n: usize) -> bool {
    let small = small(grid, n);
    winner(&small, 3, 3).is_some() || !small.contains(&None)
}

fn winner(grid: &[Option<Mark>], side: usize, length: usize) -> Option<Mark> {
    let starts_line = |&start: &usize| {
        let (has_right, has_left) = (start % side + length <= side, start % side + 1 >= length);
        let ways = [
            (1, has_right),
            (side, true),
            (side + 1, has_right),
            (side - 1, has_left),
        ];
        let is_alike = |step| (1..length).all(|n| grid.get(start + n * step) == Some(&grid[start]));
        grid[start].is_some() && ways.into_iter().any(|(step, fits)| fits && is_alike(step))
    };
    grid[(0..grid.len()).find(starts_line)?]
}
