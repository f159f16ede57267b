//! Who is ahead, from the results of one round.

use crate::game::Mark;
use crate::identity::PlayerId;
use crate::room::score::Score;

/// Far more than a round has players, so that invented ones cannot stall a page.
const MOST_ROWS: usize = 256;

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
    let mut rows = Rows::default();
    for &id in entered {
        rows.place_of(id);
    }
    let mut pairs = Vec::new();
    for Played {
        players,
        winner,
        number,
    } in games
    {
        if rows.all.len() >= MOST_ROWS {
            break;
        }
        let pair = [rows.place_of(players[0]), rows.place_of(players[1])];
        for mark in Mark::BOTH {
            let row = &mut rows.all[pair[mark as usize]];
            row.score = row.score.plus(Score::of_game(winner, mark));
            row.points = 2 * row.score.wins + row.score.draws;
            row.balance += 1 - 2 * mark as i32;
            row.last_game = row
                .last_game
                .max(Some((number, players[mark.other() as usize])));
        }
        pairs.push(pair);
    }
    let mut rows = rows.all;
    for [x, o] in pairs {
        rows[x].opponents_points += rows[o].points;
        rows[o].opponents_points += rows[x].points;
    }
    // An insertion sort, since the standard one would add kilobytes to the page.
    let merit = |row: &Standing| (row.points, row.opponents_points);
    let mut ranked: Vec<Standing> = Vec::new();
    for row in &rows {
        let rank = 1 + rows.iter().filter(|it| merit(it) > merit(row)).count() as u32;
        let index = ranked.partition_point(|it| (it.rank, it.id) < (rank, row.id));
        ranked.insert(index, Standing { rank, ..*row });
    }
    ranked
}

#[derive(Default)]
struct Rows {
    all: Vec<Standing>,
    /// Sorted, with each one's place in `all`.
    index: Vec<(u128, usize)>,
}

impl Rows {
    fn place_of(&mut self, id: PlayerId) -> usize {
        let key = u128::from_le_bytes(id.0);
        let at = self.index.partition_point(|it| it.0 < key);
        if self.index.get(at).is_none_or(|it| it.0 != key) {
            self.index.insert(at, (key, self.all.len()));
            self.all.push(Standing {
                id,
                rank: 0,
                score: Score::default(),
                points: 0,
                opponents_points: 0,
                balance: 0,
                last_game: None,
            });
        }
        self.index[at].1
    }
}
