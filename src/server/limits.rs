//! What one client may ask of the server, and what it is told when it asks for more.
//!
//! The yardstick is the heaviest real use: the owner of a room of 32 on the relay. It sends 31
//! pings a second and 31 messages of about 10 KB for each change, and some 2,000 messages (4 MB)
//! when everyone joins at once. The limits that depend on the machine are flags, in `config`.

use std::time::Duration;

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// The largest WebSocket message, and the largest head of an HTTP request.
pub const MESSAGE_BYTES: usize = 64 * KIB;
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
/// The same, counting framing too. Higher, so that a client meets the limits that give a reason first.
pub const RAW_BYTE_RATE: Rate = Rate {
    per_second: BYTE_RATE.per_second + MIB / 4,
    burst: BYTE_RATE.burst + 8 * MIB,
};
/// How much may wait to be sent to one connection.
pub const QUEUED_BYTES: usize = MIB;
/// How long a connection may leave the next message unread.
pub const STALL_TIME: Duration = Duration::from_secs(15);

/// Twice the people in a room: reloads overlap, and it is the room that tells a newcomer it is full.
pub const ROOM_CONNECTIONS: usize = 64;
/// The longest room name, in characters.
pub const ROOM_NAME_CHARS: usize = 64;

/// How many TCP connections are allowed for each page, as a browser opens several to load one.
pub const SOCKETS_PER_PAGE: usize = 4;
/// How long a client may take to send the head of a request.
pub const REQUEST_TIME: Duration = Duration::from_secs(10);
/// How long an HTTP connection is reused, and then how long its last response may take.
pub const HTTP_TIME: Duration = Duration::from_secs(60);

/// A sustained rate, and how far a sender may run ahead of it.
#[derive(Clone, Copy)]
pub struct Rate {
    pub per_second: usize,
    pub burst: usize,
}

/// Why a WebSocket is closed against its client's will. The number is the close code.
///
/// A browser hides the HTTP status of a failed WebSocket from the page, so even a connection that
/// is never admitted is upgraded first and then closed with one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    ServerFull = 4000,
    AddressFull = 4001,
    RoomFull = 4002,
    RoomName = 4003,
    TooLarge = 4004,
    TooFast = 4005,
    NotReading = 4006,
    Idle = 4007,
}

impl Refusal {
    pub const ALL: [Self; 8] = [
        Self::ServerFull,
        Self::AddressFull,
        Self::RoomFull,
        Self::RoomName,
        Self::TooLarge,
        Self::TooFast,
        Self::NotReading,
        Self::Idle,
    ];

    /// The sentence that the page shows to the player. A close frame has room for 123 bytes.
    pub fn reason(self) -> &'static str {
        match self {
            Self::ServerFull => "The server is full just now.",
            Self::AddressFull => "Too many people are connected from your network.",
            Self::RoomFull => "Too many people are connected to this room.",
            Self::RoomName => "This room's name is too long or cannot be read.",
            Self::TooLarge => "This page sent a message that was too large.",
            Self::TooFast => "This page sent too much too quickly.",
            Self::NotReading => "This page stopped receiving messages.",
            Self::Idle => "This page was silent for too long.",
        }
    }

    /// Its name in metrics and logs.
    pub fn label(self) -> &'static str {
        match self {
            Self::ServerFull => "server_full",
            Self::AddressFull => "address_full",
            Self::RoomFull => "room_full",
            Self::RoomName => "room_name",
            Self::TooLarge => "too_large",
            Self::TooFast => "too_fast",
            Self::NotReading => "not_reading",
            Self::Idle => "idle",
        }
    }
}
