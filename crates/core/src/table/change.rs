//! What the owner sends after each of its decisions.

use serde::{Deserialize, Serialize};

use super::clock::Countdowns;
use super::play::Table;
use super::state::{Member, Roster, State};
use crate::results::{Record, Vouch};
use crate::table::hall::HallChange;

/// The parts of the state that differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub roster: Option<Roster>,
    /// In place of the roster, when nothing else in it differs. So a move costs no more in a crowd.
    pub members: Vec<Member>,
    pub table: Option<Table>,
    pub clocks: Countdowns,
    /// Signed games that ended and left the table within this one change.
    pub ended: Vec<Record>,
    /// Those on which a seat has passed to another key, so that its players need not wait to fetch them.
    pub vouches: Vec<Vouch>,
    /// In a group, this takes the place of the roster, the table and the clocks.
    pub hall: Option<Box<HallChange>>,
    /// No board in the hall has changed, so its tables are sent only to those who sit at them.
    #[serde(skip)]
    pub is_for_players: bool,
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

    /// The least that makes `before` into `after`.
    pub fn between(before: &State, after: State, clocks: Countdowns) -> Change {
        let pairs = after.roster.members.iter().zip(&before.roster.members);
        let differing = pairs.filter(|(after, before)| after != before);
        let mut change = Change {
            members: differing.map(|(after, _)| after.clone()).collect(),
            table: (after.table != before.table).then_some(after.table),
            clocks,
            ..Change::default()
        };
        if change.roster_after(&before.roster) != after.roster {
            (change.roster, change.members) = (Some(after.roster), Vec::new());
        }
        change
    }

    pub fn alters_state(&self) -> bool {
        self.roster.is_some() || !self.members.is_empty() || self.table.is_some()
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
            roster: self.roster_after(roster),
            table: self.table.as_ref().unwrap_or(table).clone(),
        }
    }

    fn roster_after(&self, before: &Roster) -> Roster {
        let mut roster = self.roster.as_ref().unwrap_or(before).clone();
        for member in &mut roster.members {
            if let Some(newer) = self.members.iter().find(|it| it.id == member.id) {
                *member = newer.clone();
            }
        }
        roster
    }
}
