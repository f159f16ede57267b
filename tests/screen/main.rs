//! What the page shows and does, with no browser.

mod game;
mod news;
mod scene;
mod solo;
