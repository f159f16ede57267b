//! What people are called.

use serde::{Deserialize, Serialize};

use super::unicode::{is_invisible, may_part};
use noughts_authority::PlayerId;

/// In each list.
const WORDS: usize = 32;

/// Text in any script, on one line. What is typed and shown is held to more than what is accepted
/// from others, so that the names which earlier releases allowed still decode.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// Counted as people count: a flag, or a letter with its accents, is one.
    pub const MAX_CHARACTERS: usize = 24;
    pub const MAX_BYTES: usize = 200;

    /// The two halves of a generated name.
    pub const MOODS: &str = "Bold Brave Breezy Bright Calm Cheery Clever Cosy Curious Dapper Daring Eager \
    Fancy Gentle Happy Jolly Keen Kind Lively Lucky Mellow Merry Nimble Plucky Proud Quick Quiet \
    Snappy Sunny Swift Witty Zesty";
    pub const ANIMALS: &str = "Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Heron Ibis \
    Koala Lemur Llama Lynx Moose Newt Otter Owl Panda Puffin Quokka Raven Robin Seal Tapir Tiger \
    Toucan Walrus Wombat Yak";

    /// Makes a name of any text, unless it is blank.
    pub fn tidy(text: &str) -> Option<Name> {
        let printable: String = text.chars().filter(|c| !c.is_control()).collect();
        let name = cut(printable.trim());
        (!name.is_empty()).then(|| Name(name.to_owned()))
    }

    /// Makes a name of what someone typed, unless none of it can be seen.
    ///
    /// `split` parts text into characters. The browser lends its own, which keeps the Unicode
    /// tables out of the download.
    pub fn typed(text: &str, split: fn(&str) -> Vec<String>) -> Option<Name> {
        let mut name = String::new();
        for character in split(&legible(text)).iter().take(Name::MAX_CHARACTERS) {
            if name.len() + character.len() > Name::MAX_BYTES {
                break;
            }
            name += character;
        }
        Name::tidy(&legible(&name))
    }

    /// Fit to be put among other text. Empty if none of it can be seen.
    pub fn shown(&self) -> String {
        legible(&self.0)
    }

    /// Whether a reader could take one for the other.
    pub fn looks_like(&self, other: &Name) -> bool {
        let seen = |c: &char| !is_invisible(*c) && !c.is_whitespace();
        let (ours, theirs) = (self.0.chars().filter(seen), other.0.chars().filter(seen));
        ours.eq(theirs)
    }

    /// A friendly name, such as "Plucky Otter", picked by two random bytes.
    pub fn generated([mood, animal]: [u8; 2]) -> Name {
        let pick = |words: &'static str, n: u8| words.split(' ').nth(usize::from(n) % WORDS);
        let words = [
            pick(Name::MOODS, mood),
            Some(" "),
            pick(Name::ANIMALS, animal),
        ];
        Name(words.into_iter().flatten().collect())
    }

    /// The generated name that every page works out alike for a player.
    pub fn of(id: PlayerId) -> Name {
        Name::generated([id.0[0], id.0[1]])
    }

    /// If it is one that [`Name::generated`] gives, and so was probably not chosen, where each of
    /// its words is in its list.
    pub fn generated_from(&self) -> Option<[usize; 2]> {
        let (mood, animal) = self.0.split_once(' ')?;
        let find = |list: &str, word| list.split(' ').position(|it| it == word);
        Some([find(Name::MOODS, mood)?, find(Name::ANIMALS, animal)?])
    }

    pub fn is_generated(&self) -> bool {
        self.generated_from().is_some()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Without what could end the isolation that a name is shown in, or trail invisibly after it.
fn legible(text: &str) -> String {
    let escapes = |c| matches!(c, '\u{2028}' | '\u{2029}' | '\u{2066}'..='\u{2069}');
    let mut kept = String::new();
    let mut end = 0;
    for c in text
        .trim()
        .chars()
        .filter(|&c| !c.is_control() && !escapes(c))
    {
        // These choose how the character before them is drawn.
        let is_selector =
            end > 0 && end == kept.len() && matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..);
        kept.push(c);
        if is_selector || !(is_invisible(c) || c.is_whitespace()) {
            end = kept.len();
        }
    }
    kept.truncate(end);
    kept.trim().into()
}

