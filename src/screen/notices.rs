//! What is worth knowing about this browser and the other pages, rather than about the game.

use super::model::Model;
use super::phrase::fill;
use super::who::Who;

#[derive(Clone, Debug, PartialEq)]
pub struct Notices {
    /// The server's reason for turning this page away.
    pub refusal: String,
    pub storage: &'static str,
    pub older_page: &'static str,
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
                true => "{0} is open in another tab, so here you're a second player.",
                false => "This browser has also played here as {0}.",
            };
            others.push(fill(phrase, &[&Who::of(view, other.id, &other.name)]));
        }
        Notices {
            refusal: room.refusal.clone().unwrap_or_default(),
            storage: match room.is_remembered {
                true => "",
                false => {
                    "This browser isn't saving anything, so you won't be remembered once you close this tab."
                }
            },
            older_page: match (view.has_old_page, view.is_unsigned) {
                (true, true) => {
                    "Someone here has an older version. This game counts, but is taken on trust. Ask them to reload."
                }
                (true, false) => {
                    "Someone here has an older version, which can't show everything. Ask them to reload."
                }
                (false, true) => {
                    "This game began on an older version. It counts, but is taken on trust."
                }
                (false, false) => "",
            },
            others,
        }
    }
}
