//! A person, as the screen speaks of them and draws them.

use noughts_core::identity::{Name, PlayerId};
use noughts_core::room::View;
use noughts_core::table::Reaction;

use super::phrase::{Gap, Phrase, fill, translated};
use super::picture::Picture;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Who {
    pub name: String,
    /// Such as ` (2)`, when someone else in the room has the same name.
    pub suffix: String,
    pub picture: Picture,
    pub is_you: bool,
    pub reaction: Option<Reaction>,
}

impl Who {
    pub(super) fn called(name: &str, picture: Picture) -> Who {
        Who {
            name: name.into(),
            picture,
            ..Who::default()
        }
    }

    /// Someone who is in the room, or was.
    pub(super) fn of(view: &View, id: PlayerId, name: &Name) -> Who {
        let person = view.people.iter().find(|it| it.id == id);
        let everyone = view.people.iter().map(|it| (it.id, &it.name));
        Who {
            is_you: person.is_some_and(|it| it.is_you),
            reaction: person.and_then(|it| it.reaction),
            ..Who::among(view, id, name, everyone)
        }
    }

    /// Told apart from any of `everyone` who has the same name.
    pub(super) fn among<'a>(
        view: &View,
        id: PlayerId,
        name: &Name,
        everyone: impl Iterator<Item = (PlayerId, &'a Name)>,
    ) -> Who {
        let mut who = Who::called(&shown(name), Picture::of(id, &view.arrivals));
        if who.name.is_empty() {
            who.name = Phrase("Someone").into();
        }
        // Numbered by key, on which every page agrees whatever the order of the queue.
        let (mut has_namesake, mut number) = (false, 1_u32);
        for (other, its_name) in everyone {
            if other != id && its_name.looks_like(name) {
                has_namesake = true;
                number += u32::from(other < id);
            }
        }
        if has_namesake {
            who.suffix = format!(" ({number})");
        }
        who
    }

    /// So that right-to-left text cannot reorder the sentence around it.
    pub(super) fn isolated(&self) -> String {
        format!("\u{2068}{}\u{2069}{}", self.name, self.suffix)
    }
}

/// A typed name as it is, and a generated one in the reader's language.
pub(super) fn shown(name: &Name) -> String {
    let generated = name.generated_from().and_then(|[mood, animal]| {
        let word = |list, n| translated(list, 0).split(' ').nth(n).map(str::to_owned);
        let (mood, animal) = (word(Name::MOODS, mood)?, word(Name::ANIMALS, animal)?);
        Some(fill(Phrase("{0} {1}"), &[&mood.as_str(), &animal.as_str()]))
    });
    generated.unwrap_or_else(|| name.shown())
}

impl Gap for Who {
    fn write(&self, text: &mut String) {
        text.push_str(&self.isolated());
    }
}
