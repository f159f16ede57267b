//! What the model needs the browser to do.

use noughts_core::formats::SoloGame;
use noughts_core::identity::{JoinCode, RoomName};
use noughts_core::session::Command;
use noughts_core::storage::Setting;

use super::message::Order;

pub enum Effect {
    Send(Command),
    /// Call `Model::let_computer_play` after a pause.
    Think,
    /// Put this question to the worker, and give its answer to `Model::hear_computer`.
    Consult(Vec<u8>),
    /// Put this link on the clipboard, and tell `Model::hear_clipboard`.
    Copy(String),
    Share {
        message: String,
        link: String,
    },
    /// Keep this for `Model::restore_settings`.
    Store(Setting, String),
    /// Keep this for `Model::restore_solos`.
    StoreSolo(SoloGame),
    /// Give the earlier solo games to `Model::recall_solos`.
    RecallSolos,
    /// Load the study if need be, and give it this. Tell `Model::fail_to_study` if it does not come.
    Study(Order),
    /// Save a file, and set `Model::backup`.
    BackUp,
    NewRoom,
    Reload,
    /// Ask for leave to show notifications, and tell `Model::hear_permission`.
    AskToNotify,
    /// Make a key, send [`Command::Host`] and go to its group.
    Host,
    GoTo(RoomName),
    /// The same, once the session has had time to store a player for it.
    Follow(RoomName),
    /// Knock at its door, and tell `Model::hear_door`.
    TryCode(JoinCode),
}

impl Effect {
    pub(super) fn switch(setting: Setting, is_on: bool) -> Effect {
        Effect::Store(setting, if is_on { "on" } else { "off" }.into())
    }
}
