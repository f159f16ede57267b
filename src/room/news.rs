//! Why something changed, when it was not a move, and people's reactions.

use serde::{Deserialize, Serialize};

use super::score::GameResult;
use crate::identity::{Name, PlayerId};
use crate::timing::{Millis, NEWS_SHOWN, REACTION_GAP, REACTION_SHOWN};

/// More than anyone would read at once.
pub const NEWS_KEPT: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named {
    pub id: PlayerId,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum News {
    Reset(Named),
    PutBack(Named),
    /// Tapped Leave.
    Left(Named),
    /// Their seat went to the queue, or was claimed.
    StayedAway(Named),
    /// They ran out of time without having moved, so they now only watch.
    NeverMoved(Named),
    /// Gave up their seat between games.
    StoodUp(Named),
    /// Winner stays sent them to the back of the queue.
    Rotated(Named),
    /// Tapped Play again.
    Rematch(Named),
    /// An unfinished game was put aside, unscored.
    Dropped {
        x: Named,
        o: Named,
    },
    /// A returning player's game took the table.
    Resumed {
        x: Named,
        o: Named,
    },
    /// A game ended out of sight.
    Result(GameResult),
    /// Copies disagreed, and this is how the game counts now.
    Corrected(GameResult),
    /// Copies disagreed or a forfeit was void, so the game no longer counts.
    Unscored {
        x: Named,
        o: Named,
    },
}

/// News that the state keeps for a while, so that those who were away get it too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Random, like a game's.
    pub id: u32,
    pub news: News,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaction {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
}

impl Reaction {
    pub const ALL: [Reaction; 6] = [
        Reaction::First,
        Reaction::Second,
        Reaction::Third,
        Reaction::Fourth,
        Reaction::Fifth,
        Reaction::Sixth,
    ];

    pub fn index(self) -> usize {
        self as usize
    }
}

/// What this page is showing, and for how much longer.
#[derive(Default)]
pub struct Inbox {
    news: Vec<(News, Millis)>,
    reactions: Vec<(PlayerId, Reaction, Millis)>,
}

impl Inbox {
    pub fn tell(&mut self, news: News) {
        self.news.retain(|(other, _)| *other != news);
        if self.news.len() == NEWS_KEPT {
            self.news.remove(0);
        }
        let explains_board = matches!(news, News::Reset(_) | News::PutBack(_));
        self.news.push((
            news,
            if explains_board {
                Millis::MAX
            } else {
                NEWS_SHOWN
            },
        ));
    }

    /// Play has gone on, so why the board was as it was is no longer news.
    pub fn on_board_changed(&mut self) {
        (self.news).retain(|(news, _)| {
            !matches!(news, News::Reset(_) | News::PutBack(_) | News::Rematch(_))
        });
    }

    pub fn news(&self) -> Vec<News> {
        self.news.iter().map(|(news, _)| news.clone()).collect()
    }

    /// Returns whether it is shown. A sender keeps to the whole `gap`, and the network may narrow it.
    pub fn react(&mut self, who: PlayerId, reaction: Reaction, is_own: bool) -> bool {
        let gap = if is_own {
            REACTION_GAP
        } else {
            REACTION_GAP / 2
        };
        let is_too_soon =
            |&(id, _, left): &(PlayerId, _, Millis)| id == who && left + gap > REACTION_SHOWN;
        if self.reactions.iter().any(is_too_soon) {
            return false;
        }
        self.reactions.retain(|&(id, ..)| id != who);
        self.reactions.push((who, reaction, REACTION_SHOWN));
        true
    }

    pub fn reaction_of(&self, who: PlayerId) -> Option<Reaction> {
        self.reactions.iter().find(|it| it.0 == who).map(|it| it.1)
    }

    pub fn elapse(&mut self, ms: Millis) {
        let runs_on = |left: &mut Millis| {
            *left = left.saturating_sub(ms);
            *left > 0
        };
        self.news.retain_mut(|(_, left)| runs_on(left));
        self.reactions.retain_mut(|(.., left)| runs_on(left));
    }

    pub fn due_in(&self) -> Option<Millis> {
        let news = self.news.iter().map(|it| it.1.min(NEWS_SHOWN));
        news.chain(self.reactions.iter().map(|it| it.2)).min()
    }
}
