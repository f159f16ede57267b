//! The computer player.

mod computer;

pub use computer::Level;
