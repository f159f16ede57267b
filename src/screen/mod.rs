//! What to show and what the player wants, in plain Rust.
//!
//! A [`Model`] is everything that the page knows. [`Screen::of`] says what that looks like, in
//! whole phrases, and [`Model::apply`] turns an [`Intent`] into [`Effect`]s for the browser to
//! carry out. Markup, and anything else that needs a browser, is left to `ui`.

mod cues;
mod grid;
mod headline;
mod intent;
mod invitation;
mod model;
mod offers;
mod people;
mod phrase;
mod seats;
mod solo;
mod table;
mod update;
mod whole;

pub use cues::{Cues, Moment};
pub use grid::{Grid, Square};
pub use headline::Headline;
pub use intent::Intent;
pub use invitation::{Invitation, Invite};
pub use model::{Model, Phase};
pub use offers::Offers;
pub use people::{People, Row};
pub use seats::{Clock, Seat};
pub use update::Effect;
pub use whole::Screen;
