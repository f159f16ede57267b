//! Games between players.

use fastrand::Rng;
use noughts_games::engine::{Effort, Level, Luck, choose};
use noughts_games::rules::{Board, Cell, Kind, Mark, Outcome};

pub type Player<'a> = &'a dyn Fn(&Board, &mut Rng) -> Cell;

pub fn answer(board: &Board, level: Level, seed: u64, steps: u32) -> Option<Cell> {
    let mut luck = Luck(Rng::with_seed(seed).u64(..));
    choose(board, level, &mut luck, &mut Effort::new(&|it| it < steps))
}

/// Hard gets a few thousandths of the steps that it takes in a browser.
pub fn computer(level: Level) -> impl Fn(&Board, &mut Rng) -> Cell {
    move |board, rng| answer(board, level, rng.u64(..), 1_500).unwrap()
}

pub fn at_random(board: &Board, rng: &mut Rng) -> Cell {
    rng.choice(board.legal_moves().collect::<Vec<_>>()).unwrap()
}

pub fn winner(board: &Board) -> Option<Mark> {
    match board.outcome() {
        Some(Outcome::Won { by, .. }) => Some(by),
        _ => None,
    }
}

pub fn play_on(mut board: Board, players: [Player; 2], rng: &mut Rng) -> Board {
    while board.outcome().is_none() {
        let cell = players[board.turn() as usize](&board, rng);
        board = board.play(cell).unwrap();
    }
    board
}

/// The first player's percentage, with sides alternated and a draw as half.
pub fn score(kind: Kind, [first, second]: [Player; 2], games: usize) -> usize {
    let halves = (0..games).map(|game| {
        let players = [[first, second], [second, first]][game % 2];
        let end = play_on(Board::new(kind), players, &mut Rng::with_seed(game as u64));
        winner(&end).map_or(1, |mark| 2 * usize::from(mark == Mark::of_ply(game)))
    });
    halves.sum::<usize>() * 50 / games
}
