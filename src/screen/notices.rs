//! What is worth knowing about this browser and the other pages, rather than about the game.

use noughts_core::identity::RoomName;
use noughts_core::room::Coverage;

use super::actions::Action;
use super::intent::{Intent, Topic};
use super::model::Model;
use super::phrase::{Phrase, fill, translated};
use super::who::Who;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub topic: Topic,
    pub text: String,
    pub action: Option<Action>,
}

/// The most pressing of those that have not been dismissed. The board has no room for two.
pub(super) fn first(model: &Model) -> Option<Notice> {
    let room = &model.room;
    let notice = |topic, text, action| Notice {
        topic,
        text,
        action,
    };
    let storage = room.storage.is_refused.then(|| {
        let text = Phrase("This browser's storage is full or switched off, so new games won't be kept once you close this tab.");
        let action = Action::plain(Intent::BackUp, Phrase("Back up"));
        notice(Topic::Storage, text.text(), Some(action))
    });
    let damage = room.storage.has_found_damage.then(|| {
        let text = Phrase("Something that this browser had stored was damaged. It has been set aside, and the rest is still here.");
        notice(Topic::Damage, text.text(), None)
    });
    let upgrade = (room.view.outdated || model.is_outdated).then(|| {
        let text = Phrase("There's a newer version. Reload to get it; you keep your place.");
        let action = Action::plain(Intent::Reload, Phrase("Reload"));
        notice(Topic::Upgrade, text.text(), Some(action))
    });
    // A room that has seen a result is one that people meant to be in.
    let people = &room.view.people;
    let is_unused = !people.is_empty() && people.iter().all(|it| it.score.is_blank());
    let link = (is_unused && RoomName::is_doubtful(&model.invitation.room)).then(|| {
        let text = Phrase("This room isn't a group. If you typed a group's link, check it.");
        notice(Topic::Link, text.text(), None)
    });
    let results = (room.results == Coverage::OverLimit)
        .then(|| notice(Topic::Results, about_scores(model), None));
    let other = others(model).into_iter().next();
    let refusal = (room.refusal.as_ref()).map(|it| notice(Topic::Refusal, translated(it, 0), None));
    let all = [storage, damage, upgrade, link, results, other, refusal];
    (all.into_iter().flatten()).find(|it| !model.dismissed.contains(&it.topic))
}

pub(super) fn others(model: &Model) -> Vec<Notice> {
    let room = &model.room;
    // While one of them is being asked about, that is the only offer.
    let others = (room.others.iter()).filter(|_| room.asks_about_twin.is_none());
    let notices = others.map(|other| {
        let phrase = match other.is_open {
            true => Phrase("{0} is open in another tab, so here you're a second player."),
            false => Phrase("This browser has also played here as {0}."),
        };
        let action = Action::plain(Intent::ContinueAs(other.id), Phrase("Continue as them"));
        Notice {
            topic: Topic::Others,
            text: fill(phrase, &[&Who::of(&room.view, other.id, &other.name)]),
            action: Some(action),
        }
    });
    notices.collect()
}

/// Why they cannot be relied on, if they cannot.
pub(super) fn about_scores(model: &Model) -> String {
    match model.room.results {
        Coverage::Loading => Phrase("Earlier results are still loading, so the scores may change."),
        Coverage::OverLimit => Phrase(
            "This room has more results than a page can take in, so the scores may be incomplete. Start a new one.",
        ),
        Coverage::Whole if model.view().is_unsigned => {
            Phrase("This game began on an older version. It counts, but is taken on trust.")
        }
        Coverage::Whole => Phrase(""),
    }
    .into()
}
