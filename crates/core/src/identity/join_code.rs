//! Eight digits that lead to a group. The last is a check digit.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The zero of each script that has decimal digits and a keyboard. The other nine follow it.
const ZEROS: &str = "0٠۰߀०০੦૦୦௦౦೦൦෦๐໐༠၀႐០᠐᥆᧐᪀᪐᭐᮰᱀᱐꘠꣐꤀꧐꧰꩐꯰０𐒠𑄶𞥐";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JoinCode(pub u32);

/// Why what was typed is no code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    NotEightDigits,
    /// The check digit does not fit.
    Mistyped,
}

impl JoinCode {
    pub fn generated(random: u32) -> JoinCode {
        let from = random % 10_000_000 * 10;
        let mut codes = (from..100_000_000).chain(0..from).map(JoinCode);
        codes.find(|it| it.is_sound()).unwrap_or(JoinCode(0))
    }

    /// Anything but letters may stand between the digits.
    ///
    /// # Errors
    /// If it is not the whole of a code.
    pub fn parse(text: &str) -> Result<JoinCode, CodeError> {
        let value = |c: char| {
            ZEROS
                .chars()
                .find_map(|zero| (c as u32).checked_sub(zero as u32).filter(|&it| it < 10))
        };
        let digits: Vec<u32> = text.chars().filter_map(value).take(9).collect();
        if digits.len() != 8 || text.contains(|c: char| c.is_ascii_alphabetic()) {
            return Err(CodeError::NotEightDigits);
        }
        let code = JoinCode(
            digits
                .into_iter()
                .fold(0, |number, digit| 10 * number + digit),
        );
        code.is_sound().then_some(code).ok_or(CodeError::Mistyped)
    }

    /// As for an ISBN, which catches any one wrong digit, and any two that have changed places.
    fn is_sound(self) -> bool {
        let weighted = (0..8).map(|place| (place + 1) * (self.0 / 10_u32.pow(place) % 10));
        weighted.sum::<u32>().is_multiple_of(11)
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:08}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_with_any_spacing_and_in_any_script() {
        let code = JoinCode::generated(1_234_567);
        let text = code.to_string();
        for zero in ZEROS.chars() {
            let digit = |c: char| char::from_u32(zero as u32 + c.to_digit(10).unwrap()).unwrap();
            let typed: String = text.chars().map(digit).collect();
            assert!(typed.chars().all(char::is_numeric), "{typed}");
            assert_eq!(JoinCode::parse(&typed), Ok(code));
        }
        for gap in [" ", "-", "\u{a0}", "\u{200f} ", ".", "\u{3000}"] {
            assert_eq!(
                JoinCode::parse(&format!(" {}{gap}{}\n", &text[..4], &text[4..])),
                Ok(code)
            );
        }
        for typed in ["", &text[1..], &format!("{text}0"), &format!("x{text}")] {
            assert_eq!(JoinCode::parse(typed), Err(CodeError::NotEightDigits));
        }
    }

    #[test]
    fn any_wrong_digit_or_swap_is_caught() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let right = JoinCode::generated(random.u32(..)).to_string().into_bytes();
            for (at, other) in (0..8).flat_map(|at| (0..10).map(move |it| (at, it))) {
                let (mut wrong, mut swapped) = (right.clone(), right.clone());
                wrong[at] = b'0' + other;
                swapped.swap(at, usize::from(other) % 8);
                for typed in [wrong, swapped].into_iter().filter(|it| *it != right) {
                    assert_eq!(
                        JoinCode::parse(str::from_utf8(&typed).unwrap()),
                        Err(CodeError::Mistyped)
                    );
                }
            }
        }
    }
}
