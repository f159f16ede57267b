//! The room's link, and what is said beside it.

use noughts_core::identity::{Name, Reach};

use super::phrase::{Phrase, fill};
use super::who::Who;

#[derive(Clone, Debug, Default)]
pub struct Invitation {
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

#[derive(Clone, Debug, PartialEq)]
pub struct Invite {
    pub link: String,
    pub hint: String,
    /// How copying went.
    pub copied: String,
}

impl Invite {
    pub(super) fn of(invitation: &Invitation, copied: Option<bool>) -> Invite {
        Invite {
            link: invitation.link.clone(),
            hint: match invitation.reach {
                Reach::Anyone => {
                    Phrase("Send the link, or let them scan the code. No sign-up, no app.")
                }
                Reach::SameNetwork => {
                    Phrase("The link and the code work on the same network only.")
                }
                Reach::ThisDevice => {
                    Phrase("This link works on this device only. Try a second tab.")
                }
            }
            .into(),
            copied: match copied {
                Some(true) => Phrase("Copied! Paste it into a chat."),
                Some(false) => Phrase("Couldn't copy. Select the link and copy it by hand."),
                None => Phrase(""),
            }
            .into(),
        }
    }
}

/// What is sent with the link. A friend would not know the sender by a generated name.
pub fn message(you: &Who) -> String {
    match Name::tidy(&you.name) {
        Some(name) if !name.is_generated() => fill(Phrase("Play tic-tac-toe with {0}"), &[you]),
        _ => Phrase("Play tic-tac-toe with me").into(),
    }
}
