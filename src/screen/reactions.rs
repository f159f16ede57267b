//! The six things that anyone can say.

use super::phrase::fill;
use super::who::Who;
use crate::room::{Reaction, View};

/// Each one's picture and its meaning, in the order of [`Reaction::ALL`].
const LOOKS: [(&str, &str); 6] = [
    ("👋", "Hello"),
    ("👏", "Well played"),
    ("😂", "Ha ha"),
    ("😮", "Wow"),
    ("🤔", "Hmm"),
    ("🙈", "Oops"),
];

pub fn look(reaction: Reaction) -> (&'static str, &'static str) {
    LOOKS[reaction.index()]
}

/// What the others are saying, for screen readers.
pub fn spoken(view: &View) -> String {
    let mut spoken = String::new();
    for person in view.people.iter().filter(|person| !person.is_you) {
        if let Some(reaction) = person.reaction {
            let who = Who::of(view, person.id, &person.name);
            spoken += &fill("{0}: {1}. ", &[&who, &look(reaction).1]);
        }
    }
    spoken
}
