//! What the page shows and does, with no browser.

mod game;
mod scene;
mod solo;
