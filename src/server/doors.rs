//! How fast one address may try join codes.

use std::collections::HashMap;
use std::net::IpAddr;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::allowance::Allowance;
use super::limits::{CODE_RATE, CODE_TRIERS};

/// What a code's topic begins with. A page looks for a group under no other.
pub const PREFIX: &str = "code-";

#[derive(Default)]
pub struct Doors(Mutex<HashMap<IpAddr, Allowance>>);

impl Doors {
    /// A try that is refused costs nothing, so one pupil's flood keeps a school out only while it lasts.
    pub fn admit(&self, address: IpAddr, now: Instant) -> bool {
        let mut triers = self.0.lock();
        if triers.len() >= CODE_TRIERS {
            triers.retain(|_, allowance| !allowance.holds(CODE_RATE.burst, now));
        }
        let has_place = triers.len() < CODE_TRIERS || triers.contains_key(&address);
        has_place && {
            let allowance = triers
                .entry(address)
                .or_insert(Allowance::new(CODE_RATE, now));
            allowance.holds(1, now) && allowance.spend(1, now)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_hour_of_trying_gets_a_burst_and_one_a_second_and_costs_others_nothing() {
        let (doors, start) = (Doors::default(), Instant::now());
        let tries = (0..=36_000).map(|tenth| start + Duration::from_millis(100 * tenth));
        let admitted = tries
            .filter(|&now| doors.admit([10, 0, 0, 1].into(), now))
            .count();
        assert!(admitted.abs_diff(300 + 3_600) <= 1, "{admitted}");
        assert!(doors.admit([10, 0, 0, 2].into(), start));
    }
}
