//! How two people stand against each other, overall and in their match.
//!
//! A match has no state of its own. Each game's terms say what it is played to, and the standing
//! is counted from the results, so it survives whatever they do.

use noughts_games::rules::Mark;
use serde::{Deserialize, Serialize};

use super::record::Record;
use super::score::Score;
use super::set::Results;
use crate::identity::PlayerId;

const GAMES_SHOWN: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    /// 0 in open play.
    pub first_to: u8,
    /// X's, then O's.
    pub wins: [u8; 2],
}

/// The games between two people, by the marks that they hold now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pair {
    /// X's.
    pub score: Score,
    /// The part of that which this page has only been told of.
    pub missing: Score,
    /// As their last game left it.
    pub series: Series,
    /// The winners of their last few, oldest first. `None` for a draw.
    pub last: Vec<Option<Mark>>,
}

/// How a pair stood, on the word of one of them. A link has no room for the games themselves, and
/// someone who has lost their storage may not meet a page that has them for a long time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub players: [PlayerId; 2],
    /// The number of the first game that it does not count.
    pub until: u32,
    /// The first player's.
    pub score: Score,
    pub series: Series,
}

impl Series {
    pub fn winner(self) -> Option<Mark> {
        let has_won = |&mark: &Mark| self.first_to > 0 && self.wins[mark as usize] >= self.first_to;
        Mark::BOTH.into_iter().find(has_won)
    }

    /// As it stands when a game that is played to `first_to` begins. A match under way takes on
    /// another length, unless that would decide it.
    #[must_use]
    pub fn going_into(self, first_to: u8) -> Series {
        let target = first_to.min(self.first_to);
        let goes_on = self.wins.iter().all(|&wins| wins < target);
        let wins = if goes_on { self.wins } else { [0; 2] };
        Series { first_to, wins }
    }
}

impl Results {
    /// The games that count between these two people, in the order of play.
    pub fn between(&self, [x, o]: [PlayerId; 2]) -> Vec<&Record> {
        let person = |id| self.persons().of(id);
        let (x, o) = (person(x), person(o));
        let is_theirs = |game: &&Record| [[x, o], [o, x]].contains(&game.terms.ids().map(person));
        let mut games: Vec<&Record> = self.decided().filter(is_theirs).collect();
        games.sort_by_key(|game| game.terms.number);
        games
    }

    /// What the page was `told` stands in for the games that it covers, while it holds fewer.
    pub fn pair(&self, players: [PlayerId; 2], told: Option<&Tally>) -> Pair {
        let games = self.between(players);
        let told = told.and_then(|it| self.as_seated(*it, players));
        let covered = told.map_or(0, |told| {
            games.partition_point(|game| game.terms.number < told.until)
        });
        let mut pair = self.counted(Pair::default(), players[0], &games[..covered]);
        if let Some(told) = told.filter(|it| it.score.games() > pair.score.games()) {
            pair.missing = told.score.minus(pair.score);
            (pair.score, pair.series) = (told.score, told.series);
        }
        self.counted(pair, players[0], &games[covered..])
    }

    fn counted(&self, mut pair: Pair, x: PlayerId, games: &[&Record]) -> Pair {
        for game in games {
            let is_x = |mark| self.persons().are_one(game.terms.player(mark), x);
            let winner = game.ending().and_then(|(winner, _)| winner);
            let winner = winner.map(|mark| if is_x(mark) { Mark::X } else { Mark::O });
            pair.score = pair.score.plus(Score::of_game(winner, Mark::X));
            pair.series = pair.series.going_into(game.terms.first_to);
            if let Some(winner) = winner {
                pair.series.wins[winner as usize] += 1;
            }
            pair.last.push(winner);
        }
        pair.last
            .drain(..pair.last.len().saturating_sub(GAMES_SHOWN));
        pair
    }

    /// `None` if it is about other people.
    fn as_seated(&self, mut tally: Tally, players: [PlayerId; 2]) -> Option<Tally> {
        let persons = |ids: [PlayerId; 2]| ids.map(|id| self.persons().of(id));
        if persons(tally.players) != persons(players) {
            tally.players.reverse();
            tally.series.wins.reverse();
            tally.score = tally.score.reversed();
        }
        (persons(tally.players) == persons(players)).then_some(tally)
    }
}
