//! Gathers a client's bytes until they make a whole message.

use std::future::poll_fn;
use std::io::{self, Cursor};
use std::mem::{self, MaybeUninit};
use std::pin::Pin;
use std::task::{Poll, ready};

use tokio::io::{AsyncRead, ReadBuf};
use tokio::task::yield_now;
use tokio::time::Instant;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::OpCode;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use crate::server::budget::Account;
use crate::server::limits::{FRAMED_MESSAGE_BYTES, MESSAGE_BYTES};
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
        let frames = Frames {
            bytes: early,
            ..Frames::default()
        };
        Self {
            frames,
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

/// Bytes from the wire, starting at the first frame of a message.
#[derive(Default)]
struct Frames {
    bytes: Vec<u8>,
    /// Where the whole fragments of an unfinished message end.
    fragments_end: usize,
    /// How much of the message is in them.
    fragments_payload: usize,
}

impl Frames {
    /// Cuts out the frames of the next message, if all have arrived.
    fn take_message(&mut self) -> Result<Option<Vec<u8>>, Ending> {
        loop {
            let start = self.fragments_end;
            let mut rest = Cursor::new(&self.bytes[start..]);
            let Some((header, length)) = FrameHeader::parse(&mut rest).or(Err(Ending::Gone))?
            else {
                return Ok(None);
            };
            let is_control = matches!(header.opcode, OpCode::Control(_));
            let earlier = if is_control {
                0
            } else {
                self.fragments_payload
            };
            if length > (MESSAGE_BYTES - earlier) as u64 || start > FRAMED_MESSAGE_BYTES {
                return Err(Refusal::TooLarge.into());
            }
            let end = start + (rest.position() + length) as usize;
            if end > self.bytes.len() {
                return Ok(None);
            }
            // A ping may come between two fragments.
            if is_control {
                return Ok(Some(self.bytes.drain(start..end).collect()));
            }
            if header.is_final {
                let after = Self {
                    bytes: self.bytes.split_off(end),
                    ..Self::default()
                };
                return Ok(Some(mem::replace(self, after).bytes));
            }
            (self.fragments_end, self.fragments_payload) = (end, earlier + length as usize);
        }
    }
}

fn decode(frames: Vec<u8>) -> Result<Message, Ending> {
    let unbuffered = WebSocketConfig::default().read_buffer_size(0);
    WebSocket::from_partially_read(io::empty(), frames, Role::Server, Some(unbuffered))
        .read()
        .or(Err(Ending::Gone))
}

#[cfg(test)]
mod tests {
    use tungstenite::protocol::frame::Frame;
    use tungstenite::protocol::frame::coding::Data;

    use super::*;

    /// What a client would send for these frames.
    fn sent(frames: impl IntoIterator<Item = Frame>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for mut frame in frames {
            frame.header_mut().mask = Some([1, 2, 3, 4]);
            frame.format(&mut bytes).unwrap();
        }
        bytes
    }

    fn received(bytes: &[u8], piece: usize) -> Result<Vec<Message>, Ending> {
        let (mut frames, mut messages) = (Frames::default(), Vec::new());
        for piece in bytes.chunks(piece) {
            frames.bytes.extend(piece);
            while let Some(message) = frames.take_message()? {
                messages.push(decode(message)?);
            }
        }
        Ok(messages)
    }

    fn conversation() -> Vec<u8> {
        sent([
            Frame::message(&b"caf\xc3"[..], OpCode::Data(Data::Text), false),
            Frame::ping("between"),
            Frame::message(&b"\xa9"[..], OpCode::Data(Data::Continue), true),
            Frame::message(vec![7; 300], OpCode::Data(Data::Binary), true),
            Frame::close(None),
        ])
    }

    #[test]
    fn messages_are_the_same_however_the_network_cuts_them_up() {
        let expected = [
            Message::Ping("between".into()),
            Message::text("café"),
            Message::binary(vec![7; 300]),
            Message::Close(None),
        ];
        let bytes = conversation();
        for piece in 1..=bytes.len() {
            assert_eq!(received(&bytes, piece).unwrap(), expected, "{piece}");
        }
    }

    #[test]
    fn damaged_bytes_give_no_message_that_a_stock_socket_would_not() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let mut bytes = conversation();
            for _ in 0..random.usize(1..4) {
                bytes[random.usize(..40)] = random.u8(..);
            }
            let mut stock =
                WebSocket::from_partially_read(io::empty(), bytes.clone(), Role::Server, None);
            let allowed: Vec<_> = std::iter::from_fn(|| stock.read().ok()).collect();
            let ours = received(&bytes, random.usize(1..50)).unwrap_or_default();
            let is_data = |message: &&Message| message.is_text() || message.is_binary();
            let mut ours = ours
                .iter()
                .take_while(|message| !message.is_close())
                .filter(is_data);
            assert!(ours.all(|message| allowed.contains(message)), "{bytes:?}");
        }
    }
}
