//! The six things that anyone can say.

use noughts_core::room::View;
use noughts_core::table::Reaction;

use super::phrase::{Phrase, fill};
use super::who::Who;

/// Each one's picture and its meaning, in the order of [`Reaction::ALL`].
const LOOKS: [(&str, Phrase); 6] = [
    ("👋", Phrase("Hello")),
    ("👏", Phrase("Well played")),
    ("😂", Phrase("Ha ha")),
    ("😮", Phrase("Wow")),
    ("🤔", Phrase("Hmm")),
    ("🙈", Phrase("Oops")),
];

pub fn look(reaction: Reaction) -> (&'static str, Phrase) {
    LOOKS[reaction.index()]
}

/// What the others are saying, for screen readers.
pub fn spoken(view: &View) -> String {
    let mut spoken = String::new();
    for person in view.people.iter().filter(|person| !person.is_you) {
        if let Some(reaction) = person.reaction {
            let who = Who::of(view, person.id, &person.name);
            spoken += &fill(Phrase("{0}: {1}."), &[&who, &look(reaction).1]);
            spoken.push(' ');
        }
    }
    spoken
}
