//! Results as a set: what copies of a game come to, in whatever order they meet.

use fastrand::Rng;
use noughts_core::identity::{Key, Signature};
use noughts_core::results::{
    Backing, Filing, Forfeit, GameId, Reason, Record, Results, Terms, Verdict,
};
use noughts_games::rules::{Board, Kind, Mark};

use crate::world::{DRAW, O_WINS, X_WINS, cell};

/// Merging checks no signatures, so any will do.
fn game(id: u64, moves: &[u8]) -> Record {
    let players = [Key([1; 32]), Key([2; 32])];
    let board = moves
        .iter()
        .fold(Board::default(), |board, &it| board.play(cell(it)).unwrap());
    Record {
        terms: Terms::new(GameId(id), 1, Kind::Classic, players),
        board,
        signatures: Some([Some(Signature([[moves.len() as u8; 32]; 2])); 2]),
        forfeit: None,
    }
}

fn lost(game: Record, loser: Mark, is_admitted: bool) -> Record {
    let backing =
        [Backing::Claimed, Backing::Admitted][usize::from(is_admitted)](Signature([[9; 32]; 2]));
    Record {
        forfeit: Some(Forfeit {
            loser,
            reason: Reason::Left,
            backing,
        }),
        ..game
    }
}

fn agreed(game: Record, offered_by: Mark) -> Record {
    Record {
        forfeit: Some(Forfeit {
            loser: offered_by,
            reason: Reason::Agreed,
            backing: Backing::Agreed(Box::new([Signature([[9; 32]; 2]); 2])),
        }),
        ..game
    }
}

fn results<'a>(records: impl IntoIterator<Item = &'a Record>) -> Results {
    let mut results = Results::default();
    for record in records {
        results.file(&Filing::Added(record.clone()));
    }
    results
}

/// As pages do it: each takes in only the copies that the other has kept.
fn merge(a: &Results, b: &Results) -> Results {
    results(a.after(None).chain(b.after(None)).flatten())
}

fn random_results(rng: &mut Rng) -> Results {
    let random_copy = |_| {
        let moves = rng
            .choice([
                X_WINS,
                O_WINS,
                DRAW,
                &[0, 3, 1, 4, 8, 6, 2],
                &[4, 0, 3, 1, 5],
            ])
            .unwrap();
        let length = if rng.u32(..8) == 0 {
            moves.len()
        } else {
            rng.usize(1..moves.len())
        };
        let mut copy = game(rng.u64(..3), &moves[..length]);
        // One of the games has an opening, which some copies show one player not to have signed.
        if let (2, Some(signatures)) = (copy.terms.id.0, &mut copy.signatures) {
            copy.terms.opening.moves = 1;
            signatures[rng.usize(..2)].take_if(|_| rng.bool());
        }
        match copy.is_over() || rng.bool() {
            true => copy,
            false if rng.u32(..4) == 0 => {
                let (loser, reason, backing) = (Mark::X, Reason::Called, Backing::Bare);
                Record {
                    forfeit: Some(Forfeit {
                        loser,
                        reason,
                        backing,
                    }),
                    ..copy
                }
            }
            false if rng.u32(..4) == 0 => agreed(copy, rng.choice(Mark::BOTH).unwrap()),
            false => lost(copy, rng.choice(Mark::BOTH).unwrap(), rng.u32(..6) == 0),
        }
    };
    results(&(0..6).map(random_copy).collect::<Vec<_>>())
}

#[test]
fn merging_is_commutative_associative_and_idempotent() {
    let mut rng = Rng::with_seed(1);
    let (mut disputed, mut decided) = (0, 0);
    for _ in 0..5_000 {
        let [a, b, c] = [(); 3].map(|()| random_results(&mut rng));
        assert_eq!(merge(&a, &b), merge(&b, &a));
        assert_eq!(merge(&merge(&a, &b), &c), merge(&a, &merge(&b, &c)));
        assert_eq!(merge(&a, &a), a);
        let verdict = merge(&a, &b);
        let verdict = verdict.verdict(&game(0, &[]).terms);
        disputed += u32::from(verdict == Some(Verdict::Disputed));
        decided += u32::from(matches!(verdict, Some(Verdict::Decided(_))));
    }
    assert!(
        disputed > 100 && decided > 100,
        "{disputed} disputed, {decided} decided"
    );
}

#[test]
fn copies_that_disagree_are_settled_by_the_rules() {
    let after = |moves: usize| game(1, &DRAW[..moves]);
    let [declared, admitted] = [false, true].map(|it| move |loser| lost(after(3), loser, it));
    let (x_wins, drawn, o_wins, unscored) = ([1, 0, 0], [0, 1, 0], [0, 0, 1], [0; 3]);
    for (copies, score) in [
        ([game(1, X_WINS), admitted(Mark::X)], o_wins),
        ([game(1, DRAW), admitted(Mark::X)], o_wins),
        ([game(1, X_WINS), lost(after(5), Mark::X, false)], x_wins),
        ([game(1, X_WINS), lost(after(6), Mark::X, false)], o_wins),
        ([game(1, X_WINS), after(6)], unscored),
        ([admitted(Mark::X), declared(Mark::O)], o_wins),
        ([admitted(Mark::X), after(8)], o_wins),
        ([declared(Mark::O), after(4)], x_wins),
        ([declared(Mark::O), after(5)], unscored),
        ([declared(Mark::O), lost(after(5), Mark::X, false)], o_wins),
        ([game(1, X_WINS), game(1, O_WINS)], o_wins),
        ([game(1, X_WINS), game(1, &[4, 0, 3, 1, 5])], x_wins),
        ([declared(Mark::X), declared(Mark::O)], unscored),
        ([admitted(Mark::X), admitted(Mark::O)], unscored),
        // Two moves in, O has offered and X accepted. Only a later move of X's undoes that.
        (
            [agreed(after(2), Mark::O), lost(after(2), Mark::X, false)],
            drawn,
        ),
        (
            [agreed(after(2), Mark::O), agreed(after(2), Mark::X)],
            drawn,
        ),
        (
            [agreed(after(2), Mark::O), lost(after(2), Mark::X, true)],
            unscored,
        ),
        ([agreed(after(2), Mark::O), after(3)], unscored),
        ([agreed(after(4), Mark::X), game(1, X_WINS)], drawn),
        ([agreed(after(4), Mark::O), game(1, X_WINS)], x_wins),
        ([game(1, X_WINS), game(2, X_WINS)], [2, 0, 0]),
    ] {
        let x = results(&copies).score(Key([1; 32]).id());
        assert_eq!([x.wins, x.draws, x.losses], score, "{copies:?}");
    }
}
