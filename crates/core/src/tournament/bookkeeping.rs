//! What the host's page signs unasked: a code for each lesson, and how each round ended.

use super::held::Group;
use crate::identity::{Identity, JoinCode, PlayerId};
use crate::table::book::{Book, Gap, Lesson, Listed};
use crate::table::charter::{Round, screen_secret};
use crate::timing::LESSON_BREAK;

/// Earlier rounds take no more late results, which keeps the charter small.
const ROUNDS_WITH_GAPS: usize = 3;
const MOST_GAPS: usize = 48;

impl Group {
    /// Only while the owner has the same charter, so that a stale page cannot sign over a later one.
    pub(super) fn keep_books(&mut self) {
        if !self.is_host(self.me()) || !self.owner_has_charter() {
            return;
        }
        let is_between_rounds = self.games_end_in() == 0 && !self.is_paused();
        let has_been_away = std::mem::take(&mut self.away_for) > LESSON_BREAK;
        self.sign(|this, charter| {
            if charter.book.lesson.is_none() || (has_been_away && is_between_rounds) {
                this.begin_lesson(&mut charter.book);
            }
            this.close_round(&mut charter.book);
        });
    }

    fn begin_lesson(&self, book: &mut Book) {
        let (host, began_at) = (&self.room.player().signer.identity, (self.wall_clock)());
        // A signature that is sent nowhere cannot be foreseen.
        let statement = [&b"noughts code"[..], &self.last_id.to_le_bytes()].concat();
        let [a, b, c, d, ..] = host.sign(&statement).0[0];
        let code = JoinCode::generated(u32::from_le_bytes([a, b, c, d]));
        book.lesson = Some(Lesson { code, began_at });
        book.screen = Some(Identity::new(&screen_secret(host)).id());
    }

    /// Writes down what is known of the latest round, once it is over.
    pub(super) fn close_round(&self, book: &mut Book) {
        if !self.is_over() {
            return;
        }
        book.rounds = self.rounds();
        let Some((kept, earlier)) = book.rounds.split_last_mut() else {
            return;
        };
        let was_closed = std::mem::replace(&mut kept.is_closed, true);
        kept.games = kept.games.max(self.minutes.games);
        if kept.placing.is_empty() {
            kept.placing = self
                .minutes
                .playoff
                .map(|it| it.placing())
                .unwrap_or_default();
        }
        if !was_closed {
            kept.gaps = self.gaps_in(kept.number);
            let old = earlier.iter_mut().rev().skip(ROUNDS_WITH_GAPS - 1);
            old.filter_map(|it| it.gaps.as_mut()).for_each(Vec::clear);
        }
        for entry in self.ranking.round.entries.iter() {
            self.write_name(book, entry.standing.id, was_closed);
        }
    }

    /// Once the round `was_closed`, only the host's approval changes a name in it.
    fn write_name(&self, book: &mut Book, id: PlayerId, was_closed: bool) {
        let is_approved = self.entrants_of(id).any(|it| it.approval.is_some());
        let may_change = |it: &Listed| !it.is_given && (is_approved || !was_closed);
        if book.listed(id).is_none_or(may_change) {
            book.list(Listed {
                id,
                name: self.public_name(id),
                is_given: false,
            });
        }
    }

    fn gaps_in(&self, round: u32) -> Option<Vec<Gap>> {
        let (first, last) = (
            *Round::numbers(round).start(),
            self.number_at(self.length()),
        );
        let gaps = self
            .reign
            .gaps()
            .iter()
            .filter(|it| it.first <= last && it.last >= first);
        // Whoever was never here this round had no game in it.
        let gaps = gaps.filter(|it| it.first >= first || it.last <= last);
        let gaps: Vec<Gap> = gaps
            .map(|&it| Gap {
                last: it.last.min(last),
                ..it
            })
            .collect();
        let saw_it_all = self.owner == self.me() && self.reign.from <= first;
        (saw_it_all && gaps.len() <= MOST_GAPS).then_some(gaps)
    }
}
