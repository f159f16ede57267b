//! The browser's side: sockets, WebRTC and timers. It decides nothing. It compiles anywhere, so that
//! a game's rules can be tested natively, and works only in a browser.

mod driver;
mod js;
#[cfg(all(feature = "webrtc", target_arch = "wasm32"))]
mod mesh;
mod platform;
#[cfg(feature = "room")]
mod room;
mod socket;
#[cfg(feature = "room")]
mod standalone;

pub use driver::{App, Inbox, Sender, channel, flush, run};
pub use js::{fill_randomly, listen, meta, random, wall_clock};
#[cfg(all(feature = "webrtc", target_arch = "wasm32"))]
pub use mesh::Mesh;
pub use platform::Platform;
#[cfg(feature = "room")]
pub use room::{Room, View};
