//! Who plays whom next.

use noughts_authority::timing::Millis;

use crate::identity::PlayerId;
use crate::timing::REMATCH_AFTER;

#[derive(Clone, Copy, Debug)]
pub struct Waiter {
    pub id: PlayerId,
    pub waited: Millis,
    pub points: u32,
    /// Their games as X, less those as O.
    pub balance: i32,
    pub last_opponent: Option<PlayerId>,
}

/// X and O for each new game. `waiting` has the longest waiter first, and they choose first: not
/// their last opponent, then whoever is nearest in points, then whoever is owed the other mark.
/// Two who have just met wait a while for someone else, if `others_are_coming`.
pub fn pair(mut waiting: Vec<Waiter>, others_are_coming: bool) -> Vec<[PlayerId; 2]> {
    let mut pairs = Vec::new();
    while waiting.len() > 1 {
        let first = waiting.remove(0);
        let has_just_met =
            |it: &Waiter| first.last_opponent == Some(it.id) || it.last_opponent == Some(first.id);
        let cost = |&index: &usize| {
            let it = &waiting[index];
            (
                has_just_met(it),
                it.points.abs_diff(first.points),
                it.balance * first.balance > 0,
            )
        };
        let index = (0..waiting.len()).min_by_key(cost).unwrap_or(0);
        if !(has_just_met(&waiting[index]) && others_are_coming && first.waited < REMATCH_AFTER) {
            let second = waiting.remove(index);
            pairs.push(match first.balance <= second.balance {
                true => [first.id, second.id],
                false => [second.id, first.id],
            });
        }
    }
    pairs
}
