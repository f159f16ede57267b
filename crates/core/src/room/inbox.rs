//! The news and reactions that this page is showing, and for how much longer.

use noughts_authority::timing::Millis;
use noughts_games::rules::Mark;

use crate::identity::PlayerId;
use crate::results::{Reason, Terms};
use crate::table::{NEWS_KEPT, News, Place, Reaction, State};
use crate::timing::{LINK_NEWS_SHOWN, NEWS_SHOWN, REACTION_GAP, REACTION_SHOWN};

#[derive(Default)]
pub struct Inbox {
    news: Vec<Told>,
    reactions: Vec<(PlayerId, Reaction, Millis)>,
}

struct Told {
    news: News,
    /// `None` until it has been read.
    left: Option<Millis>,
}

impl Inbox {
    /// Shows `news` for a while.
    pub fn tell(&mut self, news: News) {
        let shown_for = match news {
            News::Reset(_) | News::PutBack(_) => Millis::MAX,
            News::Link(_) | News::AlsoAnswered(_) => LINK_NEWS_SHOWN,
            _ => NEWS_SHOWN,
        };
        let is_pinned = (self.news.iter()).any(|it| it.news == news && it.left.is_none());
        self.add(news, (!is_pinned).then_some(shown_for));
    }

    /// Shows what became of this player's own game or seat until they have [`read`](Self::read) it,
    /// since it tends to come while they are not looking.
    pub fn pin(&mut self, news: News) {
        self.add(news, None);
    }

    fn add(&mut self, news: News, left: Option<Millis>) {
        self.news.retain(|it| it.news != news);
        if self.news.len() == NEWS_KEPT {
            let oldest_timed = self.news.iter().position(|it| it.left.is_some());
            self.news.remove(oldest_timed.unwrap_or(0));
        }
        // A result is older than any rematch that is still news, though it may be learnt later.
        let is_later = |it: &Told| left.is_none() && matches!(it.news, News::Rematch(_));
        let place = self.news.iter().position(is_later);
        self.news
            .insert(place.unwrap_or(self.news.len()), Told { news, left });
    }

    pub fn has_unread(&self) -> bool {
        self.news.iter().any(|it| it.left.is_none())
    }

    pub fn read(&mut self) {
        self.news.retain(|it| it.left.is_some());
    }

    /// Takes back whatever was said of this game, unless that it ended as it now has.
    pub fn retract(&mut self, terms: &Terms, ending: Option<(Option<Mark>, Reason)>) {
        let players = Mark::BOTH.map(|mark| terms.player(mark));
        self.news.retain(|it| match &it.news {
            News::Result(result) | News::Corrected(result) => {
                result.game != terms.id || Some((result.winner, result.reason)) == ending
            }
            news => !is_dropped(news, players),
        });
    }

    /// Tells of the events that this page has not seen, however long ago they happened.
    pub fn on_change(&mut self, me: PlayerId, before: &State, after: &State) {
        if (before.table.id(), before.table.board()) != (after.table.id(), after.table.board()) {
            // Play has gone on, so why the board was as it was is no longer news.
            let is_of_board = |news: &News| {
                matches!(
                    news,
                    News::Reset(_)
                        | News::PutBack(_)
                        | News::Rematch(_)
                        | News::Chose(..)
                        | News::ChoseMatch(..)
                        | News::Declined(..)
                        | News::TookBack(_)
                )
            };
            self.news.retain(|it| !is_of_board(&it.news));
        }
        for event in &after.roster.events {
            // Of a game played to its end, a page tells only from its own results.
            let is_played = matches!(&event.news, News::Result(it) | News::Corrected(it) if it.reason == Reason::Line);
            if !is_played && before.roster.events.iter().all(|seen| seen.id != event.id) {
                match &event.news {
                    News::StayedAway(who) | News::NeverMoved(who) | News::Doubted(who)
                        if who.id == me =>
                    {
                        self.pin(event.news.clone())
                    }
                    News::Resumed { x, o } => {
                        self.news.retain(|it| !is_dropped(&it.news, [x.id, o.id]));
                        self.tell(event.news.clone());
                    }
                    news => self.tell(news.clone()),
                }
            }
        }
        self.news.retain(|it| still_holds(&it.news, after));
    }

    pub fn news(&self) -> Vec<News> {
        self.news.iter().map(|it| it.news.clone()).collect()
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
        (self.news).retain_mut(|it| it.left.as_mut().is_none_or(runs_on));
        self.reactions.retain_mut(|(.., left)| runs_on(left));
    }

    pub fn due_in(&self) -> Option<Millis> {
        let news = self
            .news
            .iter()
            .filter_map(|it| Some(it.left?.min(NEWS_SHOWN)));
        news.chain(self.reactions.iter().map(|it| it.2)).min()
    }
}

/// News of where someone is goes when that has changed again, and news of a game's course when it has ended.
fn still_holds(news: &News, state: &State) -> bool {
    let place = |id| state.member(id).map_or(Place::Left, |it| it.place);
    match news {
        News::Reset(_)
        | News::PutBack(_)
        | News::Rematch(_)
        | News::Declined(..)
        | News::TookBack(_) => !state.table.is_over(),
        News::Left(who) => place(who.id) == Place::Left,
        News::NeverMoved(who) => place(who.id) == Place::Watching,
        News::StayedAway(who) | News::StoodUp(who) | News::Rotated(who) => {
            !matches!(place(who.id), Place::Seated { .. })
        }
        _ => true,
    }
}

fn is_dropped(news: &News, players: [PlayerId; 2]) -> bool {
    matches!(news, News::Dropped { x, o } if [x.id, o.id] == players)
}
