//! What a page is in: a room with its one table, or a group with many.

use noughts_authority::Replicated;

use super::held::Room;
use super::view::View;
use crate::identity::PlayerId;
use crate::results::{Filing, Record, Vouch};
use crate::room::group_view::GroupView;
use crate::table::charter::Bar;
use crate::table::hall::SavedHall;
use crate::table::{Change, Numbered, Refusal, Request};

pub trait SharedRoom: Replicated<Request = Numbered, Change = Change, Reason = Refusal> {
    /// This page's player, their results and the table that they are at.
    fn room(&self) -> &Room;

    fn room_mut(&mut self) -> &mut Room;

    /// See [`Room::wish`].
    fn wish(&mut self, request: Request) -> Option<Numbered> {
        self.room_mut().wish(request)
    }

    /// Takes in a genuine record from another page's results.
    fn learn(&mut self, record: &Record) {
        let (player, state) = self.room_mut().player_mut();
        player.learn(state, record, true);
    }

    /// The same, for a vouch.
    fn learn_vouch(&mut self, vouch: Vouch) {
        let (player, state) = self.room_mut().player_mut();
        player.archive.add_vouch(vouch, state);
        player.take_seat(state);
    }

    /// When it changes, results that were turned down are worth fetching again.
    fn era(&self) -> u32 {
        0
    }

    /// See [`Room::recall`].
    fn recall(&mut self, stored: Vec<Filing>) {
        self.room_mut().recall(stored);
    }

    /// Why the host will not have this player here.
    fn turned_away(&self) -> Option<Bar> {
        None
    }

    /// The people among those who knock whom only the host could let in, by their first keys.
    fn applicants(&self, _knocks: &mut dyn Iterator<Item = PlayerId>) -> Vec<PlayerId> {
        Vec::new()
    }

    /// Adds a group to the `view` of one table.
    fn describe(&self, _view: &mut View) -> Option<GroupView> {
        None
    }

    fn saved_hall(&self) -> Option<SavedHall> {
        None
    }
}

impl SharedRoom for Room {
    fn room(&self) -> &Room {
        self
    }

    fn room_mut(&mut self) -> &mut Room {
        self
    }
}
