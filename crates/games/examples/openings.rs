//! Makes the book of fair openings, or measures the one that there is. Both are seeded.
//!
//! With no arguments it prints `src/rules/book.rs`. With `GAMES STEPS` it prints X's share of the
//! points when Hard plays itself at Five in a row from the book, in games that did not choose it.

mod symmetry;

use std::collections::BTreeSet;

use noughts_games::engine::{Effort, Level, Luck, choose, marks_to_end};
use noughts_games::rules::{Board, Cell, Kind, Mark, Outcome};
use symmetry::{images, shape};

/// So few pass the trials that each takes ten minutes or more to find.
const FIVE_OPENINGS: usize = 2;
/// Each has a number of games, the fewest steps a move, and how far X's share may be from half, in
/// percent. An opening that is level in quick games is often won for X in deeper ones.
const TRIALS: [(u32, u32, u32); 5] = [
    (6, 4_000, 35),
    (6, 30_000, 35),
    (24, 8_000, 17),
    (6, 200_000, 20),
    (16, 60_000, 13),
];

fn main() {
    let numbers: Result<Vec<u32>, _> = std::env::args().skip(1).map(|it| it.parse()).collect();
    match numbers.as_deref() {
        Ok([]) => print_book(),
        Ok(&[games @ 1..=u32::MAX, steps]) => measure(games, steps),
        _ => {
            eprintln!("Give no arguments, or the number of games and the fewest steps for a move.");
            std::process::exit(2);
        }
    }
}

fn print_book() {
    println!("//! Balanced positions to start from. `./run openings` writes this file.");
    for (name, book) in [("VANISHING", vanishing as fn() -> _), ("FIVE", five)] {
        println!("\npub const {name}: &[&[u8]] = &[");
        for board in book() {
            let cells: Vec<u8> = board.moves().iter().map(|cell| cell.0).collect();
            println!("    &{cells:?},");
        }
        println!("];");
    }
}

/// Every position of one or two marks each that neither side can win by force, and in which neither
/// is about to make a line.
fn vanishing() -> Vec<Board> {
    let next = |board: &Board| -> Vec<Board> {
        let moves = board.legal_moves();
        moves.filter_map(|cell| board.play(cell).ok()).collect()
    };
    let round = |boards: &[Board]| -> Vec<Board> {
        let replies = boards.iter().flat_map(next);
        replies.flat_map(|board| next(&board)).collect()
    };
    let first = round(&[Board::new(Kind::Vanishing)]);
    let is_quiet = |board: &Board| {
        let mut soon = next(board)
            .into_iter()
            .flat_map(|it| [next(&it), vec![it]].concat());
        soon.all(|it| it.outcome().is_none())
    };
    let mut seen = BTreeSet::new();
    let mut boards = [first.clone(), round(&first)].concat();
    boards.retain(|it| marks_to_end(it).is_none() && is_quiet(it) && seen.insert(shape(it)));
    boards
}

/// Random positions of two marks each, until enough have passed the trials. They are off centre,
/// where the edge takes away some of the room that X needs. Each is listed in every orientation.
fn five() -> Vec<Board> {
    let (mut luck, mut seen) = (Luck(1), BTreeSet::new());
    let mut pick = |choices: &[u8]| luck.pick(choices).unwrap_or(0);
    let draw = || {
        let corner = pick(&[0, 1, 2]) * 15 + pick(&[0, 1, 2, 3, 5]);
        let near = [0, 1, 2, 3, 4];
        [(); 4].map(|()| Cell(corner + pick(&near) * 15 + pick(&near)))
    };
    std::iter::repeat_with(draw)
        .filter_map(|moves| Board::replay(Kind::Five, &moves).ok())
        .filter(|board| seen.insert(shape(board)) && passes_trials(board))
        .inspect(|board| eprintln!("{:?} is fair", board.moves()))
        .take(FIVE_OPENINGS)
        .flat_map(|board| images(&board).collect::<Vec<_>>())
        .collect()
}

fn passes_trials(opening: &Board) -> bool {
    TRIALS.into_iter().all(|(games, least, margin)| {
        let play = |game: u32| half_points_for_x(opening, game.into(), budget(least, game, games));
        ((0..games).map(play).sum::<u32>() * 50 / games).abs_diff(50) <= margin
    })
}

/// Hard hardly varies at one budget, so each game has its own, up to twice the least.
fn budget(least: u32, game: u32, games: u32) -> u32 {
    least.saturating_add((u64::from(least) * u64::from(game) / u64::from(games)) as u32)
}

fn measure(games: u32, least: u32) {
    let book = Board::fair_openings(Kind::Five).collect::<Vec<_>>();
    let mut outcomes = [0; 3];
    for (game, opening) in (0..games).zip(book.iter().cycle()) {
        let steps = budget(least, game, games);
        outcomes[half_points_for_x(opening, u64::from(game) + 1_000, steps) as usize] += 1;
    }
    let [lost, drawn, won] = outcomes;
    let share = f64::from(2 * won + drawn) * 50.0 / f64::from(games);
    println!("X won {won}, drew {drawn} and lost {lost}: {share:.1}% of the points");
}

fn half_points_for_x(opening: &Board, seed: u64, steps: u32) -> u32 {
    let mut board = opening.clone();
    let mut luck = Luck(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let has_time = |taken| taken < steps;
    while let Some(cell) = choose(&board, Level::Hard, &mut luck, &mut Effort::new(&has_time)) {
        board = board.play(cell).expect("the computer keeps to the rules");
    }
    match board.outcome() {
        Some(Outcome::Won { by: Mark::X, .. }) => 2,
        Some(Outcome::Won { by: Mark::O, .. }) => 0,
        _ => 1,
    }
}
