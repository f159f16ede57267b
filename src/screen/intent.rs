//! What a player wants.

use crate::engine::Level;
use crate::game::Cell;
use crate::identity::Name;
use crate::room::TurnLimit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(Cell),
    PlayAgain,
    Reset,
    Resign,
    /// The answers to the question that Reset and Resign ask.
    Confirm,
    Cancel,
    ClaimWin,
    Rename(Name),
    Watch,
    Queue,
    WinnerStays(bool),
    TurnLimit(TurnLimit),
    Leave,
    Rejoin,
    JoinAsNew,
    ContinueAsOtherTab,
    NewRoom,
    Reload,
    Copy,
    Share,
    /// Against the computer, or with `None` against someone alongside.
    Solo(Option<Level>),
    /// Two ways out of a solo game: with someone waiting in the room, and without.
    JoinFriend,
    EndSolo,
    ToggleSound,
}
