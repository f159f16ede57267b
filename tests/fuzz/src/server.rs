//! What anyone can send to the server: STUN datagrams and WebSocket frames.

// The server is a binary, so its files are compiled again here.
#[path = "../../../src/server/stun/binding.rs"]
mod binding;
#[path = "../../../src/server/wire/frames.rs"]
mod frames;
#[allow(dead_code)]
#[path = "../../../src/server/limits.rs"]
mod limits;
#[allow(dead_code)]
#[path = "../../../src/server/refusal.rs"]
mod refusal;

use crate::{Target, tagged};

pub const TARGET: Target = Target {
    name: "server",
    run,
    samples,
};

fn run(bytes: &[u8]) -> bool {
    match bytes {
        [0, datagram @ ..] => {
            let response = binding::response_to(datagram, ([192, 0, 2, 1], 9).into());
            response
                .inspect(|it| assert!(it.len() <= 2 * datagram.len(), "it amplifies"))
                .is_some()
        }
        [piece, stream @ ..] => messages(stream, usize::from(*piece)).is_some_and(|it| it > 0),
        [] => false,
    }
}

/// How many there are in a stream that comes `piece` bytes at a time.
fn messages(stream: &[u8], piece: usize) -> Option<usize> {
    let (mut frames, mut count) = (frames::Frames::after(Vec::new()), 0);
    for chunk in stream.chunks(piece) {
        frames.bytes.extend(chunk);
        while let Some(message) = frames.take_message().ok()? {
            count += frames::decode(message).map(|_| 1).ok()?;
        }
    }
    Some(count)
}

fn samples() -> Vec<Vec<u8>> {
    vec![
        tagged(0, b"\x00\x01\x00\x00\x21\x12\xa4\x42transaction."),
        tagged(
            0,
            b"\x00\x01\x00\x08\x21\x12\xa4\x42transaction.\x80\x22\x00\x04name",
        ),
        tagged(3, b"\x81\x82\0\0\0\0hi"),
        // Two fragments, with a ping between them.
        tagged(7, b"\x01\x81\0\0\0\0h\x89\x80\0\0\0\0\x80\x81\0\0\0\0i"),
    ]
}
