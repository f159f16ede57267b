//! What the host's controls do.

use noughts_core::session::Command;
use noughts_core::table::Request;
use noughts_core::table::charter::{Decree, GroupRequest};

use super::csv::csv;
use crate::screen::intent::GroupIntent;
use crate::screen::model::{Model, Question};

/// What only the browser can do about one.
pub enum GroupEffect {
    Send(Command),
    /// Offer this as a CSV file.
    Download(String),
    OpenBigScreen,
}

pub fn apply(model: &mut Model, intent: GroupIntent) -> Option<GroupEffect> {
    let group = model.room.group.as_ref()?;
    let request = match intent {
        GroupIntent::Decree(decree) => GroupRequest::Decree(decree),
        GroupIntent::ToggleLock => GroupRequest::Decree(Decree::Lock(!group.is_locked)),
        GroupIntent::TogglePlaying => GroupRequest::Decree(Decree::Play(!group.host_plays)),
        GroupIntent::ToggleApproval => {
            GroupRequest::Decree(Decree::TrustNames(!group.trusts_names))
        }
        GroupIntent::Approve(id, name) => GroupRequest::ApproveNames(vec![(id, name)]),
        GroupIntent::ApproveAll => {
            let typed = group
                .entries
                .iter()
                .filter_map(|it| Some((it.standing.id, it.unapproved.clone()?)));
            GroupRequest::ApproveNames(typed.collect())
        }
        GroupIntent::Download => return Some(GroupEffect::Download(csv(&group.entries))),
        GroupIntent::BigScreen => return Some(GroupEffect::OpenBigScreen),
        GroupIntent::End => {
            model.question = Some(Question::EndRound);
            return None;
        }
        GroupIntent::ToggleNames => {
            model.shows_names = !model.shows_names;
            return None;
        }
    };
    Some(GroupEffect::Send(Command::Ask(Request::Group(Box::new(
        request,
    )))))
}
