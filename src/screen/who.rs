//! A person, as the screen speaks of them and draws them.

use noughts_core::identity::{Name, PlayerId};
use noughts_core::room::View;
use noughts_core::table::Reaction;

use super::phrase::{Gap, Phrase};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Picture {
    #[default]
    Nobody,
    Computer,
    /// Picks a colour and features. It comes from the player's key, so a new name keeps it.
    Person(u16),
}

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
        Who {
            is_you: person.is_some_and(|it| it.is_you),
            reaction: person.and_then(|it| it.reaction),
            ..Who::among(
                id,
                name,
                &mut view.people.iter().map(|it| (it.id, &it.name)),
            )
        }
    }

    /// Told apart from any of `everyone` who has the same name.
    pub(super) fn among(
        id: PlayerId,
        name: &Name,
        everyone: &mut dyn Iterator<Item = (PlayerId, &Name)>,
    ) -> Who {
        let mut who = Who::called(&name.shown(), Picture::of(id));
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

impl Picture {
    pub(super) fn of(id: PlayerId) -> Picture {
        Picture::Person(u16::from_le_bytes([id.0[0], id.0[1]]))
    }
}

impl Gap for Who {
    fn write(&self, text: &mut String) {
        text.push_str(&self.isolated());
    }
}
