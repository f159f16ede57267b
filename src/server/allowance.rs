//! A token bucket.

use tokio::time::Instant;

use crate::server::limits::Rate;

/// What a sender may still spend. It starts at the rate's burst and refills up to it.
pub struct Allowance {
    rate: Rate,
    left: f64,
    counted_at: Instant,
}

impl Allowance {
    pub fn new(rate: Rate, now: Instant) -> Self {
        Self {
            rate,
            left: rate.burst as f64,
            counted_at: now,
        }
    }

    /// Spends `amount` and returns whether there was that much.
    pub fn spend(&mut self, amount: usize, now: Instant) -> bool {
        (self.left, self.counted_at) = (self.left_at(now) - amount as f64, now);
        self.left >= 0.0
    }

    pub fn holds(&self, amount: usize, now: Instant) -> bool {
        self.left_at(now) >= amount as f64
    }

    fn left_at(&self, now: Instant) -> f64 {
        let earned = (now - self.counted_at).as_secs_f64() * self.rate.per_second as f64;
        (self.left + earned).min(self.rate.burst as f64)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const RATE: Rate = Rate {
        per_second: 10,
        burst: 50,
    };

    #[test]
    fn the_sustained_rate_can_be_kept_up_after_a_burst() {
        let start = Instant::now();
        let mut allowance = Allowance::new(RATE, start);
        assert!(allowance.spend(50, start));
        assert!((1..100).all(|second| allowance.spend(10, start + Duration::from_secs(second))));
        assert!(!allowance.spend(11, start + Duration::from_secs(100)));
    }

    #[test]
    fn a_long_silence_earns_no_more_than_one_burst() {
        let start = Instant::now();
        let mut allowance = Allowance::new(RATE, start);
        assert!(!allowance.spend(51, start + Duration::from_secs(3600)));
    }
}
