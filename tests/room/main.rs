//! The room, tested natively: real machines exchange real bytes on a virtual clock.
#![cfg(not(target_arch = "wasm32"))]

mod absence;
mod authority;
mod backlog;
mod backups;
mod damage;
mod dishonesty;
mod fairness;
mod fixtures;
mod forgery;
mod formats;
mod fuzz;
mod games;
mod group;
mod hosting;
mod identity;
mod keeping;
mod kinds;
mod lies;
mod merging;
mod moving;
mod ownership;
mod pairing;
mod patience;
mod post;
mod properties;
mod queue;
mod release_1;
mod returning;
mod simulation;
mod storm;
mod testimony;
mod tournament;
mod turn_clock;
mod wear;
mod world;
