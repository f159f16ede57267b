//! The news and reactions that this page is showing, and for how much longer.

use noughts_authority::timing::Millis;

use crate::identity::PlayerId;
use crate::results::Reason;
use crate::table::{NEWS_KEPT, News, Reaction, State};
use crate::timing::{LINK_NEWS_SHOWN, NEWS_SHOWN, REACTION_GAP, REACTION_SHOWN};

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
        let shown_for = match news {
            News::Reset(_) | News::PutBack(_) => Millis::MAX,
            News::Link(_) => LINK_NEWS_SHOWN,
            _ => NEWS_SHOWN,
        };
        self.news.push((news, shown_for));
    }

    /// Tells of the events that this page has not seen, however long ago they happened.
    pub fn on_change(&mut self, before: &State, after: &State) {
        if (before.table.id(), before.table.board()) != (after.table.id(), after.table.board()) {
            // Play has gone on, so why the board was as it was is no longer news.
            let is_of_board = |news: &News| {
                matches!(
                    news,
                    News::Reset(_) | News::PutBack(_) | News::Rematch(_) | News::Chose(..)
                )
            };
            self.news.retain(|(news, _)| !is_of_board(news));
        }
        for event in &after.roster.events {
            // Of a game played to its end, a page tells only from its own results.
            let is_played = matches!(&event.news, News::Result(it) | News::Corrected(it) if it.reason == Reason::Line);
            if !is_played && before.roster.events.iter().all(|seen| seen.id != event.id) {
                self.tell(event.news.clone());
            }
        }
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