/// The longest start of `text` that a name has room for. It ends between characters, unless even
/// the first is too long.
fn cut(text: &str) -> &str {
    let (mut whole, mut any) = ("", "");
    for (at, c) in text.char_indices() {
        let (start, rest) = text.split_at(at + c.len_utf8());
        if start.len() > Name::MAX_BYTES {
            break;
        }
        any = start;
        if may_part(start, rest) {
            whole = start;
        }
    }
    if whole.is_empty() { any } else { whole }.trim()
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
    use unicode_segmentation::UnicodeSegmentation;

    use super::*;

    const FAMILY: &str = "👨‍👩‍👧‍👦";

    fn split(text: &str) -> Vec<String> {
        text.graphemes(true).map(String::from).collect()
    }

    fn typed(text: &str) -> Option<String> {
        Name::typed(text, split).map(|name| name.0)
    }

    #[test]
    fn typed_names_are_trimmed_and_cut_but_otherwise_kept() {
        assert_eq!(typed("  <b>علي</b> 🦊\n").unwrap(), "<b>علي</b> 🦊");
        assert_eq!(typed(&"猫".repeat(30)).unwrap(), "猫".repeat(24));
        assert_eq!(typed("a\u{7}b").unwrap(), "ab");
        for whole in ["The Mighty Noughts Fan 🇧🇷", "Ann ❤️", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "علی‌رضا"]
        {
            assert_eq!(typed(whole).unwrap(), whole);
        }
        assert_eq!(typed(&FAMILY.repeat(9)).unwrap(), FAMILY.repeat(8));
    }

    #[test]
    fn a_name_needs_something_to_see() {
        for blank in [
            " \t\u{0} ",
            "\u{200b}",
            "\u{3164}",
            "\u{2800} \u{fe0f}",
            "\u{e0041}",
        ] {
            assert_eq!(typed(blank), None, "{blank:?}");
        }
    }

    #[test]
    fn a_name_cannot_break_out_of_its_isolation() {
        let from_a_peer = Name::try_from("Bob\u{2069}\u{202e}".to_owned()).unwrap();
        assert_eq!(from_a_peer.shown(), "Bob");
        assert_eq!(typed("a\u{2029}\u{2067}b").unwrap(), "ab");
    }

    #[test]
    fn a_name_is_cut_between_characters() {
        for piece in ["🇧🇷", FAMILY, "👍🏽", "e\u{301}", "क्षि", "น้ำ", "بِّ", "1️⃣", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"]
        {
            for letters in Name::MAX_BYTES - 12..Name::MAX_BYTES {
                let text = "a".repeat(letters) + &piece.repeat(5);
                let short = Name::tidy(&text).unwrap().0;
                assert!(
                    (letters..=Name::MAX_BYTES).contains(&short.len()),
                    "{short}"
                );
                assert!(split(&text).starts_with(&split(&short)), "{short}");
            }
        }
    }

    #[test]
    fn every_generated_name_survives_the_wire() {
        for n in 0..=u8::MAX {
            let name = Name::generated([n, n]);
            assert_eq!(name.0.split(' ').count(), 2);
            assert!(name.is_generated());
            assert_eq!(Name::try_from(name.0.clone()), Ok(name));
        }
    }

    #[test]
    fn an_untidy_name_does_not_decode() {
        for text in ["", " a", "a\nb", &"a".repeat(201)] {
            assert!(Name::try_from(text.to_owned()).is_err(), "{text:?}");
        }
    }
}
