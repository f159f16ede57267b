//! The bounded queue of messages on their way to one connection.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use axum::extract::ws::Utf8Bytes;
use matchbox_protocol::PeerId;
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::server::limits::QUEUED_BYTES;

/// Who a message is charged to: a peer, or `None` for the server's own notices.
type Sender = Option<PeerId>;

/// A queue that senders share fairly: none may hold more of it than is left free.
///
/// One sender can therefore fill half, two can fill a third each, and so on. A flood loses its own
/// messages, while the receiver stays connected and goes on hearing from everyone else.
#[derive(Default)]
pub struct Outbox {
    queue: Mutex<Queue>,
    filled: Notify,
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<(Sender, Utf8Bytes)>,
    bytes: usize,
    bytes_by_sender: BTreeMap<Sender, usize>,
}

impl Outbox {
    /// Queues a message, unless its sender has used up their share. Returns whether it did.
    pub fn push(&self, sender: Sender, message: Utf8Bytes) -> bool {
        let queued = self.queue.lock().push(sender, message);
        if queued {
            self.filled.notify_one();
        }
        queued
    }

    /// Waits for the oldest message.
    pub async fn pop(&self) -> Utf8Bytes {
        loop {
            if let Some(message) = self.queue.lock().pop() {
                return message;
            }
            self.filled.notified().await;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.lock().messages.is_empty()
    }
}

impl Queue {
    fn push(&mut self, sender: Sender, message: Utf8Bytes) -> bool {
        let share = self.bytes_by_sender.get(&sender).unwrap_or(&0) + message.len();
        let total = self.bytes + message.len();
        if share > QUEUED_BYTES.saturating_sub(total) {
            return false;
        }
        self.bytes = total;
        self.bytes_by_sender.insert(sender, share);
        self.messages.push_back((sender, message));
        true
    }

    fn pop(&mut self) -> Option<Utf8Bytes> {
        let (sender, message) = self.messages.pop_front()?;
        self.bytes -= message.len();
        if let Entry::Occupied(mut share) = self.bytes_by_sender.entry(sender) {
            *share.get_mut() -= message.len();
            if *share.get() == 0 {
                share.remove();
            }
        }
        Some(message)
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    fn peer(number: u128) -> Sender {
        Some(PeerId(Uuid::from_u128(number)))
    }

    fn kilobyte() -> Utf8Bytes {
        "x".repeat(1024).into()
    }

    #[test]
    fn one_sender_can_fill_half_and_gets_it_back_once_sent() {
        let mut queue = Queue::default();
        while queue.push(peer(1), kilobyte()) {}
        assert_eq!(queue.bytes, QUEUED_BYTES / 2);

        while queue.pop().is_some() {}
        assert!(queue.bytes_by_sender.is_empty());
        assert!(queue.push(peer(1), kilobyte()));
    }

    #[test]
    fn several_floods_leave_room_for_a_quiet_sender() {
        let mut queue = Queue::default();
        for flooder in 1..=6 {
            while queue.push(peer(flooder), kilobyte()) {}
        }
        assert!(queue.bytes < QUEUED_BYTES);
        assert!(queue.push(peer(7), kilobyte()));
    }
}
