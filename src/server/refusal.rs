//! Why a connection ends, and what its client is told.

use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::CloseCode;

/// Why a WebSocket ends.
#[derive(Debug)]
pub enum Ending {
    /// The socket broke, or the client broke the protocol.
    Gone,
    /// The client said goodbye, in words that are to be echoed.
    Closed(Option<CloseFrame>),
    Refused(Refusal),
    ServerStopping,
}

impl Ending {
    /// The last frame to send, if there is anyone to send it to.
    pub fn farewell(self) -> Option<Frame> {
        let (code, reason) = match self {
            Self::Gone => return None,
            Self::Closed(words) => return Some(Frame::close(words)),
            Self::Refused(refusal) => (CloseCode::from(refusal as u16), refusal.reason()),
            Self::ServerStopping => (CloseCode::Away, "The server is stopping."),
        };
        let reason = reason.into();
        Some(Frame::close(Some(CloseFrame { code, reason })))
    }
}

impl From<Refusal> for Ending {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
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
    OldPage = 4008,
    TooManyCodes = 4009,
}

impl Refusal {
    pub const ALL: [Self; 10] = [
        Self::ServerFull,
        Self::AddressFull,
        Self::RoomFull,
        Self::RoomName,
        Self::TooLarge,
        Self::TooFast,
        Self::NotReading,
        Self::Idle,
        Self::OldPage,
        Self::TooManyCodes,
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
            Self::TooManyCodes => {
                "Too many codes have been tried from your network. Wait a minute."
            }
            // To the letter, since such a page has translations of this.
            Self::OldPage => "There's a newer version. Reload to get it; you keep your place.",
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
            Self::OldPage => "old_page",
            Self::TooManyCodes => "too_many_codes",
        }
    }
}
