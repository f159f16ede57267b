//! The passing of time in a group.

use noughts_authority::timing::{Millis, SECOND};
use noughts_authority::{Awaited, Clocks};

use super::held::Group;
use crate::table::Numbered;
use crate::table::hall::Entrant;
use crate::timing::{BREAK_EXCUSED, PAIRING_LULL, ROUND_CLOCK_SLACK};

impl Clocks for Group {
    /// Only the host's Pause stops the round's clock, and that stops every other too.
    fn elapse(&mut self, real_ms: Millis, is_live: bool) {
        self.sum_up();
        let ms = if self.is_paused() { 0 } else { real_ms };
        self.elapsed = self.elapsed.saturating_add(ms);
        self.room
            .elapse(if is_live { ms } else { real_ms }, is_live);
        if self.room.memory().break_ms > BREAK_EXCUSED {
            (self.seen, self.is_seen_stale) = (Vec::new(), true);
        }
        if !is_live {
            self.away_for = self.away_for.saturating_add(real_ms);
            self.is_at_playoff &= self.room.memory().break_ms <= ROUND_CLOCK_SLACK;
            return;
        }
        self.follow_round();
        if self.away_for > 0 {
            self.keep_books();
        }
        if std::mem::take(&mut self.is_seen_stale) {
            let was_seen = |it: &&Entrant| !it.is_away || self.seen.contains(&it.id);
            self.seen = self
                .entrants
                .iter()
                .filter(was_seen)
                .map(|it| it.id)
                .collect();
        }
        self.settled_for += ms;
        self.stalled_for += ms;
        self.waiting.iter_mut().for_each(|it| it.1 += ms);
        for sitting in self.tables.iter_mut().filter(|_| ms > 0) {
            sitting.table.clocks.elapse(&sitting.state, ms);
        }
    }

    fn excuse_break(&mut self) {
        self.room.excuse_break();
    }

    fn due_in(&self, is_live: bool) -> Option<Millis> {
        if self.is_paused() {
            return None;
        }
        let is_on = self.round().is_some() && !self.is_over();
        let second = is_on.then(|| SECOND - self.elapsed % SECOND);
        let lull = self
            .waiting
            .last()
            .and_then(|it| PAIRING_LULL.checked_sub(it.1));
        let lull = lull.filter(|&it| is_live && it > 0);
        [self.room.due_in(is_live), second, lull]
            .into_iter()
            .flatten()
            .min()
    }

    fn awaits(&self) -> Option<Awaited> {
        self.tables
            .iter()
            .find_map(|it| it.table.clocks.awaits(&it.state))
            .filter(|_| !self.is_paused())
    }

    fn is_urgent(&self, asked: &Numbered) -> bool {
        self.room.is_urgent(asked)
    }
}
