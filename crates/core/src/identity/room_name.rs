//! The room that a link names.
//!
//! Links pass through chat apps, which change their case, encode them again and add to their
//! end, and people type them from hearing them. Every such version must lead to the same room.

use noughts_authority::PlayerId;

use super::generated;
use super::unicode::{is_apostrophe, is_invisible, is_punctuation, is_separator};

const HEX: &[u8; 16] = b"0123456789ABCDEF";

/// A room's name, in the one spelling that all of its links share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomName(String);

/// Why the part of a link after `#` cannot be a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    TooLong,
    OnlyPunctuation,
    /// It holds a control character, or ends in the middle of a percent-encoded one.
    Garbled,
    /// It begins like a generated name, and fails the check.
    Mistyped,
}

impl LinkError {
    /// For the person who opened the link.
    pub fn reason(self) -> &'static str {
        match self {
            LinkError::TooLong => "Its room name is too long: the limit is 64 characters.",
            LinkError::OnlyPunctuation => "Its room name is only punctuation. Add a letter.",
            LinkError::Garbled => "Its room name has unreadable characters. Was it cut short?",
            LinkError::Mistyped => {
                "It has been cut short or mistyped. Check it, or ask for it again."
            }
        }
    }
}

impl RoomName {
    /// Counted in Unicode scalar values.
    pub const MAX_CHARS: usize = 64;

    pub fn generated(random: [u8; 16]) -> RoomName {
        RoomName(generated::room(random))
    }

    /// The name of the group that `host` is about to host.
    pub fn of_group(host: PlayerId) -> RoomName {
        RoomName(generated::group(host))
    }

    pub fn is_group(name: &str) -> bool {
        generated::is_group(name)
    }

    /// Whether a room of this name can hold games from before names had 80 bits.
    pub fn may_be_old(name: &str) -> bool {
        !generated::is_long(name)
    }

    /// The room named by the part of a link after `#`, or `None` if that is blank.
    ///
    /// `fold` removes differences of case, width and composition. The browser lends its own, which
    /// keeps the Unicode tables out of the download.
    ///
    /// ```
    /// use noughts_core::identity::RoomName;
    ///
    /// let room = RoomName::parse("Friday Lunch!?utm_source=chat", str::to_lowercase);
    /// assert_eq!(room.unwrap().unwrap().as_str(), "friday-lunch");
    /// ```
    ///
    /// # Errors
    /// If there is a name, but one that cannot be used.
    pub fn parse(fragment: &str, fold: fn(&str) -> String) -> Result<Option<RoomName>, LinkError> {
        let text = percent_decoded(fragment)?;
        let mut name = respelled(&text, fold);
        // Respelling can uncover more to do, and a room's own link must lead back to it.
        for _ in 0..RoomName::MAX_CHARS {
            let again = respelled(&percent_decoded(&name)?, fold);
            if std::mem::replace(&mut name, again) == name {
                break;
            }
        }
        if without_parameters(&text).trim().is_empty() {
            Ok(None)
        } else if name.is_empty() {
            Err(LinkError::OnlyPunctuation)
        } else if name.chars().any(char::is_control) {
            Err(LinkError::Garbled)
        } else if name.chars().nth(RoomName::MAX_CHARS).is_some() {
            Err(LinkError::TooLong)
        } else {
            let name = generated::checked(name).ok_or(LinkError::Mistyped)?;
            Ok(Some(RoomName(name)))
        }
    }

    /// Whether it reads as a room that someone named, and also as a group's name with a slip in it.
    pub fn is_doubtful(name: &str) -> bool {
        generated::is_doubtful(name)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it could have come from [`RoomName::generated`], and so means nothing to a reader.
    pub fn is_generated(&self) -> bool {
        generated::is_generated(&self.0)
    }

    /// The end of the room's link, from the `#` on, in ASCII that chat apps keep whole.
    pub fn fragment(&self) -> String {
        let mut fragment = String::from("#");
        for byte in self.0.bytes() {
            if byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.') {
                fragment.push(byte.into());
            } else {
                push_encoded(&mut fragment, byte);
            }
        }
        fragment
    }
}

/// Parts `fragment` where it carries `?name=…`, and returns the room's part and that value. The
/// value is empty if the link was cut off within the name.
pub fn split_parameter(fragment: &str, name: &str) -> Option<(String, String)> {
    let text = percent_decoded(fragment).ok()?;
    let is_value = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
    text.match_indices(['?', '&']).find_map(|(at, _)| {
        let (room, rest) = text.split_at_checked(at)?;
        let rest = rest.get(1..)?;
        let (key, value) = rest.split_once('=').unwrap_or((rest, ""));
        let is_found = match key == rest {
            // Not after an ampersand, which may be part of a name such as "work&play".
            true => !key.is_empty() && name.starts_with(key) && text.as_bytes()[at] == b'?',
            false => key.eq_ignore_ascii_case(name),
        };
        is_found.then(|| (room.into(), value.chars().take_while(is_value).collect()))
    })
}

