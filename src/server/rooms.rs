//! Who is connected to which room. A room exists only while someone is in it.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use matchbox_protocol::{PeerEvent, PeerId};
use parking_lot::Mutex;
use serde_json::json;
use serde_json::value::RawValue;
use tokio::sync::Notify;
use tokio::time::Instant;
use uuid::Uuid;

use super::limits::{QUIET_TIME, ROOM_CONNECTIONS};
use super::refusal::Refusal;
use super::wire::Outbox;

/// The index is locked only to join and leave, and always before a room's members.
#[derive(Default)]
pub struct Rooms(Mutex<HashMap<String, Arc<Members>>>);

type Members = Mutex<Vec<Arc<Member>>>;

/// What a newcomer asks for.
pub struct Application {
    pub room: String,
    /// To be told who is there already, which matchbox's protocol leaves out.
    pub wants_census: bool,
    /// The address whose limit it counts against.
    pub address: IpAddr,
}

/// A connection, as the others can reach it.
struct Member {
    id: PeerId,
    address: IpAddr,
    outbox: Arc<Outbox>,
    heard_at: Mutex<Instant>,
    doubt: Notify,
}

impl Rooms {
    /// Gives a newcomer an id and announces it to those who came earlier.
    pub fn join(
        &self,
        application: &Application,
        outbox: &Arc<Outbox>,
    ) -> Result<Membership<'_>, Refusal> {
        let mut index = self.0.lock();
        let room = index.entry(application.room.clone()).or_default();
        let mut members = room.lock();
        if members.len() >= ROOM_CONNECTIONS {
            return Err(Refusal::RoomFull);
        }
        let id = PeerId(Uuid::new_v4());
        if application.wants_census {
            let present: Vec<PeerId> = members.iter().map(|member| member.id).collect();
            outbox.push(None, json!({ "Present": present }).to_string());
        }
        outbox.push(None, encode(PeerEvent::IdAssigned(id)));
        announce(&members, PeerEvent::NewPeer(id));

        let member = Arc::new(Member {
            id,
            address: application.address,
            outbox: outbox.clone(),
            heard_at: Mutex::new(Instant::now()),
            doubt: Notify::new(),
        });
        members.push(member.clone());
        Ok(Membership {
            rooms: self,
            name: application.room.clone(),
            room: room.clone(),
            member,
        })
    }

    /// Casts doubt on the silent connections whose going would lift this refusal, and returns
    /// whether there are any.
    pub fn doubt_rivals(&self, application: &Application, refusal: Refusal) -> bool {
        let now = Instant::now();
        let mut found = false;
        for (name, room) in self.0.lock().iter() {
            if refusal == Refusal::RoomFull && *name != application.room {
                continue;
            }
            for member in room.lock().iter() {
                let is_rival =
                    refusal != Refusal::AddressFull || member.address == application.address;
                if is_rival && now - *member.heard_at.lock() >= QUIET_TIME {
                    member.doubt.notify_one();
                    found = true;
                }
            }
        }
        found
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
    member: Arc<Member>,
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
        self.member.id
    }

    pub fn note_heard(&self, now: Instant) {
        *self.member.heard_at.lock() = now;
    }

    /// Waits until this connection is silent while someone wants its place.
    pub async fn doubted(&self) {
        self.member.doubt.notified().await;
    }

    /// Passes `data` to a member of this room, who may be the sender itself.
    pub fn signal(&self, receiver: PeerId, data: &RawValue) -> Delivery {
        let sender = self.id();
        let members = self.room.lock();
        let Some(receiver) = members.iter().find(|member| member.id == receiver) else {
            return Delivery::NoSuchPeer;
        };
        let message = encode(PeerEvent::Signal { sender, data });
        if receiver.outbox.push(Some(sender), message) {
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
        members.retain(|member| member.id != self.id());
        announce(&members, PeerEvent::PeerLeft(self.id()));
        if members.is_empty() {
            index.remove(&self.name);
        }
    }
}

fn announce(members: &[Arc<Member>], event: PeerEvent<&RawValue>) {
    let message = encode(event);
    for member in members {
        member.outbox.push(None, message.clone());
    }
}

fn encode(event: PeerEvent<&RawValue>) -> String {
    serde_json::to_string(&event).expect("ids and parsed JSON always serialise")
}
