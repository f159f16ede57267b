//! The real `noughts` binary, spoken to over real sockets.

mod addresses;
mod checkout;
mod connections;
mod damaged_links;
mod dead_sockets;
mod flags;
mod harness;
mod health;
mod limits;
mod memory;
mod policy;
mod process;
mod share;
mod signalling;
mod site;
mod stock_client;
mod stun;