/// Undoes percent-encoding, however many times it was applied. A stray `%` stays.
fn percent_decoded(text: &str) -> Result<String, LinkError> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let mut bytes = Vec::new();
    for byte in text.bytes() {
        bytes.push(byte);
        while let [.., b'%', high, low] = bytes[..]
            && let (Some(high), Some(low)) = (digit(high), digit(low))
        {
            bytes.truncate(bytes.len() - 3);
            bytes.push((high * 16 + low) as u8);
        }
    }
    let mut decoded = String::new();
    let mut is_cut_short = false;
    for chunk in bytes.utf8_chunks() {
        decoded += chunk.valid();
        // As in `50%deal`, which only looks encoded.
        for &byte in chunk.invalid() {
            push_encoded(&mut decoded, byte);
        }
        is_cut_short = matches!(chunk.invalid(), [0xc2..=0xf4, ..]);
    }
    if is_cut_short {
        Err(LinkError::Garbled)
    } else {
        Ok(decoded)
    }
}

fn push_encoded(text: &mut String, byte: u8) {
    text.push('%');
    text.push(HEX[usize::from(byte >> 4)].into());
    text.push(HEX[usize::from(byte & 15)].into());
}

/// With one kind of apostrophe, one hyphen between words, and nothing around them.
fn respelled(text: &str, fold: fn(&str) -> String) -> String {
    let mut name = String::new();
    for c in without_parameters(text).chars() {
        match c {
            _ if is_invisible(c) => {}
            // The dot that lower-casing a Turkish İ leaves behind.
            '\u{307}' if name.ends_with('i') => {}
            _ if is_apostrophe(c) => name.push('\''),
            _ if is_separator(c) && name.ends_with('-') => {}
            _ if is_separator(c) => name.push('-'),
            _ => name.push(c),
        }
    }
    fold(name.trim_matches(is_punctuation))
}

