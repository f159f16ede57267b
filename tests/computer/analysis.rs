//! The move that a review marks.

use std::collections::HashMap;

use fastrand::Rng;
use noughts_games::engine::{Analysis, Ask, Finding, Level, Query, Reply};
use noughts_games::rules::{Board, Cell, Kind, Mark};

use crate::checker::is_proved;
use crate::minimax::Minimax;
use crate::people::adult;
use crate::play::{Player, answer, at_random, computer, play_on, winner};

fn examine(board: &Board, ask: Ask) -> Finding {
    match Query::new(board, ask).answer() {
        Some(Reply::Finding(finding)) => finding,
        reply => panic!("{reply:?} is no finding"),
    }
}

fn analyse(
    game: &Board,
    loser: Option<Mark>,
    mut examine: impl FnMut(&Board, Ask) -> Finding,
) -> Option<(u8, Finding)> {
    let mut analysis = Analysis::new(game, loser);
    while let Some((ply, ask)) = analysis.question() {
        analysis.hear(examine(&game.rewound(ply), ask));
    }
    analysis.earliest()
}

/// Compares the review of games that are small enough to solve with a minimax.
#[derive(Default)]
struct Judge {
    minimax: Minimax,
    /// The games share their positions, which differ only in the marks and their order.
    findings: HashMap<(u8, Vec<Cell>, bool), Finding>,
    marked: usize,
}

impl Judge {
    fn check(&mut self, game: &Board, loser: Option<Mark>) {
        let found = analyse(game, loser, |board, ask| {
            let Ask::Examine { is_lost } = ask else {
                return examine(board, ask);
            };
            let mut moves = board.moves().to_vec();
            match board.kind() {
                Kind::Classic => {
                    moves[..usize::from(board.ply()) - 1].sort_by_key(|&it| (board.mark(it), it))
                }
                _ => drop(moves.drain(..moves.len().saturating_sub(7))),
            }
            *(self.findings.entry((board.ply(), moves, is_lost)))
                .or_insert_with(|| examine(board, ask))
        });
        let mut is_lost =
            |board: &Board| loser.is_some() && self.minimax.winner(board) == loser.map(Mark::other);
        let theirs = (1..=game.ply()).filter(|&ply| Some(game.rewound(ply - 1).turn()) == loser);
        let last_with_hope = theirs.rev().find(|&ply| !is_lost(&game.rewound(ply - 1)));
        let expected = last_with_hope.filter(|&ply| is_lost(&game.rewound(ply)) && is_lost(game));
        match found {
            Some((ply, Finding::Lost { better, .. })) => {
                assert_eq!(Some(ply), expected, "{game:?}");
                assert!(
                    !is_lost(&game.rewound(ply - 1).play(better).unwrap()),
                    "{game:?}"
                );
                self.marked += 1;
            }
            Some((_, Finding::ProbablyLost { .. })) => panic!("only a guess at {game:?}"),
            _ => assert_eq!(expected, None, "{game:?}"),
        }
    }
}

#[test]
fn every_game_of_classic_is_marked_as_a_minimax_marks_it() {
    let (mut judge, mut boards, mut games) = (Judge::default(), vec![Board::new(Kind::Classic)], 0);
    while let Some(board) = boards.pop() {
        boards.extend(board.legal_moves().map(|cell| board.play(cell).unwrap()));
        if board.outcome().is_some() {
            judge.check(&board, winner(&board).map(Mark::other));
            games += 1;
        }
    }
    assert_eq!((games, judge.marked), (255_168, 131_184 + 77_904));
}

#[test]
fn ten_thousand_games_of_vanishing_are_marked_as_a_minimax_marks_them() {
    // It seldom slips, so that games come near the sixtieth mark, where a win may be too slow.
    let careful = |board: &Board, rng: &mut Rng| match rng.u8(..12) == 0 || board.ply() == 0 {
        true => at_random(board, rng),
        false => answer(board, Level::Hard, rng.u64(..), 0).unwrap(),
    };
    let (medium, mut judge, mut late) = (computer(Level::Medium), Judge::default(), 0);
    let players: [Player; 4] = [&at_random, &medium, &careful, &careful];
    for seed in 0..10_000 {
        let pair = [players[seed % 4], players[seed / 4 % 4]];
        let mut rng = Rng::with_seed(seed as u64);
        let game = play_on(Board::new(Kind::Vanishing), pair, &mut rng);
        judge.check(&game, winner(&game).map(Mark::other));
        // As if one of them had resigned.
        judge.check(
            &game.rewound(game.ply() - rng.u8(1..5)),
            Some(Mark::of_ply(rng.usize(..2))),
        );
        late += usize::from(game.ply() > 50);
    }
    assert!(
        judge.marked > 10_000 && late > 100,
        "{} and {late}",
        judge.marked
    );
}

/// Prints the shares that docs/review.md gives.
fn check_proofs(kind: Kind) {
    let (medium, hard) = (computer(Level::Medium), computer(Level::Hard));
    let players: [Player; 3] = [&adult, &medium, &hard];
    let (mut decisive, mut lost, mut probably) = (0, 0, 0);
    for seed in 0..200 {
        let pair = [players[seed % 3], players[seed / 3 % 3]];
        let game = play_on(Board::new(kind), pair, &mut Rng::with_seed(seed as u64));
        decisive += usize::from(winner(&game).is_some());
        let (ply, better) = match analyse(&game, winner(&game).map(Mark::other), examine) {
            Some((ply, Finding::Lost { better, moves })) => {
                assert!(
                    is_proved(&game.rewound(ply), moves),
                    "move {ply} of {game:?}"
                );
                lost += 1;
                (ply, better)
            }
            Some((ply, Finding::ProbablyLost { better })) => {
                probably += 1;
                (ply, better)
            }
            _ => continue,
        };
        assert_ne!(
            game.rewound(ply - 1).play(better).unwrap(),
            game.rewound(ply)
        );
    }
    println!("{kind:?}: of {decisive} decisive games, {lost} lost and {probably} probably");
    assert!(lost > decisive / 4 && lost + probably > decisive * 9 / 10);
}

#[test]
fn every_proof_at_ultimate_is_accepted() {
    check_proofs(Kind::Ultimate);
}

#[test]
fn every_proof_at_five_in_a_row_is_accepted() {
    check_proofs(Kind::Five);
}
