//! What is not needed at every moment waits in a sheet, and one is open at a time.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Menu,
    Invitation,
    HouseRules,
    HowToPlay,
    People,
    Name,
    Computer,
    Reactions,
    /// A draw, a take-back or resigning.
    Offer,
    /// Whom a newcomer has played as.
    Claim,
    Backup,
    /// A link that carries a move or the player.
    Handout,
    /// Joining a group by its code, or hosting one.
    Groups,
    /// Whether this is the pupil who last used this browser.
    Arrival,
    /// The host's corrections to one player.
    Pupil,
    /// These two are the study's.
    Share,
    Puzzles,
}

impl Sheet {
    /// Of its `dialog`.
    pub fn id(self) -> &'static str {
        match self {
            Sheet::Menu => "menu",
            Sheet::Invitation => "invitation",
            Sheet::HouseRules => "house-rules",
            Sheet::HowToPlay => "how-to-play",
            Sheet::People => "people",
            Sheet::Name => "name",
            Sheet::Computer => "computer",
            Sheet::Reactions => "reactions",
            Sheet::Offer => "offer",
            Sheet::Claim => "claim",
            Sheet::Backup => "backup",
            Sheet::Handout => "handout",
            Sheet::Groups => "groups",
            Sheet::Arrival => "arrival",
            Sheet::Pupil => "pupil",
            Sheet::Share => "share",
            Sheet::Puzzles => "puzzles",
        }
    }
}