/// Cuts off the likes of `?utm_source=chat`, but leaves `tom&jerry` whole.
fn without_parameters(text: &str) -> &str {
    let mut start = None;
    for (at, byte) in text.bytes().enumerate() {
        match (byte, start) {
            (b'?' | b'&' | b'#', _) => start = Some(at),
            (b'=', Some(start)) => return text.get(..start).unwrap_or(text),
            _ => {}
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(fragment: &str) -> Result<Option<RoomName>, LinkError> {
        RoomName::parse(fragment, str::to_lowercase)
    }

    fn name(fragment: &str) -> String {
        parse(fragment).unwrap().unwrap().0
    }

    #[test]
    fn what_chat_apps_do_to_a_link_does_not_change_the_room() {
        for fragment in [
            "Friday-LUNCH",
            "%20friday-lunch%20%0A",
            "friday%2Dlunch",
            "friday%252dlunch",
            "friday-lunch).",
            "friday-lunch/",
            "friday-lunch%E2%80%9D…",
            "friday-lunch。",
            "friday-lunch?utm_source=chat&utm_medium=link",
            "friday-lunch!&fbclid=Ab_1",
            "friday-lunch%3Fref%3Dx",
            "friday-lunch#:~:text=play",
        ] {
            assert_eq!(name(fragment), "friday-lunch", "{fragment}");
        }
    }

    #[test]
    fn people_may_name_a_room_in_any_script() {
        assert_eq!(name("%D0%9E%D0%B1%D0%B5%D0%B4"), "обед");
        for typed in [
            "午餐",
            "غداء",
            "🦊",
            "tom&jerry",
            "50%deal",
            "100%beef",
            "50%-off",
            "e=mc2",
        ] {
            assert_eq!(name(typed), typed);
        }
        assert_eq!(name("tom&jerry?ref=chat"), "tom&jerry");
    }

    #[test]
    fn spellings_that_sound_alike_are_one_room() {
        for (room, spellings) in [
            (
                "tom's-room",
                "Tom’s-room|tomʼs room|tom`s_room|“tom´s room”",
            ),
            (
                "friday-lunch",
                "friday lunch|friday+lunch|friday%C2%A0–%20lunch|(friday--lunch)",
            ),
            (
                "friday-lunch",
                "fri\u{ad}day\u{3000}lunch|\u{200e}¿friday—lunch?|#friday-lunch",
            ),
            ("love❤", "love❤️|LOVE❤\u{fe0e}!"),
            ("izmir", "İzmir"),
        ] {
            for spelling in spellings.split('|') {
                assert_eq!(name(spelling), room, "{spelling}");
            }
        }
    }

    #[test]
    fn what_a_link_carries_is_found_whatever_a_chat_app_does_to_it() {
        for (fragment, value) in [
            ("den?game=aB-_9", "aB-_9"),
            ("den%3Fgame%3DaB-_9", "aB-_9"),
            ("den?game=aB-_9).&utm_source=chat", "aB-_9"),
            ("den?ref=x&game=aB-_9", "aB-_9"),
            ("den?game=", ""),
            ("den?gam", ""),
        ] {
            let (room, found) = split_parameter(fragment, "game").unwrap();
            assert_eq!((name(&room), found.as_str()), ("den".into(), value));
        }
        for fragment in [
            "den",
            "den?",
            "den?games=1",
            "den?ga=1",
            "tom&jerry",
            "fun&game",
            "p%26g",
        ] {
            assert_eq!(split_parameter(fragment, "game"), None, "{fragment}");
        }
    }

    #[test]
    fn a_generated_name_is_known_however_it_is_typed() {
        let group = RoomName::of_group(PlayerId([9; 16])).0;
        assert_eq!(name(&(group.to_uppercase().replace('-', " ") + ".")), group);
        assert_eq!(name(&group.replace('-', "")), group);
        assert_eq!(parse(&group[..22]), Err(LinkError::Mistyped));
        assert_eq!(name("G9 ABCD efgh ijkm."), "g9-abcd-efgh-ijkm");
    }

    #[test]
    fn a_slip_in_an_older_groups_name_gives_the_group_or_a_message() {
        let group = "g9-wp8t-3syz-8rjg";
        for typed in ["g9wp8t3syz8rjg", "G9 WP8T3SYZ 8RJG", "g9-wp8-t3syz-8rjg"] {
            assert_eq!(name(typed), group);
        }
        for at in (0..group.len()).filter(|&at| &group[at..=at] != "-") {
            let (before, it, after) = (&group[..at], &group[at..=at], &group[at + 1..]);
            for slip in ["", &it.repeat(2), &format!("{it}h"), "1", "o"] {
                let typed = format!("{before}{slip}{after}");
                assert_eq!(parse(&typed), Err(LinkError::Mistyped), "{typed}");
            }
        }
        for room in ["g9-mathematics", "g9-math-room-2026", "g9-science-club"] {
            assert_eq!(name(room), room);
        }
    }

    #[test]
    fn a_slip_that_could_be_a_typed_name_opens_that_room_but_is_doubted() {
        let group = "g9-wpbt-csyz-hr72";
        let places = (0..group.len()).filter(|&at| &group[at..=at] != "-");
        for (at, dashes) in places.flat_map(|at| [(at, "-"), (at, "")]) {
            let (before, it, after) = (&group[..at], &group[at..=at], &group[at + 1..]);
            // Without its dashes, only the first two symbols say that it is a group.
            for slip in ["", &it.repeat(2), "l", "o"]
                .iter()
                .filter(|_| at > 2 || dashes == "-")
            {
                let typed = format!("{before}{slip}{after}").replace('-', dashes);
                let is_told = match parse(&typed) {
                    Ok(room) => RoomName::is_doubtful(room.unwrap().as_str()),
                    Err(error) => error == LinkError::Mistyped,
                };
                assert!(is_told, "{typed}");
            }
        }
        for clear in [group, "g9-maths", "big-math-quiz-game", "friday-lunch"] {
            assert!(!RoomName::is_doubtful(&name(clear)), "{clear}");
        }
    }

    #[test]
    fn a_blank_fragment_names_no_room() {
        for fragment in ["", "%20 ", "?utm_source=chat"] {
            assert_eq!(parse(fragment), Ok(None), "{fragment}");
        }
    }

    #[test]
    fn a_name_that_cannot_be_used_says_why() {
        assert_eq!(name(&"猫".repeat(64)).chars().count(), 64);
        assert_eq!(parse(&"猫".repeat(65)), Err(LinkError::TooLong));
        assert_eq!(parse(".."), Err(LinkError::OnlyPunctuation));
        assert_eq!(parse("caf%C3"), Err(LinkError::Garbled));
        assert_eq!(parse("a%00b"), Err(LinkError::Garbled));
    }

    #[test]
    fn any_room_is_reached_by_its_own_link() {
        let pieces: Vec<_> = "%|2|5|3D|?|&|=|#|.| |A|é|%C3|%A9|猫|/|+|’|\u{200b}|de"
            .split('|')
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut rooms = 0;
        for _ in 0..20_000 {
            let length = random.usize(..8);
            let typed: String = (0..length)
                .filter_map(|_| random.choice(&pieces))
                .copied()
                .collect();
            if let Ok(Some(room)) = parse(&typed) {
                assert_eq!(name(&room.fragment()[1..]), room.0, "{typed}");
                rooms += 1;
            }
        }
        assert!(rooms > 5_000);
    }
}
