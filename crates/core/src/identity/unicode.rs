//! The few facts about characters that names need, as ranges. Whole tables would add tens of
//! kilobytes to the page.

/// Draws nothing: Unicode's default ignorable code points, and the blank Braille pattern.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '`' | '´' | 'ʹ' | 'ʻ' | 'ʼ' | '׳' | '‘' | '’' | '‛' | '′')
}

/// A space, a dash, or what stands in for one in a link.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '-' | '_' | '+' | '֊' | '־' | '‐'..='―' | '⁃' | '−' | '・'
        )
}

/// What the sentence around a link may leave on it, in the widely used scripts.
pub fn is_punctuation(c: char) -> bool {
    c.is_ascii_punctuation()
        || matches!(c,
            '¡' | '«' | '·' | '»' | '¿' | '։' | '،' | '؛' | '؟' | '۔' | '।' | '॥' | '።'
            | '\u{2000}'..='\u{206f}' // General Punctuation
            | '、' | '。' | '〈'..='】' | '〔'..='〟' | '！'..='／' | '：'..='？')
}

/// Whether text can be cut between `before` and `after` without splitting an emoji or a letter of
/// a widely used script.
pub fn may_part(before: &str, after: &str) -> bool {
    let (Some(last), Some(next)) = (before.chars().next_back(), after.chars().next()) else {
        return true;
    };
    let is_half_flag = |c: &char| ('🇦'..='🇿').contains(c);
    let halves = before.chars().rev().take_while(is_half_flag).count();
    // The Indic scripts share one layout, in blocks of 128.
    let indic = |c| {
        ('\u{900}'..='\u{d7f}')
            .contains(&c)
            .then_some(c as u32 % 128)
    };
    let is_joined = last == '\u{200d}'
        || (halves % 2 == 1 && is_half_flag(&next))
        || indic(last) == Some(0x4d)
        || matches!(indic(next), Some(0..=3 | 0x3a..=0x57 | 0x62 | 0x63))
        || matches!(next,
            '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' | '\u{670}'
            | '\u{e31}' | '\u{e33}'..='\u{e3a}' | '\u{e47}'..='\u{e4e}' | '\u{1160}'..='\u{11ff}'
            | '\u{200c}' | '\u{200d}' | '\u{20d0}'..='\u{20ff}' | '\u{3099}' | '\u{309a}'
            | '\u{fe00}'..='\u{fe0f}' | '🏻'..='🏿' | '\u{e0000}'..);
    !is_joined
}

/// The characters of `text` as far as [`may_part`] can tell, for a browser that cannot.
pub fn rough_characters(text: &str) -> Vec<String> {
    let mut characters = Vec::new();
    let mut character = String::new();
    for (at, c) in text.char_indices() {
        character.push(c);
        if may_part(
            &character,
            text.get(at + c.len_utf8()..).unwrap_or_default(),
        ) {
            characters.push(std::mem::take(&mut character));
        }
    }
    characters
}
