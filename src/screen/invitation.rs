//! The room's link, and what is said beside it.

use crate::identity::Reach;

#[derive(Clone, Debug, Default)]
pub struct Invitation {
    pub link: String,
    pub reach: Reach,
    /// This page has just made the room up, so nobody else can be in it.
    pub is_new: bool,
    pub can_share: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Invite {
    pub link: String,
    pub hint: &'static str,
    /// How copying went.
    pub copied: &'static str,
}

impl Invite {
    pub(super) fn of(invitation: &Invitation, copied: Option<bool>) -> Invite {
        Invite {
            link: invitation.link.clone(),
            hint: match invitation.reach {
                Reach::Anyone => "Send the link, or let them scan the code. No sign-up, no app.",
                Reach::SameNetwork => {
                    "Send the link, or let them scan the code. It works on the same network only."
                }
                Reach::ThisDevice => "This link works on this device only. Try it in a second tab.",
            },
            copied: match copied {
                Some(true) => "Copied!",
                Some(false) => "Couldn't copy. Select the link and copy it by hand.",
                None => "",
            },
        }
    }
}
