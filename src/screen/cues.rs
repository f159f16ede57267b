//! What reaches someone who is not looking at the page.

use noughts_core::room::Stage;

use super::model::Model;
use super::phrase::Phrase;
use super::table::Table;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cues {
    pub moment: Moment,
    /// There is a game, and an opponent has been here since this page came.
    pub has_company: bool,
    pub muted: bool,
    pub notifies: bool,
    pub is_match_over: bool,
    /// A game is being played, so the screen should stay on.
    pub mid_game: bool,
    /// A game has just been finished, so this browser has something worth keeping.
    pub has_result: bool,
}

/// How the room's game stands for this player, even while they play one of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moment {
    #[default]
    Nothing,
    /// It is the other player's move.
    Company,
    YourTurn,
    Won,
    /// Lost or drawn.
    Ended,
}

impl Moment {
    pub(super) fn of(model: &Model) -> Moment {
        let view = model.view();
        match view.stage {
            _ if view.seat.is_none() || model.is_outside() => Moment::Nothing,
            Stage::Waiting => Moment::Nothing,
            Stage::Turn(mark) if view.seat == Some(mark) && view.sent.is_none() => Moment::YourTurn,
            Stage::Turn(_) => Moment::Company,
            Stage::Over { winner, .. } if winner == view.seat => Moment::Won,
            Stage::Over { .. } => Moment::Ended,
        }
    }
}

impl Cues {
    pub(super) fn of(model: &Model, table: &Table) -> Cues {
        let moment = Moment::of(model);
        Cues {
            moment,
            has_company: moment != Moment::Nothing && model.has_had_opponent,
            muted: model.muted,
            notifies: model.notifies == Some(true),
            is_match_over: table.is_match_over(),
            mid_game: matches!(table.stage, Stage::Turn(_)),
            has_result: matches!(table.stage, Stage::Over { .. }),
        }
    }

    pub fn title(self) -> String {
        match self.moment {
            Moment::YourTurn => Phrase("● Your turn · Noughts").into(),
            _ => "Noughts".into(),
        }
    }

    /// What a hidden tab is to say, on coming to this from `before`. It names nobody, since it may
    /// be shown on a locked screen.
    pub fn notification(self, before: Cues) -> Option<Phrase> {
        match self.moment {
            _ if !self.notifies => None,
            Moment::Company | Moment::YourTurn if self.has_company && !before.has_company => {
                Some(Phrase("Someone is here to play"))
            }
            Moment::YourTurn if before.moment != Moment::YourTurn => Some(Phrase("Your turn")),
            _ => None,
        }
    }

    /// The notes to play, in hertz, on coming to this from `before`.
    pub fn tune(self, before: Cues) -> &'static [f32] {
        match self.moment {
            _ if self.muted => &[],
            Moment::Company if self.has_company && !before.has_company => &[523.0, 659.0],
            _ if self.moment == before.moment => &[],
            Moment::YourTurn => &[659.0, 880.0],
            Moment::Won if self.is_match_over => {
                &[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0, 1319.0]
            }
            Moment::Won => &[523.0, 659.0, 784.0, 1047.0],
            Moment::Ended => &[440.0, 349.0],
            Moment::Nothing | Moment::Company => &[],
        }
    }
}
