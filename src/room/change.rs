//! What the owner sends after each of its decisions.

use serde::{Deserialize, Serialize};

use super::clock::Countdowns;
use super::group::hall::HallChange;
use super::record::Record;
use super::state::{Roster, State, Table};

/// The parts of the state that differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub roster: Option<Roster>,
    pub table: Option<Table>,
    pub clocks: Countdowns,
    /// Signed games that ended and left the table within this one change.
    pub ended: Vec<Record>,
    /// In a group, this takes the place of the roster, the table and the clocks.
    pub hall: Option<Box<HallChange>>,
}

impl Change {
    /// The one that makes any state into this.
    pub fn to(State { roster, table }: State, clocks: Countdowns) -> Change {
        Change {
            roster: Some(roster),
            table: Some(table),
            clocks,
            ..Change::default()
        }
    }

    pub fn is_whole(&self) -> bool {
        (self.roster.is_some() && self.table.is_some())
            || self.hall.as_ref().is_some_and(|it| it.whole_from.is_some())
    }

    /// `None` unless it has every part.
    pub fn state(&self) -> Option<State> {
        let (roster, table) = (self.roster.clone()?, self.table.clone()?);
        Some(State { roster, table })
    }

    pub fn applied_to(&self, State { roster, table }: &State) -> State {
        State {
            roster: self.roster.as_ref().unwrap_or(roster).clone(),
            table: self.table.as_ref().unwrap_or(table).clone(),
        }
    }
}
