//! All of Noughts that does no I/O and draws nothing. This is not a public API.
//!
//! A [`session`] is one page's part in a [`room`] or a [`tournament`]. Both are made of [`table`]s,
//! whose games end up among the [`results`], which [`storage`] keeps in the frozen [`formats`].

pub mod formats;
pub mod identity;
pub mod protocol;
pub mod results;
pub mod room;
pub mod session;
pub mod storage;
pub mod table;
pub mod timing;
pub mod tournament;
