//! The two links that carry more than the room: a move for someone who is away, and a way to another device.

use noughts_core::room::View;

use super::payload::Payload;
use super::phrase::{Phrase, fill};
use super::who::Who;

/// All empty while there is none on show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Handout {
    pub title: String,
    pub label: String,
    pub hint: String,
    pub link: String,
    /// The link again, if it is to be scanned.
    pub code: String,
}

impl Handout {
    pub(super) fn of(view: &View, (payload, link): &(Payload, String)) -> Handout {
        let (title, label, hint, code) = match payload {
            Payload::Move | Payload::Invitation => (
                Phrase("Send my move"),
                Phrase("Link to your move"),
                Phrase("Send this to {0} in any chat. They can answer whenever they like."),
                "",
            ),
            Payload::Device => (
                Phrase("Use another device"),
                Phrase("Your private link"),
                Phrase(
                    "Open it on your other device within ten minutes, then confirm here. It works once.",
                ),
                link.as_str(),
            ),
        };
        Handout {
            title: title.text(),
            label: label.text(),
            hint: fill(hint, &[&addressee(view).unwrap_or_default()]),
            link: link.clone(),
            code: code.into(),
        }
    }
}

/// Whom there is a move to send to.
pub fn addressee(view: &View) -> Option<Who> {
    let opponent = view.player(view.letter.as_ref()?.to)?;
    Some(Who::of(view, opponent.id, &opponent.name))
}

/// There is a move to send, to someone who is away, and no clock to hurry it.
pub fn is_by_post(view: &View) -> bool {
    let reader = view.letter.as_ref().and_then(|it| view.player(it.to));
    reader.is_some_and(|it| it.is_away) && (view.clock.is_none() || view.claiming.is_some())
}
