//! What a player wants.

use noughts_core::identity::{Name, PlayerId};
use noughts_core::results::Motion;
use noughts_core::table::charter::Decree;
use noughts_core::table::{MatchRule, Reaction, TurnLimit};
use noughts_games::engine::Level;
use noughts_games::puzzles::Grade;
use noughts_games::rules::{Cell, Kind};

use super::sheet::Sheet;
use super::table::Side;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(Cell),
    /// A touch on a cell too small to be sure of. The second on the same cell plays it.
    Aim(Cell),
    Choose(Kind),
    TryAnotherGame,
    Open(Sheet),
    Close,
    /// The toast has been up for long enough.
    Fade,
    /// The news of this player's own game has been read.
    Read,
    PlayAgain,
    Reset,
    PutBack,
    /// Brings back a game that had to give up the table.
    Resume,
    Resign,
    /// The answers to the question that is being asked.
    Confirm,
    Cancel,
    /// Also frees the seat of someone who has no game to lose.
    ClaimWin,
    Propose(Motion),
    /// The answers to the other player's proposal.
    Accept,
    Decline,
    /// "I have played here", as this person.
    Claim(PlayerId),
    WithdrawClaim,
    /// The answer to someone else's claim.
    Vouch(bool),
    /// A name is being typed, and has this many characters.
    Draft(u32),
    Rename(Name),
    /// Names one of two people on one screen, by their side of it.
    RenameSide(Side, Name),
    Watch,
    Queue,
    WinnerStays(bool),
    TakeTurns,
    TurnLimit(TurnLimit),
    Match(MatchRule),
    Leave,
    Rejoin,
    JoinAsNew,
    /// Becomes one of this browser's other players.
    ContinueAs(PlayerId),
    NewRoom,
    Reload,
    Copy,
    /// By the share sheet where there is one, and otherwise by copying the link.
    Invite,
    Share,
    /// Against the computer, or with `None` against someone alongside.
    Solo(Option<Level>),
    NextLevel,
    Undo,
    Hint,
    /// Asks the computer for the move that it failed to give.
    ThinkAgain,
    /// Two ways out of a solo game: with someone waiting in the room, and without.
    JoinFriend,
    EndSolo,
    React(Reaction),
    ToggleReactions,
    ToggleSound,
    ToggleNotifications,
    /// The link that went out before the player had typed a name.
    SendAgain,
    SendMove,
    UseAnotherDevice,
    ContinueHere,
    /// In place of following a device link.
    OpenRoom,
    CopyHandout,
    YourGames,
    Puzzles,
    /// The game that has just ended.
    Review,
    /// A room from Your games, or a solo table.
    Visit(String),
    ResumeSolo(Kind, Option<Level>),
    BackUp,
    Dismiss(Topic),
    HostGroup,
    /// The one that was made from this room.
    JoinGroup,
    /// As it was typed.
    JoinByCode(String),
    /// After being turned away from one.
    AskToJoin,
    Group(GroupIntent),
    Study(StudyIntent),
}

/// What someone wants in Your games, a review or a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StudyIntent {
    Back,
    /// A finished game, by its place in the list.
    Review(usize),
    MoreGames,
    MoreRooms,
    /// Shows or hides a room's score at each game.
    Split(String),
    Forget(String),
    /// The position after this many moves.
    Show(u8),
    Previous,
    Next,
    TryFromHere,
    ToggleNames,
    SavePicture,
    /// Another puzzle, of the game that is chosen.
    Pick(Grade),
    NextPuzzle,
}

/// What the host of a group wants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GroupIntent {
    Decree(Decree),
    End,
    ToggleLock,
    TogglePlaying,
    ToggleApproval,
    ToggleNames,
    Approve(PlayerId, Name),
    ApproveAll,
    TogglePlayoff,
    /// A player's, or with `None` the group's.
    Name(Option<PlayerId>, Name),
    Edit(PlayerId),
    /// The second of these is the first. It asks first, unless they have said so themselves.
    Join(PlayerId, PlayerId),
    /// They are not who they say.
    Doubt(PlayerId),
    Show(Shown),
    Download,
    DownloadWorkbook,
    BigScreen,
    /// Puts the game that these two are playing on the big screen, or takes it off.
    Project([PlayerId; 2]),
    /// Opens a finished one there and here, by its place in the round on show.
    Review(usize),
}

/// Which standings a group's page lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shown {
    #[default]
    Latest,
    Round(u32),
    All,
}

/// What a notice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Storage,
    Damage,
    Upgrade,
    /// The room's name may be a slip for a group's.
    Link,
    Results,
    /// This browser's other players, each of whom this page could become.
    Others,
    /// The server's reason for turning this page away.
    Refusal,
}
