//! The names that pages make up for rooms and groups, such as `q7xab-cdefg-hijkm-npqrs`.
//!
//! A room's name is its key, so these have 80 bits: three symbols that say what kind it is, sixteen
//! of five bits each, and a check symbol.

use noughts_authority::PlayerId;

/// Without `l`, `o`, `0` and `1`, which are easily misread.
const SYMBOLS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
// No word begins like these.
const ROOM: &str = "q7x";
const GROUP: &str = "q7z";
/// Groups with 60 bits and no check symbol are no longer made, but last as long as their links.
const SHORT_GROUP: &str = "g9";

pub fn room(random: [u8; 16]) -> String {
    spell(ROOM, random)
}

/// Made of the host's key, so every page can tell who the host is, and nobody else can become them.
pub fn group(host: PlayerId) -> String {
    spell(GROUP, host.0)
}

pub fn is_hosted_by(name: &str, host: PlayerId) -> bool {
    name == group(host) || name == short_group(&host.0.map(symbol)[..12])
}

pub fn is_group(name: &str) -> bool {
    let rest = name.strip_prefix(SHORT_GROUP).unwrap_or_default();
    let symbols: Vec<u8> = rest.bytes().filter(|it| SYMBOLS.contains(it)).collect();
    (name.starts_with(GROUP) && is_long(name))
        || (symbols.len() == 12 && name == short_group(&symbols))
}

/// Whether it was probably made up, now or when names were shorter.
pub fn is_generated(name: &str) -> bool {
    is_long(name) || is_group(name) || is_short_room(name)
}

/// A typed name as it is, a generated one with its dashes in place, or `None` for one that has
/// been cut or mistyped.
pub fn checked(name: String) -> Option<String> {
    // With no check symbol to go by, it must have a digit before a letter, as 19 in 20 do and
    // `g9-mathematics` does not.
    let is_mixed = |it: &[u8]| it[0].is_ascii_digit() && it[1].is_ascii_alphabetic();
    if like_short_group(&name).is_some_and(|symbols| symbols.windows(2).any(is_mixed)) {
        let symbols = name.strip_prefix(SHORT_GROUP)?.replace('-', "");
        return Some(short_group(symbols.as_bytes())).filter(|it| is_group(it));
    } else if !is_long(&name) {
        return Some(name);
    }
    let symbols = name.replace('-', "").into_bytes();
    let (last, rest) = symbols.split_last()?;
    (symbols.len() == 20 && check_symbol(rest)? == *last).then(|| dashed(&symbols, 5))
}

/// Whether it is one of today's, or a slip for one.
pub fn is_long(name: &str) -> bool {
    let symbols = name.replace('-', "");
    [ROOM, GROUP].iter().any(|kind| symbols.starts_with(kind))
        && symbols.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !is_short_room(name)
}

/// Whether a name that passed as typed could just as well be a slip for a short group's.
pub fn is_doubtful(name: &str) -> bool {
    like_short_group(name).is_some() && !is_group(name)
}

/// The symbols of a name that is within one slip of a short group's in shape.
fn like_short_group(name: &str) -> Option<Vec<u8>> {
    let is_near = |start: &str| match start.len() {
        3 => start.contains('g') && start.contains('9'),
        length => length < 3 && start.contains(['g', '9']),
    };
    let rest = match name.split_once('-') {
        Some((start, rest)) if is_near(start) && rest.split('-').map(str::len).eq([4; 3]) => rest,
        _ => name.strip_prefix(SHORT_GROUP)?,
    };
    let symbols = rest.replace('-', "").into_bytes();
    ((11..=13).contains(&symbols.len()) && symbols.iter().all(u8::is_ascii_alphanumeric))
        .then_some(symbols)
}

/// These are random throughout, so one may begin like a long name.
fn is_short_room(name: &str) -> bool {
    name.len() == 11 && name.bytes().all(|byte| SYMBOLS.contains(&byte))
}

fn spell(kind: &str, bytes: [u8; 16]) -> String {
    let mut symbols = [kind.as_bytes(), &bytes.map(symbol)].concat();
    symbols.extend(check_symbol(&symbols));
    dashed(&symbols, 5)
}

fn short_group(symbols: &[u8]) -> String {
    format!("{SHORT_GROUP}-{}", dashed(symbols, 4))
}

fn symbol(byte: u8) -> u8 {
    SYMBOLS[usize::from(byte) % SYMBOLS.len()]
}

/// A five-bit CRC, which catches any one wrong symbol, and any two that have changed places.
fn check_symbol(symbols: &[u8]) -> Option<u8> {
    let sum = symbols.iter().try_fold(0, |sum, symbol| {
        let doubled = (sum ^ SYMBOLS.iter().position(|it| it == symbol)?) << 1;
        Some(if doubled < 32 {
            doubled
        } else {
            doubled ^ 0b10_0101
        })
    })?;
    Some(SYMBOLS[sum])
}

fn dashed(symbols: &[u8], every: usize) -> String {
    let parts: Vec<_> = symbols.chunks(every).map(String::from_utf8_lossy).collect();
    parts.join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOST: PlayerId = PlayerId([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

    #[test]
    fn each_of_80_bits_changes_the_name() {
        let mut names = std::collections::BTreeSet::new();
        for (at, value) in (0..16).flat_map(|at| (1..32).map(move |value| (at, value))) {
            names.insert(room(std::array::from_fn(
                |n| if n == at { value } else { 0 },
            )));
        }
        assert_eq!(names.len(), 16 * 31);
    }

    #[test]
    fn a_name_is_the_same_without_its_dashes_and_any_slip_is_noticed() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let name = room(std::array::from_fn(|_| random.u8(..)));
            let symbols = name.replace('-', "").into_bytes();
            assert_eq!(checked(dashed(&symbols, 20)).as_ref(), Some(&name));
            for at in 3..symbols.len() {
                let mut slips = vec![symbols[..at].to_vec()];
                let mut slip = |edit: &dyn Fn(&mut Vec<u8>)| {
                    slips.push(symbols.clone());
                    slips.last_mut().map(edit);
                };
                slip(&|it| _ = it.remove(at));
                slip(&|it| it.insert(at, it[at]));
                slip(&|it| it.swap(at, (at + 1).min(19)));
                for wrong in SYMBOLS.iter().chain(b"lo01") {
                    slip(&|it| it[at] = *wrong);
                }
                for slip in slips.iter().filter(|&it| *it != symbols) {
                    assert_eq!(checked(dashed(slip, 5)), None, "{name}");
                }
            }
        }
    }

    #[test]
    fn a_short_name_that_begins_like_a_long_one_is_still_a_room() {
        for name in ["q7xabcdefgh", "q7zabcdefgh"] {
            assert_eq!(checked(name.into()).as_deref(), Some(name));
            assert!(is_generated(name) && !is_group(name));
        }
    }

    #[test]
    fn a_group_of_either_length_is_known_by_its_name_and_so_is_its_host() {
        assert!(group(HOST).starts_with("q7zab-cdefg-hijkm-npqr"));
        for name in [&group(HOST), "g9-abcd-efgh-ijkm"] {
            assert!(is_group(name) && is_hosted_by(name, HOST));
            assert!(!is_hosted_by(name, PlayerId([1; 16])));
        }
        let others = "g9 g9-abcd-efgh-ijk g9-abcd-efgh-ijkl g9abcdefghijkm go-play-some-game";
        for other in others.split(' ').chain([room(HOST.0).as_str()]) {
            assert!(!is_group(other), "{other}");
        }
    }
}
