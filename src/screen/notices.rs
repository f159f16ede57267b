//! What is worth knowing about this browser and the other pages, rather than about the game.

use noughts_core::room::Coverage;

use super::model::Model;
use super::phrase::{Phrase, fill, translated};
use super::who::Who;

#[derive(Clone, Debug, PartialEq)]
pub struct Notices {
    /// The server's reason for turning this page away.
    pub refusal: String,
    pub storage: String,
    pub damage: String,
    /// Why the scores cannot be relied on.
    pub results: String,
    pub unsigned: String,
    /// This browser's other players, each of whom this page could become.
    pub others: Vec<String>,
}

impl Notices {
    /// The most other players that are offered at once.
    pub const OTHERS: usize = 3;

    pub(super) fn of(model: &Model) -> Notices {
        let (room, view) = (&model.room, model.view());
        let mut others = Vec::new();
        // While one of them is being asked about, that is the only offer.
        for other in room
            .others
            .iter()
            .filter(|_| room.asks_about_twin.is_none())
        {
            let phrase = match other.is_open {
                true => Phrase("{0} is open in another tab, so here you're a second player."),
                false => Phrase("This browser has also played here as {0}."),
            };
            others.push(fill(phrase, &[&Who::of(view, other.id, &other.name)]));
        }
        Notices {
            refusal: translated(room.refusal.as_deref().unwrap_or_default(), 0),
            storage: match model.warnings().is_refused {
                true => Phrase("This browser's storage is full or switched off, so new games won't be kept once you close this tab."),
                false => Phrase(""),
            }.into(),
            damage: match model.warnings().has_found_damage {
                true => Phrase("Something that this browser had stored was damaged. It has been set aside, and the rest is still here."),
                false => Phrase(""),
            }.into(),
            results: match room.results {
                Coverage::Whole => Phrase(""),
                Coverage::Loading => Phrase("Earlier results are still loading, so the scores may change."),
                Coverage::OverLimit => Phrase("This room has more results than a page can take in, so the scores may be incomplete. Start a new one."),
            }.into(),
            unsigned: match view.is_unsigned {
                true => Phrase("This game began on an older version. It counts, but is taken on trust."),
                false => Phrase(""),
            }.into(),
            others,
        }
    }
}
