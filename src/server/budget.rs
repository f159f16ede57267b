//! Bounds the memory that all connections together hold for bytes on their way in or out.

use std::cmp::Reverse;
use std::sync::Arc;

use parking_lot::Mutex;
use slab::Slab;
use tokio::sync::Notify;
use tokio::time::Instant;

/// Nothing is ever refused for want of budget, since that would hit whoever came next. Instead,
/// passing the limit cuts off the accounts that are furthest behind.
#[derive(Clone)]
pub struct Budget(Arc<Mutex<Ledger>>);

struct Ledger {
    limit: usize,
    held: usize,
    /// The part of `held` whose holders are cut off, and will let go as soon as they run.
    leaving: usize,
    entries: Slab<Entry>,
}

#[derive(Default)]
struct Entry {
    held: usize,
    due: Option<Instant>,
    is_cut_off: bool,
    alarm: Arc<Notify>,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(Mutex::new(Ledger {
            limit,
            held: 0,
            leaving: 0,
            entries: Slab::new(),
        })))
    }

    pub fn open(&self) -> Account {
        let entry = Entry::default();
        Account {
            budget: self.clone(),
            alarm: entry.alarm.clone(),
            key: self.0.lock().entries.insert(entry),
        }
    }

    pub fn held(&self) -> usize {
        self.0.lock().held
    }
}

/// One buffer's part of the budget, given back when this is dropped.
pub struct Account {
    budget: Budget,
    key: usize,
    alarm: Arc<Notify>,
}

impl Account {
    /// States how many bytes the buffer holds now, and when the client should have dealt with them.
    /// There is no such time while it is the server that has yet to act.
    pub fn hold(&self, bytes: usize, due: Option<Instant>) {
        let ledger = &mut *self.budget.0.lock();
        let entry = &mut ledger.entries[self.key];
        ledger.held = ledger.held - entry.held + bytes;
        if entry.is_cut_off {
            ledger.leaving = ledger.leaving - entry.held + bytes;
        }
        (entry.held, entry.due) = (bytes, due);
        // It caught up before it heard, and that frees as much.
        entry.is_cut_off &= bytes > 0;
        if ledger.held - ledger.leaving > ledger.limit {
            ledger.shed(Instant::now());
        }
    }

    /// While this is so, take in as little as possible and let the other tasks run.
    pub fn is_budget_spent(&self) -> bool {
        let ledger = self.budget.0.lock();
        ledger.held > ledger.limit
    }

    /// Waits until the holder has to drop its buffer. Only one task may wait.
    pub async fn cut_off(&self) {
        while !self.is_cut_off() {
            self.alarm.notified().await;
        }
    }

    fn is_cut_off(&self) -> bool {
        self.budget.0.lock().entries[self.key].is_cut_off
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.hold(0, None);
        self.budget.0.lock().entries.remove(self.key);
    }
}

impl Ledger {
    /// Frees an eighth of the budget, so that one search serves for many messages.
    fn shed(&mut self, now: Instant) {
        let entries = self.entries.iter_mut().map(|(_, entry)| entry);
        let mut holders: Vec<_> = entries
            .filter(|entry| entry.held > 0 && !entry.is_cut_off)
            .collect();
        holders.sort_by_cached_key(|entry| (Reverse(entry.arrears(now)), entry.due));
        for entry in holders {
            if self.held - self.leaving <= self.limit - self.limit / 8 {
                break;
            }
            self.leaving += entry.held;
            entry.is_cut_off = true;
            entry.alarm.notify_one();
        }
    }
}

impl Entry {
    /// Bytes times lateness. By bytes alone, many small hoarders would outlast one busy reader.
    fn arrears(&self, now: Instant) -> u128 {
        let late = self.due.map_or(0, |due| (now - due).as_millis());
        self.held as u128 * (late + 1)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn holding(budget: &Budget, bytes: usize, seconds_late: Option<u64>) -> Account {
        let account = budget.open();
        let due = seconds_late.map(|late| Instant::now() - Duration::from_secs(late));
        account.hold(bytes, due);
        account
    }

    #[test]
    fn those_furthest_behind_go_first_and_no_more_than_needed() {
        let budget = Budget::new(800);
        let accounts = [(400, None), (150, Some(2)), (150, Some(9)), (101, None)]
            .map(|(bytes, late)| holding(&budget, bytes, late));
        let cut_off = accounts.each_ref().map(Account::is_cut_off);
        assert_eq!(cut_off, [false, false, true, false]);
    }

    #[test]
    fn a_holder_that_catches_up_in_time_is_spared() {
        let budget = Budget::new(800);
        let reader = holding(&budget, 900, None);
        assert!(reader.is_cut_off());
        reader.hold(0, None);
        reader.hold(100, None);
        assert!(!reader.is_cut_off());
    }

    #[test]
    fn nobody_pays_for_bytes_that_are_about_to_be_freed() {
        let budget = Budget::new(800);
        let hoarder = holding(&budget, 900, Some(1));
        let reader = holding(&budget, 100, None);
        assert!(reader.is_budget_spent() && hoarder.is_cut_off() && !reader.is_cut_off());

        drop(hoarder);
        assert!(!reader.is_budget_spent());
        assert_eq!(budget.held(), 100);
    }
}
