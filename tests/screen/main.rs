//! What the page shows and does, with no browser.

mod boards;
mod choosing;
mod cues;
mod game;
mod group;
mod languages;
mod news;
mod page;
mod phrases;
mod scene;
mod solo;
mod study;
mod studying;
