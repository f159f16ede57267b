//! Gathers a client's bytes until they make a whole message.

use std::future::poll_fn;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Poll, ready};

use tokio::io::{AsyncRead, ReadBuf};
use tokio::task::yield_now;
use tokio::time::Instant;
use tungstenite::Message;

use super::frames::{Frames, decode};
use crate::server::budget::Account;
use crate::server::refusal::{Ending, Refusal};

/// The most that is read before other connections get their turn.
const GULP_BYTES: usize = 16 * 1024;
/// The same while the budget is spent. It is still enough for a move.
const SIP_BYTES: usize = 1024;

pub struct Inbox {
    frames: Frames,
    /// When the message that is still incomplete began to arrive.
    waiting_since: Option<Instant>,
    account: Account,
}

impl Inbox {
    /// `early` is whatever arrived together with the handshake.
    pub fn new(early: Vec<u8>, account: Account) -> Self {
        Self {
            frames: Frames::after(early),
            waiting_since: None,
            account,
        }
    }

    /// Waits for a message, and returns it with its length on the wire. Safe to cancel.
    pub async fn next(
        &mut self,
        stream: &mut (impl AsyncRead + Unpin),
    ) -> Result<(Message, usize), Ending> {
        loop {
            if let Some(message) = self.frames.take_message()? {
                self.waiting_since = None;
                let length = message.len();
                return Ok((decode(message)?, length));
            }
            let bytes = &mut self.frames.bytes;
            bytes.shrink_to_fit();
            if !bytes.is_empty() {
                self.waiting_since.get_or_insert_with(Instant::now);
            }
            self.account.hold(bytes.len(), self.waiting_since);
            let is_flowing = tokio::select! {
                biased;
                () = self.account.cut_off() => return Err(Refusal::ServerFull.into()),
                read = read_some(stream, bytes, &self.account) => read?,
            };
            if is_flowing {
                self.account.hold(bytes.len(), self.waiting_since);
                yield_now().await;
            }
        }
    }
}

/// Reads by way of the stack, so that waiting takes no memory. Returns whether more may be ready.
async fn read_some(
    stream: &mut (impl AsyncRead + Unpin),
    bytes: &mut Vec<u8>,
    account: &Account,
) -> Result<bool, Ending> {
    poll_fn(|context| {
        let mut space = [MaybeUninit::uninit(); GULP_BYTES];
        let most = if account.is_budget_spent() {
            SIP_BYTES
        } else {
            GULP_BYTES
        };
        let mut chunk = ReadBuf::uninit(&mut space[..most]);
        let read = ready!(Pin::new(&mut *stream).poll_read(context, &mut chunk));
        if read.is_err() || chunk.filled().is_empty() {
            return Poll::Ready(Err(Ending::Gone));
        }
        bytes.reserve_exact(chunk.filled().len());
        bytes.extend_from_slice(chunk.filled());
        Poll::Ready(Ok(chunk.remaining() == 0))
    })
    .await
}
