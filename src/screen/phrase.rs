//! Everything that people read or hear is a whole [`Phrase`] with gaps. Sentences are never joined
//! from parts, because another language would need the parts in another order.

use std::cell::Cell;

/// English text, by which other languages look theirs up. A test finds each one in the source, so
/// its argument is always a literal.
///
/// `{0}`, `{1}` and so on are gaps. A phrase that counts is `one|other`, and counts its first gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phrase(pub &'static str);

/// Gives the reader's form of an English phrase, for a count.
pub type Translator = fn(english: &str, count: u32) -> Option<String>;

thread_local! {
    static TRANSLATOR: Cell<Option<Translator>> = const { Cell::new(None) };
}

/// English needs none.
pub fn set_translator(translator: Option<Translator>) {
    TRANSLATOR.set(translator);
}

/// Something that goes in a gap.
pub trait Gap {
    fn write(&self, text: &mut String);

    fn count(&self) -> u32 {
        0
    }
}

impl Gap for u32 {
    fn write(&self, text: &mut String) {
        text.push_str(&self.to_string());
    }

    fn count(&self) -> u32 {
        *self
    }
}

impl Gap for &str {
    fn write(&self, text: &mut String) {
        text.push_str(self);
    }
}

impl Gap for Phrase {
    fn write(&self, text: &mut String) {
        text.push_str(&self.text());
    }
}

impl Phrase {
    pub fn text(self) -> String {
        fill(self, &[])
    }
}

impl From<Phrase> for String {
    fn from(phrase: Phrase) -> String {
        phrase.text()
    }
}

/// `phrase` in the reader's language, with `gaps` in its gaps.
pub fn fill(phrase: Phrase, gaps: &[&dyn Gap]) -> String {
    let form = translated(phrase.0, gaps.first().map_or(0, |gap| gap.count()));
    let mut text = String::new();
    let mut chars = form.chars();
    while let Some(c) = chars.next() {
        if c != '{' {
            text.push(c);
        } else if let (Some(digit), Some('}')) = (chars.next(), chars.next())
            && let Some(gap) = gaps.get((digit as usize).wrapping_sub('0' as usize))
        {
            gap.write(&mut text);
        }
    }
    text
}

/// Called directly only for a sentence from outside the page's own code, such as the server's.
pub fn translated(english: &str, count: u32) -> String {
    let translator = TRANSLATOR.get().filter(|_| !english.is_empty());
    let found = translator.and_then(|translate| translate(english, count));
    found.unwrap_or_else(|| match english.split_once('|') {
        Some((one, _)) if count == 1 => one.into(),
        Some((_, other)) => other.into(),
        None => english.into(),
    })
}
