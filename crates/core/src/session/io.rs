//! What a [`Session`](super::Session) hears and asks for, besides the network.

use noughts_authority::timing::Millis;
use noughts_transport::Outbox;

use super::snapshot::Command;
use crate::room::{Limits, Room, SharedRoom};
use crate::storage::{Answer, Job, Store, Ticket};
use crate::table::Refusal;
use crate::table::hall::SavedHall;
use crate::tournament::WallClock;

pub type Input = noughts_transport::Input<Local>;
pub type Dropped = noughts_transport::Dropped<Refusal>;

#[derive(Clone, Debug)]
pub enum Local {
    Command(Command),
    /// A message from another tab.
    Tab(String),
    Archive(Ticket, Answer),
}

#[derive(Clone, Debug)]
pub enum Errand {
    TellTabs(String),
    /// To be answered with [`Local::Archive`].
    Archive(Ticket, Job),
    /// A packet changed nothing. Needs no action.
    Dropped(Dropped),
}

/// What outlives a visit.
pub struct Context {
    pub out: Outbox,
    pub errands: Vec<Errand>,
    pub store: Store,
    pub limits: Limits,
    pub open_group: Option<OpenGroup>,
}

/// See [`Group::new`](crate::tournament::Group::new).
type OpenGroup = fn(Room, u64, Option<SavedHall>, Millis, WallClock) -> Box<dyn SharedRoom>;
