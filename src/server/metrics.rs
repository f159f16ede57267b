//! Totals for Prometheus. Nothing here names a room or a person.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tracing::debug;

use super::refusal::Refusal;

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Relaxed);
    }

    fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

#[derive(Default)]
pub struct Metrics {
    pub connections: Counter,
    pub relayed_messages: Counter,
    pub relayed_bytes: Counter,
    pub dropped_messages: Counter,
    pub stun_responses: Counter,
    /// In the order of [`Refusal::ALL`].
    refusals: [Counter; Refusal::ALL.len()],
}

impl Metrics {
    pub fn refused(&self, refusal: Refusal) {
        debug!(reason = refusal.label(), "refused a connection");
        if let Some((_, counter)) = self.refusals().find(|&(kind, _)| kind == refusal) {
            counter.add(1);
        }
    }

    fn refusals(&self) -> impl Iterator<Item = (Refusal, &Counter)> {
        Refusal::ALL.into_iter().zip(&self.refusals)
    }

    /// Writes the Prometheus text format, given how many connections, rooms and bytes there are now.
    pub fn report(&self, connections: usize, rooms: usize, queued_bytes: usize) -> String {
        let gauges = [
            ("connections", "Pages connected now.", connections),
            ("rooms", "Rooms with a page connected now.", rooms),
            (
                "queued_bytes",
                "Memory held for bytes on their way in or out.",
                queued_bytes,
            ),
        ];
        let counters = [
            (
                "connections_total",
                "Pages admitted to a room.",
                &self.connections,
            ),
            (
                "relayed_messages_total",
                "Signals passed to another page.",
                &self.relayed_messages,
            ),
            (
                "relayed_bytes_total",
                "Bytes of data in those signals.",
                &self.relayed_bytes,
            ),
            (
                "dropped_messages_total",
                "Signals dropped at a full queue.",
                &self.dropped_messages,
            ),
            (
                "stun_responses_total",
                "STUN requests answered.",
                &self.stun_responses,
            ),
        ];

        let mut report = String::new();
        for (name, help, value) in gauges {
            report += &describe(name, "gauge", help);
            report += &format!("noughts_{name} {value}\n");
        }
        for (name, help, counter) in counters {
            report += &describe(name, "counter", help);
            report += &format!("noughts_{name} {}\n", counter.get());
        }
        report += &describe(
            "refusals_total",
            "counter",
            "Connections refused or cut off.",
        );
        for (refusal, counter) in self.refusals() {
            let (reason, count) = (refusal.label(), counter.get());
            report += &format!("noughts_refusals_total{{reason=\"{reason}\"}} {count}\n");
        }
        report
    }
}

fn describe(name: &str, kind: &str, help: &str) -> String {
    format!("# HELP noughts_{name} {help}\n# TYPE noughts_{name} {kind}\n")
}
