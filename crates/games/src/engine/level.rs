//! How well to play, for how long to think, and how to vary.

use serde::{Deserialize, Serialize};

use crate::rules::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    /// Takes a win that is in front of it, and sees no danger.
    Easy,
    /// Looks a little way ahead.
    Medium,
    Hard,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];
}

/// What Hard makes of some moves.
#[derive(Clone, Copy)]
pub struct Opinion {
    pub best: Cell,
    /// It does not seem to lose.
    pub has_hope: bool,
}

/// Counts a search's steps, and says when it must stop.
pub struct Effort<'a> {
    steps: u32,
    is_spent: bool,
    may_go_on: &'a dyn Fn(u32) -> bool,
}

impl<'a> Effort<'a> {
    /// Often enough to stop on time, and seldom enough for a clock to cost nothing.
    const ASK_EVERY: u32 = 256;

    /// `may_go_on` is given the steps taken so far.
    pub fn new(may_go_on: &'a dyn Fn(u32) -> bool) -> Effort<'a> {
        Effort {
            steps: 0,
            is_spent: false,
            may_go_on,
        }
    }

    /// Simulations at Ultimate, and positions at Five in a row.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub(super) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Returns whether there was one left to take.
    #[inline(always)]
    pub(super) fn step(&mut self) -> bool {
        self.steps += 1;
        if self.steps.is_multiple_of(Effort::ASK_EVERY) {
            self.is_spent |= !(self.may_go_on)(self.steps);
        }
        !self.is_spent
    }
}

/// Runs a search that takes the same course on any device.
pub(super) fn within<T>(steps: u32, search: impl FnOnce(&mut Effort) -> T) -> T {
    search(&mut Effort::new(&|taken| taken < steps))
}

/// A seeded source of chance, quick enough for a search's innermost loop.
pub struct Luck(pub u64);

impl Luck {
    #[inline(always)]
    pub(super) fn below(&mut self, limit: u32) -> u32 {
        // Knuth's multiplier. Only the high bits of such a generator are any good.
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (((self.0 >> 32) * limit as u64) >> 32) as u32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices
            .get(self.below(choices.len() as u32) as usize)
            .copied()
    }
}

/// Those that share the highest worth.
pub(super) fn best_of<T>(rated: impl Iterator<Item = (T, i32)>) -> Vec<T> {
    let (mut best, mut top) = (Vec::new(), i32::MIN);
    for (choice, worth) in rated {
        if worth > top {
            top = worth;
            best.clear();
        }
        if worth == top {
            best.push(choice);
        }
    }
    best
}
