//! What the study needs the browser to do.

use noughts_games::engine::Query;

use crate::screen::message::Report;

#[derive(Clone, Debug, PartialEq)]
pub enum StudyEffect {
    Report(Report),
    /// Put this to the worker, and give its reply to `Study::hear_computer`. A reply that is a move
    /// on the board comes after a pause.
    Ask {
        query: Query,
        is_for_a_move: bool,
    },
    /// Start Your games afresh: `Study::list_rooms`, then `Study::list_games`.
    List,
    /// Only `Study::list_rooms`.
    ListRooms,
    /// Give the next games to `Study::list_games`.
    ListMore,
    /// Give this room's scores to `Study::split`.
    Split(String),
    /// Remove what is stored of this room, then list the games again.
    Forget(String),
    StoreStreak(String),
    /// Put this link on the clipboard, and tell `Study::hear_clipboard`.
    Copy(String),
    Share {
        message: String,
        link: String,
    },
    SavePicture,
}
