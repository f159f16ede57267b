//! Who is connected to which room. A room exists only while someone is in it.

mod outbox;

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use matchbox_protocol::{PeerEvent, PeerId};
use parking_lot::Mutex;
use serde_json::json;
use serde_json::value::RawValue;
use uuid::Uuid;

use super::limits::{ROOM_CONNECTIONS, Refusal};
pub use outbox::Outbox;

/// The index is locked only to join and leave, and always before a room's members.
#[derive(Default)]
pub struct Rooms(Mutex<HashMap<String, Arc<Members>>>);

type Members = Mutex<Vec<(PeerId, Arc<Outbox>)>>;

/// What a newcomer asks for.
pub struct Application {
    pub room: String,
    /// To be told who is there already, which matchbox's protocol leaves out.
    pub wants_census: bool,
}

impl Rooms {
    /// Gives a newcomer an id and announces it to those who came earlier.
    pub fn join(&self, application: Application) -> Result<Membership<'_>, Refusal> {
        let name = application.room;
        let id = PeerId(Uuid::new_v4());
        let outbox = Arc::new(Outbox::default());

        let mut index = self.0.lock();
        let room = index.entry(name.clone()).or_default();
        let mut members = room.lock();
        if members.len() >= ROOM_CONNECTIONS {
            return Err(Refusal::RoomFull);
        }
        if application.wants_census {
            let present: Vec<PeerId> = members.iter().map(|&(id, _)| id).collect();
            outbox.push(None, json!({ "Present": present }).to_string().into());
        }
        outbox.push(None, encode(PeerEvent::IdAssigned(id)));
        announce(&members, PeerEvent::NewPeer(id));
        members.push((id, outbox.clone()));
        Ok(Membership {
            rooms: self,
            name,
            room: room.clone(),
            id,
            outbox,
        })
    }

    pub fn count(&self) -> usize {
        self.0.lock().len()
    }
}

/// One connection's place in a room. Dropping it leaves the room and tells the others.
pub struct Membership<'a> {
    rooms: &'a Rooms,
    name: String,
    room: Arc<Members>,
    id: PeerId,
    outbox: Arc<Outbox>,
}

/// What became of a signal.
pub enum Delivery {
    Queued,
    /// The sender already has its full share waiting for this receiver.
    Dropped,
    /// The receiver has left, or is in another room.
    NoSuchPeer,
}

impl Membership<'_> {
    pub fn id(&self) -> PeerId {
        self.id
    }

    pub fn outbox(&self) -> &Outbox {
        &self.outbox
    }

    /// Passes `data` to a member of this room, who may be the sender itself.
    pub fn signal(&self, receiver: PeerId, data: &RawValue) -> Delivery {
        let message = encode(PeerEvent::Signal {
            sender: self.id,
            data,
        });
        let members = self.room.lock();
        let Some((_, outbox)) = members.iter().find(|(id, _)| *id == receiver) else {
            return Delivery::NoSuchPeer;
        };
        if outbox.push(Some(self.id), message) {
            Delivery::Queued
        } else {
            Delivery::Dropped
        }
    }
}

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        let mut index = self.rooms.0.lock();
        let mut members = self.room.lock();
        members.retain(|(id, _)| *id != self.id);
        announce(&members, PeerEvent::PeerLeft(self.id));
        if members.is_empty() {
            index.remove(&self.name);
        }
    }
}

fn announce(members: &[(PeerId, Arc<Outbox>)], event: PeerEvent<&RawValue>) {
    let message = encode(event);
    for (_, outbox) in members {
        outbox.push(None, message.clone());
    }
}

fn encode(event: PeerEvent<&RawValue>) -> Utf8Bytes {
    let mut json = serde_json::to_string(&event).expect("ids and parsed JSON always serialise");
    // Queues are limited by length, so spare capacity would be memory that nobody is charged for.
    json.shrink_to_fit();
    json.into()
}
