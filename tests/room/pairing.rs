//! Pairing and standings, which are pure.

use noughts_core::identity::PlayerId;
use noughts_core::results::standings::{Played, standings};
use noughts_core::tournament::pairing::{Waiter, pair};
use noughts_games::rules::Mark;

fn id(n: u8) -> PlayerId {
    PlayerId([n; 16])
}

fn waiter(n: u8, points: u32, balance: i32, last: Option<u8>) -> Waiter {
    Waiter {
        id: id(n),
        waited: 1_000,
        points,
        balance,
        last_opponent: last.map(id),
    }
}

#[test]
fn any_number_are_paired_once_each_with_the_longest_waiter_first() {
    let mut rng = fastrand::Rng::with_seed(1);
    for count in [0, 1, 2, 3, 5, 7, 9, 33, 63, 64]
        .into_iter()
        .cycle()
        .take(2_000)
    {
        let random = |n| {
            waiter(
                n,
                rng.u32(..12),
                rng.i32(-2..=2),
                rng.choice([Some(n ^ 1), Some(99), None]).unwrap(),
            )
        };
        let waiting: Vec<Waiter> = (0..count).map(random).collect();
        let pairs = pair(waiting.clone(), false);
        let mut seated = pairs.concat();
        assert!(count < 2 || pairs[0].contains(&id(0)));
        seated.sort();
        seated.dedup();
        assert_eq!(seated.len(), usize::from(count / 2 * 2));
        let of = |id: PlayerId| waiting[usize::from(id.0[0])];
        assert!(pairs.iter().all(|&[x, o]| of(x).balance <= of(o).balance));
        let is_rematch = |&[x, o]: &[PlayerId; 2]| {
            of(x).last_opponent == Some(o) || of(o).last_opponent == Some(x)
        };
        let patient = pair(waiting.clone(), true);
        assert!(!patient.iter().any(is_rematch) && patient.len() + 1 >= pairs.len());
    }
}

#[test]
fn the_nearest_in_points_is_chosen_unless_they_have_just_met() {
    let waiting = vec![
        waiter(0, 6, 0, Some(1)),
        waiter(1, 6, 0, Some(0)),
        waiter(2, 0, 0, None),
        waiter(3, 4, 0, None),
    ];
    assert_eq!(pair(waiting, true), [[id(0), id(3)], [id(1), id(2)]]);
}

#[test]
fn two_who_have_just_met_wait_a_while_only_if_others_are_coming() {
    let mut waiting = vec![waiter(0, 2, 1, Some(1)), waiter(1, 0, -1, Some(0))];
    assert!(pair(waiting.clone(), true).is_empty());
    assert_eq!(pair(waiting.clone(), false), [[id(1), id(0)]]);
    waiting[0].waited = 6_000;
    assert_eq!(pair(waiting, true).len(), 1);
}

#[test]
fn ties_are_split_by_opponents_points_in_any_order_of_games() {
    let game = |x, o, winner| Played {
        players: [id(x), id(o)],
        winner,
        number: 0,
    };
    let mut games = [
        game(1, 2, Some(Mark::X)),
        game(4, 3, Some(Mark::O)),
        game(4, 5, None),
    ];
    let mut entered = [1, 2, 3, 4, 6, 7].map(id);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        rng.shuffle(&mut games);
        rng.shuffle(&mut entered);
        let rows = standings(&entered, games.into_iter());
        let rows: Vec<_> = rows
            .iter()
            .map(|it| (it.rank, it.id.0[0], it.points, it.opponents_points))
            .collect();
        assert_eq!(
            rows,
            [
                (1, 3, 2, 1),
                (2, 1, 2, 0),
                (3, 4, 1, 3),
                (4, 5, 1, 1),
                (5, 2, 0, 2),
                (6, 6, 0, 0),
                (6, 7, 0, 0)
            ]
        );
    }
}
