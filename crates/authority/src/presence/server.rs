//! Whether the server is in reach, and who it said was there.

use crate::identity::Address;
use crate::timing::{CENSUS_WAIT, LISTEN, Millis};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Reach {
    #[default]
    Untried,
    Up {
        since: Millis,
        heard: Millis,
    },
    Down,
}

#[derive(Default)]
pub struct Server {
    reach: Reach,
    /// Those who were there first, in order of arrival.
    earlier: Vec<Address>,
    /// Those of them who have yet to say `Hello`. `None` if nobody in particular is waited for.
    unheard: Option<Vec<Address>>,
    /// A peer has been heard since it should have been. So it failed while this page's own network
    /// still worked.
    is_outlasted: bool,
}

impl Server {
    pub fn online_since(&self) -> Option<Millis> {
        match self.reach {
            Reach::Up { since, .. } => Some(since),
            _ => None,
        }
    }

    pub fn has_been_tried(&self) -> bool {
        self.reach != Reach::Untried
    }

    pub fn was_heard_since(&self, then: Millis) -> bool {
        matches!(self.reach, Reach::Up { heard, .. } if heard >= then)
    }

    pub fn place_of(&self, address: Address) -> Option<usize> {
        self.earlier.iter().position(|&it| it == address)
    }

    /// Until then, an owner that this page has not heard from may still say `Hello`.
    pub fn listens_until(&self) -> Option<Millis> {
        let wait = match &self.unheard {
            None => LISTEN,
            Some(unheard) if unheard.is_empty() => 0,
            Some(_) => CENSUS_WAIT,
        };
        Some(self.online_since()? + wait)
    }

    pub fn on_answered(&mut self, heard: Millis) {
        let since = self.online_since().unwrap_or(heard);
        (self.reach, self.is_outlasted) = (Reach::Up { since, heard }, false);
    }

    pub fn is_outlasted(&self) -> bool {
        self.is_outlasted && self.reach == Reach::Down
    }

    pub fn set_outlasted(&mut self, is_outlasted: bool) {
        self.is_outlasted = is_outlasted;
    }

    pub fn on_lost(&mut self) {
        (self.reach, self.unheard) = (Reach::Down, None);
    }

    pub fn on_census(&mut self, present: Vec<Address>, should_wait: bool) {
        self.unheard = should_wait.then(|| present.clone());
        self.earlier = present;
    }

    /// They have said `Hello`, or gone.
    pub fn on_accounted_for(&mut self, address: Address) {
        if let Some(unheard) = &mut self.unheard {
            unheard.retain(|&it| it != address);
        }
    }
}
