//! The sheets, one to a file. Closed ones stay in the document, where scripts can read them.

mod backup;
mod claim;
mod computer;
mod groups;
mod house_rules;
mod how_to_play;
mod links;
mod menu;
mod names;
mod offer;
pub mod people;
mod question;
mod reactions;
pub mod sheet;

pub use backup::Backup;
pub use claim::Claim;
pub use computer::Computer;
pub use groups::Groups;
pub use house_rules::HouseRules;
pub use how_to_play::HowToPlay;
pub use links::{Handout, Invitation};
pub use menu::Menu;
pub use names::Names;
pub use offer::Offer;
pub use people::People;
pub use question::Question;
pub use reactions::Reactions;
