//! What people are called.

use serde::{Deserialize, Serialize};

const MOODS: &str = "Bold Brave Breezy Bright Calm Cheery Clever Cosy Curious Dapper Daring Eager \
    Fancy Gentle Happy Jolly Keen Kind Lively Lucky Mellow Merry Nimble Plucky Proud Quick Quiet \
    Snappy Sunny Swift Witty Zesty";
const ANIMALS: &str = "Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Heron Ibis \
    Koala Lemur Llama Lynx Moose Newt Otter Owl Panda Puffin Quokka Raven Robin Seal Tapir Tiger \
    Toucan Walrus Wombat Yak";

/// One to 24 characters in any script, on one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// Counted in Unicode scalar values.
    pub const MAX_CHARS: usize = 24;

    /// Makes a name of what someone typed, unless it is blank.
    pub fn tidy(typed: &str) -> Option<Name> {
        let printable = typed.trim().chars().filter(|c| !c.is_control());
        let cut: String = printable.take(Name::MAX_CHARS).collect();
        let name = cut.trim();
        (!name.is_empty()).then(|| Name(name.to_owned()))
    }

    /// A friendly name, such as "Plucky Otter", picked by two random bytes.
    pub fn generated([mood, animal]: [u8; 2]) -> Name {
        let pick = |words: &'static str, n: u8| words.split(' ').cycle().nth(n.into());
        let words = [pick(MOODS, mood), Some(" "), pick(ANIMALS, animal)];
        Name(words.into_iter().flatten().collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Name, Self::Error> {
        let name = Name::tidy(&text).filter(|name| name.0 == text);
        name.ok_or("not a name")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidy(typed: &str) -> Option<String> {
        Name::tidy(typed).map(|name| name.0)
    }

    #[test]
    fn typed_names_are_trimmed_and_cut_but_otherwise_kept() {
        assert_eq!(tidy("  <b>علي</b> 🦊\n").unwrap(), "<b>علي</b> 🦊");
        assert_eq!(tidy(&"猫".repeat(30)).unwrap(), "猫".repeat(24));
        assert_eq!(tidy("a\u{7}b").unwrap(), "ab");
        assert_eq!(tidy(" \t\u{0} "), None);
    }

    #[test]
    fn every_generated_name_survives_the_wire() {
        for n in 0..=u8::MAX {
            let name = Name::generated([n, n]);
            assert_eq!(name.0.split(' ').count(), 2);
            assert_eq!(Name::try_from(name.0.clone()), Ok(name));
        }
    }

    #[test]
    fn an_untidy_name_does_not_decode() {
        for text in ["", " a", "a\nb", &"a".repeat(25)] {
            assert!(Name::try_from(text.to_owned()).is_err(), "{text:?}");
        }
    }
}
