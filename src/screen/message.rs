//! What the room's page and the study, which are two programs, say to each other.

use noughts_games::engine::Level;
use noughts_games::rules::{Kind, Mark};
use serde::{Deserialize, Serialize};

/// To the study.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Open(Place),
    /// The browser has gone Back.
    Back,
    Close,
    /// Steps a review to this move.
    Show(u8),
    /// What is happening in the room, if it matters.
    Tell(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Games,
    Puzzles,
    /// The game is as a link carries it.
    Review {
        game: Vec<u8>,
        you: Option<Mark>,
    },
}

/// From the study.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Report {
    /// How many steps back it would take to leave it. At 0 it has closed.
    Depth(u8),
    /// A review has stepped to this move.
    Ply(u8),
    Visit(String),
    Solo(Kind, Option<Level>),
    /// The study has removed it from storage.
    Forgot(String),
}
