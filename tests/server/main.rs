//! The real `noughts` binary, spoken to over real sockets.

mod addresses;
mod harness;
mod limits;
mod process;
mod signalling;
mod site;
mod stock_client;
mod stun;
