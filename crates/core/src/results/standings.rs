//! Who is ahead, from the results of a round or of many.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use noughts_games::rules::Mark;

use super::score::Score;
use crate::identity::PlayerId;

/// A game that counts.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    /// X, then O.
    pub players: [PlayerId; 2],
    pub winner: Option<Mark>,
    /// Later games have higher ones.
    pub number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub id: PlayerId,
    /// From 1. Those who are level on both counts share one.
    pub rank: u32,
    pub score: Score,
    /// Two for a win, and one for a draw.
    pub points: u32,
    /// The sum, over their games, of that opponent's points.
    pub opponents_points: u32,
    /// Their games as X, less those as O.
    pub balance: i32,
    pub last_game: Option<(u32, PlayerId)>,
}

/// Everyone who has `entered` or has played, best first. Any order of either gives the same.
pub fn standings(entered: &[PlayerId], games: impl Iterator<Item = Played>) -> Vec<Standing> {
    let mut rows: BTreeMap<PlayerId, Standing> =
        entered.iter().map(|&id| (id, Standing::new(id))).collect();
    let mut pairs = Vec::new();
    for Played {
        players,
        winner,
        number,
    } in games
    {
        for mark in Mark::BOTH {
            let id = players[mark as usize];
            let row = rows.entry(id).or_insert(Standing::new(id));
            row.score = row.score.plus(Score::of_game(winner, mark));
            row.points = 2 * row.score.wins + row.score.draws;
            row.balance += 1 - 2 * mark as i32;
            row.last_game = row
                .last_game
                .max(Some((number, players[mark.other() as usize])));
        }
        pairs.push(players);
    }
    for (id, opponent) in pairs.into_iter().flat_map(|[x, o]| [(x, o), (o, x)]) {
        let points = rows[&opponent].points;
        rows.entry(id)
            .and_modify(|row| row.opponents_points += points);
    }
    let merit = |row: &Standing| (row.points, row.opponents_points);
    let mut ranked: Vec<Standing> = rows.into_values().collect();
    ranked.sort_by_key(|row| Reverse(merit(row)));
    let mut ahead = 0;
    for level in ranked.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        level.iter_mut().for_each(|row| row.rank = ahead + 1);
        ahead += level.len() as u32;
    }
    ranked
}

impl Standing {
    fn new(id: PlayerId) -> Standing {
        Standing {
            id,
            rank: 0,
            score: Score::default(),
            points: 0,
            opponents_points: 0,
            balance: 0,
            last_game: None,
        }
    }
}
