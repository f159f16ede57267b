//! The old device's side.

use serde::{Deserialize, Serialize};

use super::exchange::{Answer, Ask, Exchange, Pass, public};
use crate::formats::DeviceLink;
use crate::identity::PlayerId;
use crate::protocol::Handover;
use crate::session::snapshot::Departing;
use crate::storage::Store;
use crate::storage::tab::Note;
use crate::timing::DEVICE_LINK_LASTS;

/// The tab keeps it, since a phone may reload the page while its owner is mailing the link.
#[derive(Serialize, Deserialize)]
pub struct Departure {
    player: PlayerId,
    secret: [u8; 32],
    public: [u8; 32],
    made_at: u64,
    /// The first device to tap, and its code.
    claim: Option<([u8; 32], u16)>,
    is_approved: bool,
}

impl Departure {
    /// Any earlier link stops working.
    pub fn begin(store: &Store, room: &str, player: PlayerId) -> Departure {
        let secret = store.device().random();
        let departure = Departure {
            player,
            secret,
            public: public(secret),
            made_at: store.device().wall_clock(),
            claim: None,
            is_approved: false,
        };
        Note::Departure.write(store, room, &departure);
        departure
    }

    pub fn recall(store: &Store, room: &str, player: PlayerId) -> Option<Departure> {
        (Note::Departure.read(store, room)).filter(|it: &Departure| it.player == player)
    }

    /// A clock that has been set back does not make it last longer.
    pub fn has_expired(&self, store: &Store) -> bool {
        let age = store.device().wall_clock().checked_sub(self.made_at);
        age.is_none_or(|it| it >= DEVICE_LINK_LASTS)
    }

    /// The player has tapped Hand over. It counts only for a code that they can have seen.
    pub fn approve(&mut self) {
        self.is_approved = self.claim.is_some();
    }

    /// `pass` is called only if the key is to be sent.
    pub fn answer(
        &mut self,
        store: &Store,
        room: &str,
        (device, sealed): ([u8; 32], &[u8]),
        pass: impl FnOnce() -> Pass,
    ) -> Option<Handover> {
        if self.has_expired(store) || self.claim.is_some_and(|it| it.0 != device) {
            return None;
        }
        let exchange = Exchange::new(self.secret, device, self.public);
        let Ask { has_tapped } = exchange.open(sealed)?;
        if has_tapped && self.claim.replace((device, exchange.code)).is_none() {
            Note::Departure.write(store, room, self);
        }
        let answer = match self.claim {
            None => Answer::Open,
            Some(_) if self.is_approved => Answer::Pass(pass()),
            Some(_) => Answer::Agreed,
        };
        Some(Handover::Answer(exchange.seal(store, &answer)))
    }

    pub fn describe(&self) -> Departing {
        Departing {
            link: DeviceLink {
                player: self.player,
                exchange: self.public,
                made_at: self.made_at,
            },
            code: self.claim.filter(|_| !self.is_approved).map(|it| it.1),
        }
    }
}
