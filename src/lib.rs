//! The page's view model, which the page and its native tests share. This is not a public API.

#[doc(hidden)]
pub mod screen;
