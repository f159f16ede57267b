//! Each link's share of this page's attention.

use crate::timing::Millis;

/// Work is charged in milliseconds, which time pays off, so a flood is dropped for as long as it
/// lasts.
#[derive(Default)]
pub struct Allowance {
    paid_off_at: Millis,
}

impl Allowance {
    /// 40 a second.
    pub const MESSAGE: Millis = 25;
    /// For what costs a signature check or makes the owner tell everyone: 2.5 a second.
    pub const COSTLY: Millis = 400;
    /// Room for a flurry of taps, or for what a stalled path delivers all at once.
    const BURST: Millis = 10_000;
    /// How long a flood stays cut off after it stops.
    const PENALTY: Millis = 2_000;

    /// Charges `cost`, and says whether the link is still within its share.
    pub fn spend(&mut self, now: Millis, cost: Millis) -> bool {
        let limit = now + Allowance::BURST;
        self.paid_off_at = (self.paid_off_at.max(now) + cost).min(limit + Allowance::PENALTY);
        self.paid_off_at <= limit
    }

    pub fn refund(&mut self, cost: Millis) {
        self.paid_off_at = self.paid_off_at.saturating_sub(cost);
    }
}
