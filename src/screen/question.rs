//! What the page asks before it does something that cannot be undone, or that nobody asked for.

use noughts_core::session::StoredPlayer;
use noughts_core::table::Named;

use super::intent::Intent;
use super::model::{Model, Question};
use super::phrase::{Phrase, fill};
use super::who::Who;

/// All empty while nothing is asked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialog {
    pub question: String,
    /// The labels of its two answers.
    pub confirm: String,
    pub cancel: String,
}

/// The one question that is put, of all that may be waiting.
pub(super) enum Asked {
    Own(Question),
    HandOver(u32),
    Twin(StoredPlayer),
    /// To a group, from its host.
    Invitation(Named),
}

impl Asked {
    pub(super) fn of(model: &Model) -> Option<Asked> {
        if let Some(question) = &model.question {
            return Some(Asked::Own(question.clone()));
        }
        // Nothing that a peer can raise is asked meanwhile, or its answer might hand over the key.
        if let Some(departing) = &model.room.departing {
            return Some(Asked::HandOver(departing.code?.into()));
        }
        (model.room.asks_about_twin.clone().map(Asked::Twin)).or_else(|| invitation(model))
    }
}

impl Dialog {
    pub(super) fn of(model: &Model) -> Dialog {
        let (view, keep_playing) = (model.view(), Phrase("Keep playing"));
        let mut about = Who::default();
        let [question, confirm, cancel] = match Asked::of(model) {
            None => return Dialog::default(),
            Some(Asked::Own(Question::Resign(_))) if !view.has_begun => [
                Phrase("Give up your seat and go to the back of the queue?"),
                Phrase("Give up my seat"),
                keep_playing,
            ],
            Some(Asked::Own(Question::Resign(_))) => [
                Phrase("Resign this game? It counts as a loss."),
                Phrase("Confirm resignation"),
                keep_playing,
            ],
            Some(Asked::Own(Question::Reset(_))) => [
                Phrase("Clear the board for everyone? This game won't be scored."),
                Phrase("Confirm reset"),
                keep_playing,
            ],
            Some(Asked::Own(Question::ResetSolo)) => [
                Phrase("Clear the board? This game won't be scored."),
                Phrase("Confirm reset"),
                keep_playing,
            ],
            Some(Asked::Own(Question::WalkOut(
                _,
                Intent::Leave | Intent::Solo(_) | Intent::ResumeSolo(..),
            ))) => [
                Phrase("Leave the room? This game will count as a loss."),
                Phrase("Confirm: leave"),
                keep_playing,
            ],
            Some(Asked::Own(Question::WalkOut(..))) => [
                Phrase("Go to another room? If you stay away, you can lose this game."),
                Phrase("Confirm: go"),
                keep_playing,
            ],
            Some(Asked::Own(Question::EndRound)) => [
                Phrase("End the tournament now? Games under way count as draws."),
                Phrase("Confirm: end it"),
                keep_playing,
            ],
            Some(Asked::HandOver(code)) => {
                return Dialog {
                    question: fill(
                        Phrase("Does your other device show {0}? It will play as you from now on."),
                        &[&code],
                    ),
                    confirm: Phrase("Hand over").into(),
                    cancel: Phrase("Stay here").into(),
                };
            }
            Some(Asked::Twin(twin)) => {
                about = Who::of(view, twin.id, &twin.name);
                [
                    Phrase(
                        "{0} was playing in another tab, which has closed. Carry on their game here?",
                    ),
                    Phrase("Continue as them"),
                    Phrase("Stay in the queue"),
                ]
            }
            Some(Asked::Invitation(from)) => {
                about = Who::of(view, from.id, &from.name);
                [
                    Phrase("{0} is hosting a group, where everyone plays at once."),
                    Phrase("Join the group"),
                    Phrase("Stay here"),
                ]
            }
        };
        Dialog {
            question: fill(question, &[&about]),
            confirm: confirm.into(),
            cancel: cancel.into(),
        }
    }
}

/// An invitation to a group waits until this player is not in the middle of a game.
pub(super) fn invitation(model: &Model) -> Option<Asked> {
    let view = model.view();
    let is_free = !model.is_mid_game()
        || view
            .people
            .iter()
            .any(|it| it.is_away && it.seat_held.is_some());
    let (from, _) = model.room.invitation.clone()?;
    (is_free && model.declined != Some(from.id)).then_some(Asked::Invitation(from))
}
