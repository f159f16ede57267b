//! What goes into a [`Node`](super::Node), and what comes out.

use super::message::Message;
use crate::identity::Address;

/// Names one link: this page's dealings with one other, by whatever path. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkId(pub u32);

/// The two ends of a new link.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub local: Address,
    pub remote: Address,
    /// This page reached the server before the other. True at exactly one end.
    pub came_first: bool,
}

#[derive(Clone, Debug)]
pub enum Input<Request, Change> {
    /// The server has just answered.
    ServerAnswered,
    ServerLost,
    /// Who the server says was there before this page, in order of arrival.
    Census(Vec<Address>),
    /// One of those has gone without a link ever opening.
    Departed(Address),
    Opened(LinkId, Opening),
    /// The server has lost the other page, which may yet be reachable directly.
    Doubted(LinkId),
    /// No path is left.
    Closed(LinkId),
    Received(LinkId, Message<Request, Change>),
    /// This page's own player wants something of the owner, which may be this page.
    Ask(Request),
    /// The page is closing. `leaving` means that its player does not mean to come back.
    Goodbye {
        leaving: bool,
    },
    /// Another page has taken up this identity.
    Displaced,
    /// The deadline has come.
    Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect<Request, Change, Reason> {
    Send(LinkId, Message<Request, Change>),
    /// Drop a link that is no longer needed.
    Close(LinkId),
    /// Find out now whether the server is in reach.
    CheckServer,
    /// A message changed nothing. Needs no action.
    Refused(Refusal<Reason>),
}

/// Why a message changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal<Reason> {
    /// The sender has used up its share of messages for now.
    Flooding,
    /// A `Hello` whose signature is not for this room and this address.
    BadProof,
    /// The sender has not said `Hello`, or has been replaced by a newer page.
    Stranger,
    /// Only the owner may send this.
    NotFromOwner,
    /// Only the owner may act on this, and this peer is not the owner, or is unsure that it is.
    NotOwner,
    /// A state that has been overtaken, or is of another epoch.
    Stale,
    /// A change that does not follow from the version held. The whole state will come instead.
    OutOfOrder,
    /// The replica's own rules forbid it.
    Rule(Reason),
}

/// How this page stands with the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Connection {
    /// Just opened, and finding out who is here.
    #[default]
    Joining,
    /// The state that this page holds is the room's.
    Live,
    /// The owner does not answer, or this page has just woken and is checking.
    Reconnecting,
    /// Neither the server nor any peer can be reached.
    Offline,
    /// The owner has no place for this player yet, and will admit them when one comes free.
    Full,
    /// A newer page has taken over this player. Final.
    Displaced,
    /// The page has said goodbye. Final.
    Left,
}
