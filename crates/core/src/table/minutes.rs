//! What is known of a group's latest round besides its games. No host need be there for it.

use serde::{Deserialize, Serialize};

use crate::identity::PlayerId;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Minutes {
    pub round: u32,
    /// The second up to which pages have followed it with no break between them.
    pub followed_to: u32,
    /// Once they have followed it to its end, how many games it had.
    pub games: Option<u32>,
    /// Who was there at the end with no game to show.
    pub idle: Vec<PlayerId>,
    pub playoff: Option<Playoff>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Playoff {
    /// The first and second seeds.
    pub leaders: [PlayerId; 2],
    /// The third and fourth. Without them there is only a final.
    pub challengers: Option<[PlayerId; 2]>,
    /// Of the two semi-finals, and the final.
    pub winners: [Option<PlayerId>; 3],
}

impl Minutes {
    pub fn of(round: u32) -> Minutes {
        Minutes {
            round,
            ..Minutes::default()
        }
    }

    /// Takes in another page's, of the same round.
    pub fn merge(&mut self, other: Minutes) {
        self.followed_to = self.followed_to.max(other.followed_to);
        self.games = self.games.max(other.games);
        if !other.idle.is_empty() {
            self.idle = other.idle;
        }
        let progress = |it: Option<Playoff>| it.map(|it| it.winners.iter().flatten().count());
        if progress(other.playoff) >= progress(self.playoff) {
            self.playoff = other.playoff;
        }
    }
}

impl Playoff {
    pub const FINAL: usize = 2;

    /// `None` for fewer than two.
    pub fn of(seeds: &[PlayerId]) -> Option<Playoff> {
        let (&leaders, rest) = seeds.split_first_chunk()?;
        let challengers = rest.first_chunk().copied();
        Some(Playoff {
            leaders,
            challengers,
            winners: [None; 3],
        })
    }

    /// With everyone under another of their keys.
    #[must_use]
    pub fn map(self, key: impl Fn(PlayerId) -> PlayerId + Copy) -> Playoff {
        Playoff {
            leaders: self.leaders.map(key),
            challengers: self.challengers.map(|it| it.map(key)),
            winners: self.winners.map(|it| it.map(key)),
        }
    }

    /// The higher seed, then the lower, once both are known.
    pub fn tie(&self, index: usize) -> Option<[PlayerId; 2]> {
        match (index, self.challengers) {
            (Playoff::FINAL, None) => Some(self.leaders),
            (Playoff::FINAL, Some(_)) => {
                let [a, b] = [self.winners[0]?, self.winners[1]?];
                // Whoever beat the first seed is the fourth.
                Some(if a == self.leaders[0] { [a, b] } else { [b, a] })
            }
            (_, challengers) => Some([self.leaders[index], challengers?[1 - index]]),
        }
    }

    /// The winner, the runner-up and the beaten semi-finalists, or nobody until the final is over.
    pub fn placing(&self) -> Vec<PlayerId> {
        let loser = |index| {
            self.tie(index)?
                .into_iter()
                .find(|&it| Some(it) != self.winners[index])
        };
        let rest = [Playoff::FINAL, 0, 1].into_iter().filter_map(loser);
        (self.winners[Playoff::FINAL].map(|it| [it].into_iter().chain(rest).collect()))
            .unwrap_or_default()
    }
}
