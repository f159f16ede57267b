//! What a page asks of its part in a room, and what it is shown.

use noughts_transport::Route;

use std::collections::BTreeSet;

use crate::formats::DeviceLink;
use crate::identity::{Name, PlayerId};
use crate::protocol::Slide;
use crate::room::group_view::GroupView;
use crate::room::{Coverage, Deed, View};
use crate::storage::Health;
use crate::table::{Named, Reaction, Request};

/// Everything that the page shows about the room it is in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub view: View,
    /// In a group, of which `view` is this player's table.
    pub group: Option<GroupView>,
    pub route: Route,
    /// The server's reason for turning this page away, while it keeps trying.
    pub refusal: Option<String>,
    /// This browser's other players in this room, whom this page could become.
    pub others: Vec<StoredPlayer>,
    /// One of those has a seat and has gone. This page will not take that seat until it is told
    /// to [`Command::ContinueAs`] them or [`Command::StayInQueue`].
    pub asks_about_twin: Option<StoredPlayer>,
    pub storage: Health,
    pub results: Coverage,
    /// While there is a link by which this player can move to another device.
    pub departing: Option<Departing>,
    /// This page was opened by such a link, and is nobody yet.
    pub arriving: Option<Arriving>,
    /// Another device has taken this player up.
    pub is_elsewhere: bool,
    /// Someone has gone off to host a group, as the player with this id.
    pub invitation: Option<(Named, PlayerId)>,
    /// The host of the group that was last made from this room.
    pub made_group: Option<PlayerId>,
    /// What the host has put on the big screen.
    pub slide: Option<Slide>,
    /// For the host: who has been turned away, and asks to be let in.
    pub knocks: Vec<PlayerId>,
    /// This page is asking that.
    pub is_knocking: bool,
    /// What this player is to be asked, on coming into a group.
    pub welcome: Option<(PlayerId, Welcome)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Welcome {
    /// Their name.
    New,
    /// Whether they are whoever last used this browser here.
    Back,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredPlayer {
    pub id: PlayerId,
    pub name: Name,
    /// In another tab.
    pub is_open: bool,
}

#[derive(Clone, Debug)]
pub enum LinkPayload {
    /// It asks for the big screen.
    Screen,
    /// A packed letter, or what is left of one.
    Game(Vec<u8>),
    /// The same of an invitation.
    Invitation(Vec<u8>),
    /// The same of a device link.
    Device(Vec<u8>),
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Leaves the current room, if any, for this one. `is_new` means that this page has just
    /// made the name up.
    Enter {
        room: String,
        is_new: bool,
    },
    /// The same, for a link that carries more than its room.
    Open {
        room: String,
        payload: LinkPayload,
    },
    /// Stores the player with this secret as the host of a new group, invites everyone here to it,
    /// and exits.
    Host([u8; 32]),
    /// Stores a player for the group of this host, under the name that they have here.
    Follow(PlayerId),
    /// After being turned away from a group: asks its host to let this browser in.
    Knock,
    /// For a group's host.
    Project(Option<Slide>),
    /// Says goodbye to the current room and enters none.
    Exit,
    /// One that [`View::can`] does not allow is ignored.
    Ask(Request),
    Do(Deed),
    Leave,
    /// After `Connection::Left` or `Displaced`: comes back as the same player. While
    /// [`Snapshot::arriving`]: gives that up, and enters the room as usual.
    Rejoin,
    /// Makes a link for another device, in place of any earlier one.
    Depart,
    /// The new device's tap.
    ContinueHere,
    /// The old device's answer to the code. A no ends the link.
    HandOver(bool),
    /// After `Connection::Displaced`: comes back as a second player.
    JoinAsNew,
    /// Becomes one of [`Snapshot::others`].
    ContinueAs(PlayerId),
    StayInQueue,
    /// This room has been removed from storage.
    Forgot(String),
    /// A backup with players in these rooms has been merged into storage.
    Restored(BTreeSet<String>),
    /// Whether the page is showing a game of its own in place of the room's.
    Solo(bool),
    /// Whether the player is choosing whom they have played as, and so wants no seat yet.
    Hesitate(bool),
    /// This player has answered the [`Snapshot::welcome`], or put it away.
    Welcomed(PlayerId),
    React(Reaction),
}

/// What the new device shows during a handover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arriving {
    /// The player has yet to tap Continue here.
    Offered,
    /// For the old device, or for the room to be copied.
    Waiting,
    Code(u16),
    /// The link is too old, used or damaged.
    Dead,
}

/// What the old device shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departing {
    pub link: DeviceLink,
    /// While the player is to compare it with the new device's.
    pub code: Option<u16>,
}
