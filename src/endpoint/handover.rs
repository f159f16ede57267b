//! A player's move to this device.
//!
//! The old page stops the moment that a newer one has its key. So this one first joins as a mirror,
//! under a key of no account, and takes up the player's only once it has copied the room.

use super::io::Outbox;
use super::store::Stored;
use crate::authority::{Authority, Connection};
use crate::identity::PlayerId;
use crate::protocol::Pass;
use crate::room::Venue;
use crate::timing::{HANDOVER_PATIENCE, Millis};

pub struct Handover {
    player: Stored,
    id: PlayerId,
    /// This browser has been that player before, so it can go on with nobody to copy from.
    is_known: bool,
    /// When it began, or last had something to fetch.
    since: Millis,
}

impl Handover {
    pub fn begin(
        out: &Outbox,
        room: &str,
        Pass {
            secret,
            session,
            name,
        }: Pass,
    ) -> Handover {
        let known = Stored::load_all(&*out.device, room)
            .into_iter()
            .find(|it| it.saved.player.secret == secret);
        let is_known = known.is_some();
        let mut player = known.unwrap_or_else(|| Stored::create(&*out.device, room, None));
        let saved = &mut player.saved.player;
        (saved.secret, saved.session, saved.name) = (secret, saved.session.max(session), name);
        Handover {
            id: saved.id(),
            player,
            is_known,
            since: out.now,
        }
    }

    pub fn player(&self) -> &Stored {
        &self.player
    }

    /// Whether it is time to become them.
    pub fn poll(
        &mut self,
        now: Millis,
        authority: &Authority<dyn Venue>,
        is_fetching: bool,
    ) -> bool {
        let is_live = authority.connection() == Connection::Live;
        if is_fetching || (!is_live && authority.peers().next().is_some()) {
            self.since = now;
        }
        let old = authority.peers().find(|peer| peer.id() == self.id);
        let session = &mut self.player.saved.player.session;
        *session = old.map_or(0, |old| old.page.session).max(*session);
        let digest = authority.replica().room().results().digest();
        let has_all = !is_fetching && old.is_none_or(|old| old.stance.summary.digest == digest);
        let has_waited = now >= self.since + HANDOVER_PATIENCE;
        // With every place for a mirror taken there are screens, and so an owner to ask afterwards.
        authority.connection() == Connection::Full
            || (is_live && has_all)
            || (has_waited && (is_live || self.is_known))
    }
}
