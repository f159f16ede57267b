//! Finds where each message ends in a client's bytes.

use std::io::{self, Cursor};
use std::mem;

use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::OpCode;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use crate::server::limits::{FRAMED_MESSAGE_BYTES, MESSAGE_BYTES};
use crate::server::refusal::{Ending, Refusal};

/// Bytes from the wire, starting at the first frame of a message.
#[derive(Default)]
pub struct Frames {
    pub bytes: Vec<u8>,
    /// Where the whole fragments of an unfinished message end.
    fragments_end: usize,
    /// How much of the message is in them.
    fragments_payload: usize,
}

impl Frames {
    pub fn after(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
    }

    /// Cuts out the frames of the next message, if all have arrived.
    pub fn take_message(&mut self) -> Result<Option<Vec<u8>>, Ending> {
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
                let after = Self::after(self.bytes.split_off(end));
                return Ok(Some(mem::replace(self, after).bytes));
            }
            (self.fragments_end, self.fragments_payload) = (end, earlier + length as usize);
        }
    }
}

pub fn decode(frames: Vec<u8>) -> Result<Message, Ending> {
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
