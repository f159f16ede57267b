//! What to show and what the player wants, in plain Rust.
//!
//! A [`Model`] is everything that the page knows. [`Screen::of`] says what that looks like, in
//! whole phrases, and [`Model::apply`] turns an [`Intent`] into [`Effect`]s for the browser to
//! carry out. Markup, and anything else that needs a browser, is left to `ui`.

mod actions;
mod answers;
mod asking;
mod backup;
mod bench;
mod choice;
mod covering;
mod cues;
mod drawing;
mod effect;
mod first_move;
mod grid;
pub mod group;
mod handout;
mod headline;
mod house_rules;
mod html;
mod intent;
mod invitation;
mod links;
mod model;
mod moving;
mod naming;
mod news;
mod note;
mod notices;
mod offers;
mod payload;
mod people;
mod phrase;
mod picture;
mod question;
mod reactions;
mod recent;
mod results;
mod seats;
mod sheet;
mod solo;
mod solo_play;
mod solos;
mod table;
mod update;
mod who;
mod whole;

pub use actions::Action;
pub use backup::{BackupNews, backup_preface};
pub use covering::Bookmark;
pub use cues::{Cues, Moment};
pub use drawing::{Drawing, Note, Square, drawing, pen};
pub use effect::Effect;
pub use grid::Grid;
pub use house_rules::match_name;
pub use html::sentence_html;
pub use intent::{GroupIntent, Intent, Topic};
pub use invitation::Invitation;
pub use model::{Model, Phase};
pub use notices::Notice;
pub use offers::Offers;
pub use payload::Payload;
pub use people::Row;
pub use phrase::{Phrase, fill, set_translator};
pub use picture::{Features, Picture};
pub use reactions::look;
pub use recent::RecentRow;
pub use sheet::Sheet;
pub use table::Side;
pub use who::Who;
pub use whole::Screen;
