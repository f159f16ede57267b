//! The parts of Noughts that do no I/O. The page, the tests and the example share these modules,
//! and they are not a public API. Each imports only those listed before it.

#[doc(hidden)]
pub mod timing;

#[doc(hidden)]
pub mod identity;

#[doc(hidden)]
pub mod authority;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod engine;

#[doc(hidden)]
pub mod room;

#[doc(hidden)]
pub mod formats;

#[doc(hidden)]
pub mod storage;

#[doc(hidden)]
pub mod protocol;

#[doc(hidden)]
pub mod endpoint;

#[doc(hidden)]
pub mod screen;
