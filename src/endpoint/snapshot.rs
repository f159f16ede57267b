//! What a page asks of its part in a room, and what it is shown.

use crate::room::{Request, View};

/// How packets reach the owner, or for the owner the worst path to a present player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    Direct,
    Relay,
    Alone,
    #[default]
    Offline,
}

impl Route {
    /// The value of `data-link`.
    pub fn as_str(self) -> &'static str {
        match self {
            Route::Direct => "direct",
            Route::Relay => "relay",
            Route::Alone => "alone",
            Route::Offline => "offline",
        }
    }
}

/// Everything that the page shows about the room it is in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub view: View,
    pub route: Route,
    /// The server's reason for turning this page away, while it keeps trying.
    pub refusal: Option<String>,
    /// The name of the player in another live tab of this browser, whom this page could become.
    pub other_tab: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Leaves the current room, if any, for this one. `is_new` means that this page has just
    /// made the name up.
    Enter {
        room: String,
        is_new: bool,
    },
    /// Says goodbye to the current room and enters none.
    Exit,
    /// One that [`View::can`] does not allow is ignored.
    Ask(Request),
    Leave,
    /// After `Connection::Left` or `Displaced`: comes back as the same player.
    Rejoin,
    /// After `Connection::Displaced`: comes back as a second player.
    JoinAsNew,
    /// Becomes the player named in [`Snapshot::other_tab`].
    ContinueAsOtherTab,
}
