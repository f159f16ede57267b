//! The room's link, and what is said beside it.

use noughts_core::identity::{Name, Reach};

use super::phrase::{Phrase, fill};
use super::who::Who;

#[derive(Clone, Debug, Default)]
pub struct Invitation {
    pub room: String,
    pub link: String,
    /// The room's name, if someone chose it.
    pub title: String,
    pub reach: Reach,
    /// This page has just made the room up, so nobody else can be in it.
    pub is_new: bool,
    /// This tab made the room up, now or before a reload, so nobody sent it the link.
    pub is_own: bool,
    pub can_share: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invite {
    pub link: String,
    /// The same, with the game in it.
    pub with_game: String,
    pub hint: String,
    /// What to do, if the link could not be copied.
    pub failure: String,
}

impl Invite {
    pub(super) fn of(invitation: &Invitation, with_game: String, copied: Option<bool>) -> Invite {
        let anyone = Phrase("Send the link, or let them scan the code. No sign-up, no app.");
        Invite {
            link: invitation.link.clone(),
            with_game,
            hint: invitation.limit().unwrap_or(anyone).text(),
            failure: match copied {
                Some(false) => Phrase("Couldn't copy. Select the link and copy it by hand.").text(),
                _ => String::new(),
            },
        }
    }
}

impl Invitation {
    /// Where the link works, if not everywhere.
    pub(super) fn limit(&self) -> Option<Phrase> {
        Some(match self.reach {
            Reach::Anyone => return None,
            Reach::SameNetwork => Phrase("The link and the code work on the same network only."),
            Reach::ThisDevice => Phrase("This link works on this device only. Try a second tab."),
        })
    }
}

/// What is sent with the link. A friend would not know the sender by a generated name.
pub fn message(name: &str, you: &Who) -> String {
    match Name::tidy(name) {
        Some(name) if !name.is_generated() => fill(Phrase("Play tic-tac-toe with {0}"), &[you]),
        _ => Phrase("Play tic-tac-toe with me").into(),
    }
}
