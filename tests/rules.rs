//! Game trees, walked through the real rules.

use std::collections::HashSet;

use noughts_games::rules::{Board, Cell, IllegalMove, Kind, Mark, Outcome};

#[derive(Default)]
struct Tally {
    x_wins: u32,
    o_wins: u32,
    draws: u32,
    positions: HashSet<Vec<Option<Mark>>>,
}

fn walk(board: Board, tally: &mut Tally) {
    let marks = board.cells().map(|cell| board.mark(cell)).collect();
    tally.positions.insert(marks);
    match board.outcome() {
        Some(Outcome::Won { by: Mark::X, .. }) => tally.x_wins += 1,
        Some(Outcome::Won { by: Mark::O, .. }) => tally.o_wins += 1,
        Some(Outcome::Draw) => tally.draws += 1,
        None => {}
    }
    for next in board.cells().filter_map(|cell| board.play(cell).ok()) {
        walk(next, tally);
    }
}

#[test]
fn the_game_tree_has_the_known_size() {
    let mut tally = Tally::default();
    walk(Board::default(), &mut tally);
    assert_eq!(tally.x_wins, 131_184);
    assert_eq!(tally.o_wins, 77_904);
    assert_eq!(tally.draws, 46_080);
    assert_eq!(tally.x_wins + tally.o_wins + tally.draws, 255_168);
    assert_eq!(tally.positions.len(), 5_478);
}

/// How many sequences of moves there are of each length, from 1.
fn sequences<const N: usize>(kind: Kind) -> [u32; N] {
    fn count(board: &Board, counts: &mut [u32]) {
        for cell in board.legal_moves() {
            counts[0] += 1;
            if counts.len() > 1 {
                count(&board.play(cell).unwrap(), &mut counts[1..]);
            }
        }
    }
    let mut counts = [0; N];
    count(&Board::new(kind), &mut counts);
    counts
}

fn replay(kind: Kind, moves: &[u8]) -> Result<Board, IllegalMove> {
    Board::replay(kind, &moves.iter().copied().map(Cell).collect::<Vec<_>>())
}

fn won(by: Mark, line: [u8; 2]) -> Option<Outcome> {
    let line = line.map(Cell);
    Some(Outcome::Won { by, line })
}

#[test]
fn ultimate_has_as_many_openings_as_in_open_spiel() {
    let known = [81, 720, 6_336, 55_080, 473_256, 4_020_960];
    assert_eq!(sequences(Kind::Ultimate), known);
}

/// Openings are too short to end a game. Of 5,000 random ones in OpenSpiel, X won 41.1% and O
/// 36.6%, in 58.9 marks on average.
#[test]
fn random_games_of_ultimate_end_as_in_open_spiel() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut wins, mut marks) = ([0; 2], 0);
    for _ in 0..2_000 {
        let mut board = Board::new(Kind::Ultimate);
        while let Some(cell) = rng.choice(board.legal_moves().collect::<Vec<_>>()) {
            board = board.play(cell).unwrap();
            marks += 1;
        }
        if let Outcome::Won { by, .. } = board.outcome().unwrap() {
            wins[by as usize] += 1;
        }
    }
    // Three standard errors, either way.
    assert!(
        (744..900).contains(&wins[0]) && (656..808).contains(&wins[1]),
        "{wins:?}"
    );
    assert!((116_800..118_800).contains(&marks), "{marks}");
}

#[test]
fn vanishing_has_the_known_number_of_openings() {
    let known = [
        9, 72, 504, 3_024, 15_120, 54_720, 148_176, 396_576, 1_059_984,
    ];
    assert_eq!(sequences(Kind::Vanishing), known);
}

#[test]
fn a_mark_vanishes_after_the_move_and_before_lines_are_checked() {
    let full = replay(Kind::Vanishing, &[0, 3, 1, 4, 8, 7]).unwrap();
    assert_eq!(full.check(Cell(0)), Err(IllegalMove::Taken));
    let next = full.play(Cell(2)).unwrap();
    assert_eq!((next.mark(Cell(0)), next.outcome()), (None, None));
}

#[test]
fn vanishing_is_drawn_after_60_marks() {
    let round_and_round: Vec<u8> = (0..60).map(|ply| [0, 1, 2, 3, 4, 5, 8][ply % 7]).collect();
    let board = replay(Kind::Vanishing, &round_and_round).unwrap();
    assert_eq!(board.outcome(), Some(Outcome::Draw));
}

#[test]
fn five_or_more_win_in_any_direction_but_not_round_an_edge() {
    let outcome = |marks: &[u8]| {
        let replies = (210..).step_by(2);
        let moves: Vec<u8> = marks
            .iter()
            .zip(replies)
            .flat_map(|(&x, o)| [x, o])
            .collect();
        replay(Kind::Five, &moves[..moves.len() - 1])
            .unwrap()
            .outcome()
    };
    for step in [1, 14, 15, 16] {
        let line = [0, 1, 3, 4, 2].map(|n| 5 + n * step);
        assert_eq!(outcome(&line[..4]), None);
        assert_eq!(outcome(&line), won(Mark::X, [5, 5 + 4 * step]));
    }
    assert_eq!(outcome(&[0, 1, 2, 4, 5, 3]), won(Mark::X, [0, 5]));
    assert_eq!(outcome(&[12, 13, 14, 15, 16]), None);
    assert_eq!(outcome(&[2, 16, 30, 44, 58]), None);
}

#[test]
fn a_full_board_of_five_is_a_draw() {
    // Pairs of like marks, shifted by two in each row.
    let (x, o): (Vec<u8>, Vec<u8>) =
        (0..225).partition(|cell| (cell % 15 + cell / 15 % 2 * 2) % 4 < 2);
    let moves: Vec<u8> = (0..225).map(|ply| [&x, &o][ply % 2][ply / 2]).collect();
    assert_eq!(
        replay(Kind::Five, &moves).unwrap().outcome(),
        Some(Outcome::Draw)
    );
}

#[test]
fn only_legal_games_replay() {
    for kind in Kind::ALL {
        let cells = Board::new(kind).cells().count() as u8;
        assert_eq!(replay(kind, &[cells - 1]).map(|board| board.ply()), Ok(1));
        assert_eq!(replay(kind, &[cells]), Err(IllegalMove::OutOfRange));
        assert_eq!(replay(kind, &[u8::MAX]), Err(IllegalMove::OutOfRange));
        assert_eq!(replay(kind, &[0, 0]), Err(IllegalMove::Taken));
    }
    assert_eq!(
        replay(Kind::Classic, &[0, 3, 1, 4, 2, 5]),
        Err(IllegalMove::GameOver)
    );
    assert_eq!(replay(Kind::Ultimate, &[40, 0]), Err(IllegalMove::NotHere));
}

#[test]
fn an_unknown_kind_of_game_does_not_decode() {
    let decode = |byte: usize| postcard::from_bytes::<Kind>(&[byte as u8]).ok();
    assert!((0..Kind::ALL.len()).map(decode).eq(Kind::ALL.map(Some)));
    assert_eq!(decode(Kind::ALL.len()), None);
}
