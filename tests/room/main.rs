//! The room, tested natively: real machines exchange real bytes on a virtual clock.
#![cfg(not(target_arch = "wasm32"))]

mod absence;
mod authority;
mod dishonesty;
mod formats;
mod fuzz;
mod games;
mod identity;
mod lies;
mod ownership;
mod properties;
mod queue;
mod simulation;
mod storm;
mod turn_clock;
mod world;
