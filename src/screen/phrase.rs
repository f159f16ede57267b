//! Fills the gaps in a whole phrase. Sentences are never joined from parts, because another
//! language would need the parts in another order.

/// Something that goes in a gap.
pub trait Gap {
    fn write(&self, text: &mut String);
}

impl Gap for u32 {
    fn write(&self, text: &mut String) {
        text.push_str(&self.to_string());
    }
}

impl Gap for &str {
    fn write(&self, text: &mut String) {
        text.push_str(self);
    }
}

/// `phrase`, with `{0}`, `{1}` and so on replaced by `gaps`.
pub fn fill(phrase: &str, gaps: &[&dyn Gap]) -> String {
    let mut text = String::new();
    let mut chars = phrase.chars();
    while let Some(c) = chars.next() {
        if c != '{' {
            text.push(c);
        } else if let (Some(digit), Some('}')) = (chars.next(), chars.next()) {
            gaps[digit as usize - '0' as usize].write(&mut text);
        }
    }
    text
}
