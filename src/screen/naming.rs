//! The fields in which names are changed: over a seat, or else in the list of people.

use noughts_core::identity::Name;

use super::model::Model;
use super::phrase::{Phrase, fill};
use super::table::Table;

#[derive(Clone, Debug, PartialEq)]
pub struct Naming {
    /// Over the left seat, over the right, and in the list. At most one is this player's own.
    pub fields: [Field; 3],
    /// Shown while typing.
    pub limit: String,
    pub is_too_long: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    /// Empty while the field is not in use.
    pub label: String,
    pub name: String,
    pub is_yours: bool,
}

impl Naming {
    /// For when the seats are not on show.
    pub(super) fn move_to_list(&mut self) {
        if self.fields[0].is_yours {
            self.fields.swap(0, 2);
        }
    }

    pub(super) fn of(model: &Model, table: &Table) -> Naming {
        let mut fields: [Field; 3] = Default::default();
        if model.solo().is_some_and(|solo| solo.computer().is_none()) {
            let sides = [
                (table.left, Phrase("First player")),
                (table.left.other(), Phrase("Second player")),
            ];
            for (field, (mark, label)) in fields.iter_mut().zip(sides) {
                field.label = label.into();
                field.name = table
                    .player(mark)
                    .map(|it| it.who.name.clone())
                    .unwrap_or_default();
            }
        }
        if !model.is_outside() {
            fields[if table.seat.is_some() { 0 } else { 2 }] = Field {
                label: Phrase("Your name").into(),
                name: model.view().name.clone(),
                is_yours: true,
            };
        }
        let (length, most) = (model.draft, Name::MAX_CHARACTERS as u32);
        let limit = match length > most {
            true => Phrase("Too long: only the first {1} are kept"),
            false => Phrase("{0} of {1} characters"),
        };
        Naming {
            fields,
            limit: fill(limit, &[&length, &most]),
            is_too_long: length > most,
        }
    }
}
