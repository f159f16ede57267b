//! A join code is a door, and not the key: it names a topic on which the group's link is handed out.
//!
//! The keeper greets whoever arrives there. The caller answers with half of an X25519 exchange, and
//! is sent the link sealed under it. A code is short enough to be found from its topic, but that
//! opens no recording of the exchange.

use noughts_transport::Seal;
use serde::{Deserialize, Serialize};

use super::handover::{Exchange, Message, public};
use crate::formats::{append, take};
use crate::identity::{JoinCode, RoomName};
use crate::storage::Store;

#[derive(Serialize, Deserialize)]
enum Note {
    Greeting,
    Knock([u8; 32]),
    Answer([u8; 32], Vec<u8>),
}

#[derive(Serialize, Deserialize)]
struct Link(String);

impl Message for Link {
    const KIND: &[u8] = b"door";
}

/// The server knows one by its beginning, and limits how fast they can be tried.
pub fn topic(code: JoinCode) -> String {
    format!("code-{}", Seal::topic(&format!("code {code}")))
}

/// What the keeper sends to each who arrives.
pub fn greeting() -> Vec<u8> {
    append(Vec::new(), &Note::Greeting)
}

/// What the keeper sends back, if that was a knock.
pub fn answer(store: &Store, room: &str, mut note: &[u8]) -> Option<Vec<u8>> {
    let Note::Knock(theirs) = take(&mut note)? else {
        return None;
    };
    let secret = store.device().random();
    let sealed = Exchange::new(secret, theirs, theirs).seal(store, &Link(room.into()));
    Some(append(Vec::new(), &Note::Answer(public(secret), sealed)))
}

pub struct Caller {
    secret: [u8; 32],
}

pub enum Heard {
    /// To be sent back.
    Reply(Vec<u8>),
    Group(RoomName),
}

impl Caller {
    pub fn new(store: &Store) -> Caller {
        Caller {
            secret: store.device().random(),
        }
    }

    pub fn hear(&self, mut note: &[u8]) -> Option<Heard> {
        let own = public(self.secret);
        match take(&mut note)? {
            Note::Greeting => Some(Heard::Reply(append(Vec::new(), &Note::Knock(own)))),
            Note::Knock(_) => None,
            Note::Answer(theirs, sealed) => {
                let Link(room) = Exchange::new(self.secret, theirs, own).open(&sealed)?;
                let room = RoomName::parse(&room, str::to_owned).ok()??;
                RoomName::is_group(room.as_str()).then_some(Heard::Group(room))
            }
        }
    }
}
