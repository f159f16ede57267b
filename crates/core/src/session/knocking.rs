//! Asking to be let into a group. A page that is turned away does not stay, so it comes back to ask again.

use noughts_authority::Connection;
use noughts_authority::timing::Millis;

use super::snapshot::Command;
use super::visit::Visit;
use crate::table::charter::Bar;
use crate::timing::{KNOCK_EVERY, KNOCKING_LASTS};

pub struct Knocking {
    next: Millis,
    until: Millis,
}

impl Knocking {
    pub fn begin(now: Millis) -> Knocking {
        Knocking {
            next: now,
            until: now + KNOCKING_LASTS,
        }
    }

    /// They are in, or nobody has answered for long enough.
    pub fn is_over(&self, now: Millis, visit: &Visit) -> bool {
        let is_in = bar(visit).is_none() && visit.node().connection() == Connection::Live;
        is_in || now >= self.until
    }

    /// How to come back after a visit that has ended, once it is time to.
    pub fn poll(&mut self, now: Millis, visit: &Visit) -> Option<Command> {
        let command = match bar(visit) {
            Some(Bar::Vacated) => Command::JoinAsNew,
            _ if now >= self.next => Command::Rejoin,
            _ => return None,
        };
        self.next = now + KNOCK_EVERY;
        Some(command)
    }

    pub fn deadline(&self) -> Millis {
        self.next
    }
}

fn bar(visit: &Visit) -> Option<Bar> {
    visit.node().replica().turned_away()
}
