//! Prints `src/puzzles/list.rs`, from seeded games. The tests check each puzzle's proof.

mod symmetry;

use std::collections::BTreeSet;

use noughts_games::engine::{Effort, Level, Luck, choose, defend, quickest_win};
use noughts_games::rules::{Board, Kind, Mark};
use symmetry::shape;

/// For each game, who plays it, and how many puzzles it is to have of two moves, three and so on.
/// At Five in a row the solver cannot rule out a quicker win beyond four.
const WANTED: [(Kind, Level, &[usize]); 4] = [
    (Kind::Classic, Level::Easy, &[5, 3]),
    (Kind::Ultimate, Level::Medium, &[35, 45, 35, 25]),
    (Kind::Five, Level::Medium, &[35, 65, 45]),
    (Kind::Vanishing, Level::Easy, &[20, 20, 20, 12, 5]),
];

fn main() {
    let mut luck = Luck(1);
    let found = WANTED.map(|(kind, level, counts)| find(kind, level, counts.to_vec(), &mut luck));
    let mut puzzles = found.concat();
    println!(
        "//! The game, the length of the win and the moves so far. `./run puzzles` writes this file."
    );
    println!("\nuse crate::rules::Kind::{{self, Classic, Five, Ultimate, Vanishing}};");
    println!("\npub const PUZZLES: &[(Kind, u8, &[u8])] = &[");
    // Shuffled, since this is the order of the days.
    while let Some(index) = luck.pick(&Vec::from_iter(0..puzzles.len())) {
        let (board, moves) = puzzles.swap_remove(index);
        let cells: Vec<u8> = board.moves().iter().map(|cell| cell.0).collect();
        println!("    ({:?}, {moves}, &{cells:?}),", board.kind());
    }
    println!("];");
}

/// At most one from each game, so that none is a step in another's solution.
fn find(kind: Kind, level: Level, mut wanted: Vec<usize>, luck: &mut Luck) -> Vec<(Board, u8)> {
    let (mut puzzles, mut seen) = (Vec::new(), BTreeSet::new());
    while wanted.iter().any(|&count| count > 0) {
        let most = wanted.iter().rposition(|&count| count > 0).unwrap_or(0) as u8 + 2;
        let puzzle = game(kind, level, luck).find_map(|board| {
            let moves = quickest_win(&board, most, &mut Effort::new(&|_| true))?;
            let is_wanted = moves >= 2 && wanted[usize::from(moves) - 2] > 0;
            (is_wanted && is_a_puzzle(&board, moves) && seen.insert(shape(&board)))
                .then_some((board, moves))
        });
        if let Some((board, moves)) = puzzle {
            wanted[usize::from(moves) - 2] -= 1;
            puzzles.push((board, moves));
        }
    }
    puzzles
}

/// The positions of one game in which X is to move.
fn game(kind: Kind, level: Level, luck: &mut Luck) -> impl Iterator<Item = Board> {
    let next = move |board: &Board| {
        board
            .play(choose(board, level, luck, &mut Effort::new(&|_| true))?)
            .ok()
    };
    std::iter::successors(Some(Board::new(kind)), next).filter(|it| it.turn() == Mark::X)
}

/// One or two moves win that quickly, most do not, and the choice is not between blocking a line
/// and losing.
fn is_a_puzzle(board: &Board, moves: u8) -> bool {
    let after_each = || board.legal_moves().filter_map(|cell| board.play(cell).ok());
    let is_safe = |next: &Board| next.winning_moves().next().is_none();
    let wins = |next: &Board| defend(next, moves - 1).is_some_and(|it| it.loses_in.is_some());
    let safe = after_each().filter(is_safe).count();
    let winning = after_each().filter(is_safe).filter(wins).take(3).count();
    winning <= 2 && safe > 2 * winning
}
