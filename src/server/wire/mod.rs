//! A WebSocket that holds no buffer while it is idle, and charges the budget for any that it does.
//!
//! tungstenite makes and checks every frame. Its own socket is not used because the two buffers in
//! it grow to the largest message and never shrink: 128 KiB a connection, for anyone who cares to.

mod frames;
mod inbox;
mod outbox;

pub use inbox::Inbox;
pub use outbox::Outbox;
