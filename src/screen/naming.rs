//! The fields in which names are changed.

use noughts_core::identity::Name;

use super::model::Model;
use super::phrase::{Phrase, fill};
use super::table::Table;
use super::who::shown;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Naming {
    /// For two people on one screen, from the left, and then this player's own.
    pub fields: [Field; 3],
    /// Shown while typing.
    pub limit: String,
    pub is_too_long: bool,
    pub title: String,
    /// Why they are being asked, if they are.
    pub reason: String,
    /// The label of the button that closes the sheet.
    pub close: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    /// Empty while the field is not in use.
    pub label: String,
    pub name: String,
}

impl Naming {
    pub(super) fn of(model: &Model, table: &Table) -> Naming {
        let mut fields: [Field; 3] = Default::default();
        if model.is_shared_screen() {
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
            let name = Name::tidy(&model.view().name);
            fields[2] = Field {
                label: Phrase("Your name").into(),
                name: name.as_ref().map(shown).unwrap_or_default(),
            };
        }
        let (length, most) = (model.draft, Name::MAX_CHARACTERS as u32);
        let reason = match model.introducing {
            Some(_) => Phrase("Your link is ready. What should your friend call you?"),
            None if model.is_asked_name => {
                Phrase("What's your name? The host needs it for the results.")
            }
            None => Phrase(""),
        };
        let is_asked = reason != Phrase("");
        let limit = match length > most {
            false if length == 0 && is_asked => Phrase(""),
            true => Phrase("Too long: only the first {1} are kept"),
            false => Phrase("{0} of {1} characters"),
        };
        Naming {
            fields,
            limit: fill(limit, &[&length, &most]),
            is_too_long: length > most,
            title: match model.is_asked_name {
                true => Phrase("You're in"),
                false => Phrase("Change name"),
            }
            .text(),
            reason: reason.text(),
            close: match length {
                0 if is_asked => Phrase("Skip"),
                _ => Phrase("Done"),
            }
            .text(),
        }
    }
}
