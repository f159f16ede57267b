//! The working copy itself, and its smallest edits.

use crate::identity::PlayerId;
use crate::results::{Record, Results, Signer, Vouch};
use crate::table::change::Change;
use crate::table::clock::Countdowns;
use crate::table::news::{Event, NEWS_KEPT, Named, News};
use crate::table::state::{Member, Place, State};

pub struct Draft<'a> {
    pub(super) state: State,
    pub(super) clocks: Countdowns,
    /// Signed games that have ended in this draft.
    pub(super) ended: Vec<Record>,
    pub(super) vouches: Vec<Vouch>,
    pub(super) results: &'a Results,
    pub(super) owner: &'a Signer,
    /// Counts up from a random start.
    last_id: u64,
}

impl<'a> Draft<'a> {
    pub fn of(
        state: State,
        clocks: Countdowns,
        results: &'a Results,
        owner: &'a Signer,
        last_id: u64,
    ) -> Draft<'a> {
        Draft {
            state,
            clocks,
            ended: Vec::new(),
            vouches: Vec::new(),
            results,
            owner,
            last_id,
        }
    }

    pub fn differences_from(mut self, original: &State) -> Change {
        let on_table = self.state.table.game.as_ref();
        self.ended.retain(|game| on_table != Some(game));
        Change {
            ended: self.ended,
            vouches: self.vouches,
            ..Change::between(original, self.state, self.clocks)
        }
    }

    pub(super) fn new_id(&mut self) -> u64 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    pub(super) fn tell(&mut self, news: News) {
        let id = self.new_id() as u32;
        let events = &mut self.state.roster.events;
        if events.len() == NEWS_KEPT {
            events.remove(0);
        }
        events.push(Event { id, news });
    }

    pub(super) fn tell_of(&mut self, id: PlayerId, news: fn(Named) -> News) {
        self.tell(news(self.state.named(id)));
    }

    pub(super) fn enqueue(&mut self, id: PlayerId) {
        let ticket = self.ticket();
        self.put(id, Place::Queued { ticket });
    }

    pub(super) fn ticket(&mut self) -> u32 {
        let roster = &mut self.state.roster;
        let mut held: Vec<&mut u32> = roster.members.iter_mut().filter_map(ticket_of).collect();
        // An earlier owner may have left no number at the back of the queue.
        if roster.tickets == u32::MAX || held.iter().any(|it| **it > roster.tickets) {
            held.sort();
            roster.tickets = held.len() as u32;
            (1..)
                .zip(held)
                .for_each(|(number, ticket)| *ticket = number);
        }
        roster.tickets += 1;
        roster.tickets
    }

    pub(super) fn put(&mut self, id: PlayerId, place: Place) {
        if let Some(member) = self.member(id) {
            member.place = place;
        }
    }

    pub(super) fn swap_marks(&mut self) {
        for member in &mut self.state.roster.members {
            if let Place::Seated { mark, .. } = &mut member.place {
                *mark = mark.other();
            }
        }
        self.clocks.away_for.reverse();
    }

    pub(super) fn member(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.state.roster.members.iter_mut().find(|it| it.id == id)
    }
}

fn ticket_of(member: &mut Member) -> Option<&mut u32> {
    match &mut member.place {
        Place::Seated { ticket, .. } | Place::Queued { ticket } => Some(ticket),
        Place::Watching | Place::Left => None,
    }
}
