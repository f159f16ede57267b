//! The new device's side. It is in the room as an observer, so opening the link changes nothing.

use noughts_authority::timing::Millis;
use noughts_authority::{LinkId, Node};
use serde::{Deserialize, Serialize};

use super::exchange::{Answer, Ask, Exchange, public};
use super::takeover::Takeover;
use crate::formats::{DeviceLink, Saved};
use crate::identity::PlayerId;
use crate::protocol::Handover;
use crate::room::SharedRoom;
use crate::session::io::Context;
use crate::session::snapshot::Arriving;
use crate::storage::Store;
use crate::storage::tab::Note;
use crate::timing::{DEVICE_LINK_LASTS, HANDOVER_ASKS_EVERY};

/// What the tab keeps through a reload.
#[derive(Serialize, Deserialize)]
struct Kept {
    payload: Vec<u8>,
    secret: [u8; 32],
    has_tapped: bool,
}

enum Heard {
    Nothing,
    Open,
    Agreed,
    Refusal,
    Pass(Box<Takeover>),
}

pub struct Arrival {
    room: String,
    kept: Kept,
    public: [u8; 32],
    /// `None` if the payload cannot be read.
    link: Option<(DeviceLink, Exchange)>,
    heard: Heard,
    /// By this device's clock, which may be wrong. So the old device's word comes first.
    looks_expired: bool,
    next_ask: Millis,
}

impl Arrival {
    pub fn begin(store: &Store, room: &str, payload: Vec<u8>) -> Arrival {
        let earlier = (Note::Arrival.read(store, room)).filter(|it: &Kept| it.payload == payload);
        let kept = earlier.unwrap_or_else(|| Kept {
            payload,
            secret: store.device().random(),
            has_tapped: false,
        });
        Note::Arrival.write(store, room, &kept);
        let link = DeviceLink::unpack(&kept.payload).map(|link| {
            let exchange = Exchange::new(kept.secret, link.exchange, link.exchange);
            (link, exchange)
        });
        Arrival {
            room: room.to_owned(),
            public: public(kept.secret),
            kept,
            link,
            heard: Heard::Nothing,
            looks_expired: false,
            next_ask: 0,
        }
    }

    /// The one that this tab was waiting on before it was reloaded.
    pub fn recall(store: &Store, room: &str) -> Option<Arrival> {
        let Kept { payload, .. } = Note::Arrival.read(store, room)?;
        Some(Arrival::begin(store, room, payload))
    }

    pub fn tap(&mut self, store: &Store) {
        (self.kept.has_tapped, self.next_ask) = (true, 0);
        Note::Arrival.write(store, &self.room, &self.kept);
    }

    /// The question for the old device, if it is here and one is due.
    pub fn ask(&mut self, cx: &Context, node: &Node<dyn SharedRoom>) -> Option<(LinkId, Handover)> {
        if cx.out.now() < self.next_ask {
            return None;
        }
        self.next_ask = cx.out.now() + HANDOVER_ASKS_EVERY;
        let (link, exchange) = self.link.as_ref()?;
        let age = cx.store.device().wall_clock().saturating_sub(link.made_at);
        self.looks_expired = age >= DEVICE_LINK_LASTS;
        let old = node.peers().find(|it| it.id() == link.player);
        match (&self.heard, old) {
            (Heard::Refusal | Heard::Pass(_), _) => None,
            (_, None) => {
                self.heard = Heard::Nothing;
                None
            }
            (_, Some(old)) => {
                let has_tapped = self.kept.has_tapped;
                let sealed = exchange.seal(&cx.store, &Ask { has_tapped });
                Some((old.link, Handover::Ask(self.public, sealed)))
            }
        }
    }

    pub fn deadline(&self) -> Millis {
        self.next_ask
    }

    pub fn hear(&mut self, cx: &Context, from: PlayerId, step: &Handover) -> Option<()> {
        let (_, exchange) = self.link.as_ref().filter(|it| it.0.player == from)?;
        self.heard = match step {
            _ if matches!(self.heard, Heard::Pass(_)) => return None,
            Handover::Ask(..) => return None,
            Handover::Refusal => Heard::Refusal,
            Handover::Answer(sealed) => match exchange.open(sealed)? {
                Answer::Open => Heard::Open,
                // Whoever made the link could otherwise plant a key of theirs on anyone who opens it.
                _ if !self.kept.has_tapped => return None,
                Answer::Agreed => Heard::Agreed,
                Answer::Pass(pass) => Heard::Pass(Box::new(Takeover::begin(cx, &self.room, pass))),
            },
        };
        Some(())
    }

    /// The player to become, once their key has come and the room has been copied.
    pub fn player(
        &mut self,
        now: Millis,
        node: &Node<dyn SharedRoom>,
        is_fetching: bool,
    ) -> Option<Saved> {
        let Heard::Pass(takeover) = &mut self.heard else {
            return None;
        };
        takeover
            .poll(now, node, is_fetching)
            .then(|| takeover.saved().clone())
    }

    pub fn describe(&self) -> Arriving {
        match (&self.link, &self.heard) {
            (None, _) | (_, Heard::Refusal) => Arriving::Dead,
            (_, Heard::Nothing) if self.looks_expired => Arriving::Dead,
            (Some((_, exchange)), Heard::Agreed) => Arriving::Code(exchange.code),
            _ if self.kept.has_tapped => Arriving::Waiting,
            _ => Arriving::Offered,
        }
    }
}
