//! Which part of a change each page of a group is sent.

use noughts_authority::{Purpose, Sharing, Summary};

use super::held::Group;
use crate::identity::PlayerId;
use crate::table::hall::{Entrant, HallChange, Match};
use crate::table::{Change, Numbered};

impl Sharing for Group {
    /// A player needs their own table, or one to watch while they wait. A screen and the host need them all.
    fn share(&self, change: &Change, with: PlayerId, purpose: Purpose) -> Option<Change> {
        let all = change.hall.as_ref()?;
        let is_screen = purpose == Purpose::Observer;
        let sees_all = self.sees_every_table(with, purpose);
        let mut hall = HallChange {
            whole_from: all.whole_from,
            charter: all.charter.clone(),
            elapsed: all.elapsed,
            ..HallChange::default()
        };
        let mut ended = Vec::new();
        if is_screen || self.bar(with).is_none() {
            let may_read = |it: &Entrant| self.is_public(it) || it.id == with || self.is_host(with);
            let redact = |it: &Entrant| Entrant {
                name: it.name.clone().filter(|_| may_read(it)),
                ..*it
            };
            let watched = self.tables.first().filter(|_| self.is_waiting(with));
            let watched = watched.map(|it| &it.table);
            let is_watched =
                |it: &Match| watched.is_some_and(|own| own.game.terms == it.game.terms);
            let is_on_show = |it: &Match| {
                sees_all
                    || is_watched(it)
                    || (it.is_closed && !it.game.is_over() && self.is_waiting(with))
            };
            let tables = (all.tables.iter())
                .filter(|it| it.seats(with) || (!change.is_for_players && is_on_show(it)));
            hall.tables = tables.cloned().collect();
            hall.entrants = all.entrants.iter().map(redact).collect();
            hall.waiting = all
                .waiting
                .iter()
                .copied()
                .filter(|it| it.0 == with)
                .collect();
            // They have only now begun to wait, or the game that they watched may have ended.
            if (!hall.waiting.is_empty() || all.tables.iter().any(|it| it.is_closed))
                && !hall.tables.iter().any(is_watched)
            {
                hall.tables.extend(watched.cloned());
            }
            hall.minutes = all.minutes.clone();
            (hall.gone, hall.finished, ended) =
                (all.gone.clone(), all.finished, change.ended.clone());
        }
        let is_news = !hall.is_empty() || !ended.is_empty();
        is_news.then(|| Change {
            ended,
            hall: Some(Box::new(hall)),
            ..Change::default()
        })
    }

    fn owed(&self, is_idle: bool) -> Option<Numbered> {
        let is_member = self.room.purpose() != Purpose::Observer;
        Some(self.wanted(is_idle).filter(|_| is_member)?.numbered(0))
    }

    fn summary(&self) -> Summary {
        Summary {
            digest: self.room.results().digest(),
            ..Summary::default()
        }
    }

    fn is_whole(&self, change: &Change) -> bool {
        change.is_whole()
    }
}
