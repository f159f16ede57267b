//! The bounded queue of frames on their way to one connection.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind, IoSlice};

use matchbox_protocol::PeerId;
use parking_lot::Mutex;
use tokio::net::tcp::WriteHalf;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::server::budget::Account;
use crate::server::limits::{MESSAGE_BYTES, QUEUED_BYTES, STALL_TIME};
use crate::server::refusal::{Ending, Refusal};

/// What a frame costs beyond its bytes: its place in the queue, and the allocator's overhead.
const BOOKKEEPING_BYTES: usize = 128;
const FRAMES_PER_WRITE: usize = 64;

/// Who a message is charged to: a peer, or `None` for the server's own notices.
type Sender = Option<PeerId>;

/// A queue that senders share fairly: none may hold more of it than is left free.
///
/// One sender can therefore fill half, two can fill a third each, and so on. A flood loses its own
/// messages, while the receiver stays connected and goes on hearing from everyone else.
pub struct Outbox {
    queue: Mutex<Queue>,
    filled: Notify,
    account: Account,
}

#[derive(Default)]
struct Queue {
    frames: VecDeque<(Sender, Vec<u8>)>,
    /// How much of the first frame has been written.
    written: usize,
    bytes: usize,
    bytes_by_sender: BTreeMap<Sender, usize>,
    /// Since when the socket has taken nothing.
    blocked_since: Option<Instant>,
}

impl Outbox {
    pub fn new(account: Account) -> Self {
        Self {
            queue: Mutex::default(),
            filled: Notify::new(),
            account,
        }
    }

    /// Queues a message, unless its sender has used up their share. Returns whether it did.
    pub fn push(&self, sender: Sender, text: String) -> bool {
        self.push_frame(sender, Frame::message(text, OpCode::Data(Data::Text), true))
    }

    /// Queues a ping or a pong, unless so much is waiting that it would be stale on arrival.
    pub fn push_control(&self, frame: Frame) {
        if self.queue.lock().bytes < MESSAGE_BYTES {
            self.push_frame(None, frame);
        }
    }

    /// Sends whatever is queued, until the client has gone or is too far behind.
    pub async fn deliver(&self, stream: &WriteHalf<'_>) -> Ending {
        loop {
            if let Err(ending) = self.flush(stream).await {
                return ending;
            }
            self.filled.notified().await;
        }
    }

    /// Sends `last` in place of all that is waiting. A frame that is half written has to go first.
    pub async fn finish(&self, stream: &WriteHalf<'_>, last: Frame) -> Result<(), Ending> {
        self.update(Queue::abandon);
        self.push_frame(None, last);
        self.flush(stream).await
    }

    fn push_frame(&self, sender: Sender, frame: Frame) -> bool {
        let mut bytes = Vec::with_capacity(frame.len());
        frame
            .format(&mut bytes)
            .expect("writing to memory cannot fail");
        self.filled.notify_one();
        self.update(|queue| queue.push(sender, bytes))
    }

    async fn flush(&self, stream: &WriteHalf<'_>) -> Result<(), Ending> {
        loop {
            match self.update(|queue| queue.write(stream)) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                result => return result.or(Err(Ending::Gone)),
            }
            tokio::select! {
                biased;
                () = self.account.cut_off() => break,
                ready = timeout(STALL_TIME, stream.writable()) => if ready.is_err() { break },
            }
        }
        Err(Refusal::NotReading.into())
    }

    fn update<T>(&self, change: impl FnOnce(&mut Queue) -> T) -> T {
        let mut queue = self.queue.lock();
        let result = change(&mut queue);
        let held = queue.bytes + queue.frames.len() * BOOKKEEPING_BYTES;
        self.account.hold(held, queue.blocked_since);
        result
    }
}

impl Queue {
    fn push(&mut self, sender: Sender, frame: Vec<u8>) -> bool {
        let share = self.bytes_by_sender.get(&sender).unwrap_or(&0) + frame.len();
        let total = self.bytes + frame.len();
        if share > QUEUED_BYTES.saturating_sub(total) {
            return false;
        }
        self.bytes = total;
        self.bytes_by_sender.insert(sender, share);
        self.frames.push_back((sender, frame));
        true
    }

    /// Writes until nothing is left or the socket takes no more.
    fn write(&mut self, stream: &WriteHalf<'_>) -> io::Result<()> {
        while !self.frames.is_empty() {
            let frames = self.frames.iter().take(FRAMES_PER_WRITE);
            let mut slices: Vec<_> = frames.map(|(_, frame)| IoSlice::new(frame)).collect();
            slices[0].advance(self.written);
            self.written += stream.try_write_vectored(&slices).inspect_err(|_| {
                self.blocked_since.get_or_insert_with(Instant::now);
            })?;
            self.blocked_since = None;
            while let Some((_, frame)) = self.frames.front()
                && frame.len() <= self.written
            {
                self.written -= frame.len();
                self.pop();
            }
        }
        // Empty collections would keep the room that they once needed.
        *self = Self::default();
        Ok(())
    }

    fn abandon(&mut self) {
        let first = self.pop().filter(|_| self.written > 0);
        *self = Self {
            written: self.written,
            blocked_since: self.blocked_since,
            ..Self::default()
        };
        if let Some(first) = first {
            self.push(None, first);
        }
    }

    fn pop(&mut self) -> Option<Vec<u8>> {
        let (sender, frame) = self.frames.pop_front()?;
        self.bytes -= frame.len();
        if let Entry::Occupied(mut share) = self.bytes_by_sender.entry(sender) {
            *share.get_mut() -= frame.len();
            if *share.get() == 0 {
                share.remove();
            }
        }
        Some(frame)
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    fn peer(number: u128) -> Sender {
        Some(PeerId(Uuid::from_u128(number)))
    }

    fn kilobyte() -> Vec<u8> {
        vec![0; 1024]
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
