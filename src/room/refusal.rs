//! Why a packet changed nothing.

use crate::game::IllegalMove;
use crate::protocol::DecodeError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Undecodable(DecodeError),
    /// The sender has used up its share of packets for now.
    Flooding,
    /// A `Hello` whose signature is not for this room and this connection.
    BadProof,
    /// The sender has not said `Hello`, is not a member, or has been replaced by a newer page.
    Stranger,
    /// Only the owner may send this.
    NotFromOwner,
    /// Only the owner may act on this, and this peer is not the owner, or is unsure that it is.
    NotOwner,
    /// A repeat, or meant for another game, turn or epoch.
    Stale,
    NotAPlayer,
    NotYourTurn,
    Illegal(IllegalMove),
    /// The sender may ask for this, but not as things stand.
    NotNow,
}

/// `Ok` if `condition` holds.
pub(super) fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
