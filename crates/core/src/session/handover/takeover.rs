//! The new device's last step.
//!
//! The old page stops the moment that a newer one has its key. So this one takes up the key only
//! once it has copied the room.

use noughts_authority::timing::Millis;
use noughts_authority::{Connection, Node};

use super::exchange::Pass;
use crate::formats::Saved;
use crate::room::SharedRoom;
use crate::session::io::Context;
use crate::storage::migration::migrate_players;
use crate::storage::players;
use crate::timing::HANDOVER_PATIENCE;

pub struct Takeover {
    saved: Saved,
    /// This browser has been that player before, so it can go on with nobody to copy from.
    is_known: bool,
    /// When it began, or last had something to fetch.
    since: Millis,
}

impl Takeover {
    pub fn begin(
        cx: &Context,
        room: &str,
        Pass {
            secret,
            session,
            name,
            is_carried_over,
            first_moves,
            mut interrupted,
            told,
        }: Pass,
    ) -> Takeover {
        migrate_players(&cx.store, Some(room));
        let mut known = players::in_room(&cx.store, room).into_iter();
        let known = known.find(|it| it.player.secret == secret);
        let is_known = known.is_some();
        let mut saved = known.unwrap_or_else(|| Saved::new(room, secret, name.clone()));
        (saved.player.session, saved.player.name) = (saved.player.session.max(session), name);
        saved.memory.is_carried_over |= is_carried_over;
        saved.memory.first_moves.extend(first_moves);
        interrupted.retain(|it| !saved.memory.interrupted.contains(it));
        saved.memory.interrupted.extend(interrupted);
        saved.memory.told = told.or(saved.memory.told);
        Takeover {
            saved,
            is_known,
            since: cx.out.now(),
        }
    }

    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// Whether it is time to become them.
    pub fn poll(&mut self, now: Millis, node: &Node<dyn SharedRoom>, is_fetching: bool) -> bool {
        let is_live = node.connection() == Connection::Live;
        if is_fetching || (!is_live && node.peers().next().is_some()) {
            self.since = now;
        }
        let old = node.peers().find(|peer| peer.id() == self.saved.player.id);
        let session = &mut self.saved.player.session;
        *session = old.map_or(0, |old| old.page.session).max(*session);
        let digest = node.replica().room().results().digest();
        let has_all = !is_fetching && old.is_none_or(|old| old.status.summary.digest == digest);
        let has_waited = now >= self.since + HANDOVER_PATIENCE;
        // With every place for an observer taken there are screens, and so an owner to ask afterwards.
        node.connection() == Connection::Full
            || (is_live && has_all)
            || (has_waited && (is_live || self.is_known))
    }
}
