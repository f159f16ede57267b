//! What one client may ask of the server.
//!
//! The yardstick is the heaviest real use: the owner of a full group on the relay. It sends about
//! 300 messages a second (90 KB), and some 4,000 messages (2 MB) when everyone joins at once.
//! The limits that depend on the machine are flags, in `config`.

use std::time::Duration;

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// The largest WebSocket message, and the largest head of an HTTP request.
pub const MESSAGE_BYTES: usize = 64 * KIB;
/// The same with its framing, which an endless run of empty fragments would pass.
pub const FRAMED_MESSAGE_BYTES: usize = 2 * MESSAGE_BYTES;
/// How many messages one connection may send.
pub const MESSAGE_RATE: Rate = Rate {
    per_second: 1_000,
    burst: 8_000,
};
/// How many bytes one connection may send.
pub const BYTE_RATE: Rate = Rate {
    per_second: 2 * MIB,
    burst: 16 * MIB,
};
/// How many join codes one address may try. Four full groups can arrive at once, and one more each minute.
pub const CODE_RATE: Rate = Rate {
    per_second: 1,
    burst: 300,
};
/// How many addresses may be part of the way through that.
pub const CODE_TRIERS: usize = 16_384;
/// How much may wait to be sent to one connection.
pub const QUEUED_BYTES: usize = MIB;
/// How long a connection may leave the next message unread.
pub const STALL_TIME: Duration = Duration::from_secs(15);

/// How long a page must have been silent to be asked whether it is there, when its place is wanted.
pub const QUIET_TIME: Duration = Duration::from_secs(5);
/// How long it then has to answer. The newcomer waits for that, and gives up on us after 7 s.
pub const ANSWER_TIME: Duration = Duration::from_secs(2);

/// Over twice a full group with its host and screens: reloads overlap, and it is the room that
/// tells a newcomer it is full.
pub const ROOM_CONNECTIONS: usize = 144;
/// The longest room name, in characters. It matches `RoomName`, but the server imports no game code.
pub const ROOM_NAME_CHARS: usize = 64;

/// How many TCP connections are allowed for each page, as a browser opens several to load one.
pub const SOCKETS_PER_PAGE: usize = 4;
/// How long a client may take to send the head of a request.
pub const REQUEST_TIME: Duration = Duration::from_secs(10);
/// How long an HTTP connection may then stand still. Load balancers reuse one for up to 60 s, and
/// answer 502 if it closes under them.
pub const HTTP_IDLE_TIME: Duration = Duration::from_secs(75);
/// Open files that are not for clients: the listeners, the runtime, a tunnel and one to refuse with.
pub const RESERVED_FILES: usize = 32;

/// A sustained rate, and how far a sender may run ahead of it.
#[derive(Clone, Copy)]
pub struct Rate {
    pub per_second: usize,
    pub burst: usize,
}
