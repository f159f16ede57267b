//! What follows a room's name in a link.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use noughts_core::identity::split_parameter;
use noughts_core::session::LinkPayload;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    NO_PAD.with_decode_allow_trailing_bits(true),
);
/// Between full stops, as 200 characters. iMessage and Signal end a link at an unbroken run of about 300.
const RUN_BYTES: usize = 150;

const SHARED_GAME: &str = "review";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payload {
    Invitation,
    Move,
    Device,
}

impl Payload {
    /// `?game=…` or the like.
    pub fn spell(self, bytes: &[u8]) -> String {
        spell(self.parameter(), bytes)
    }

    /// Parts a link's `fragment` into its room and whatever else it carries. A payload that cannot
    /// be read is empty.
    pub fn split(fragment: &str) -> (String, Option<(Payload, Vec<u8>)>) {
        let all = [Payload::Invitation, Payload::Move, Payload::Device];
        let found = all.into_iter().find_map(|payload| {
            let (room, bytes) = find(payload.parameter(), fragment)?;
            Some((room, Some((payload, bytes))))
        });
        found.unwrap_or_else(|| (fragment.to_owned(), None))
    }

    pub fn holding(self, bytes: Vec<u8>) -> LinkPayload {
        match self {
            Payload::Invitation => LinkPayload::Invitation(bytes),
            Payload::Move => LinkPayload::Game(bytes),
            Payload::Device => LinkPayload::Device(bytes),
        }
    }

    fn parameter(self) -> &'static str {
        match self {
            Payload::Invitation => "invite",
            Payload::Move => "game",
            Payload::Device => "player",
        }
    }
}

/// The end of a shared game's link, from the `#` on. It has no room.
pub fn spell_shared_game(bytes: &[u8]) -> String {
    format!("#{}", spell(SHARED_GAME, bytes))
}

/// The game in a link's `fragment`, if that is all it has. One that cannot be read is empty.
pub fn shared_game(fragment: &str) -> Option<Vec<u8>> {
    let (before, bytes) = find(SHARED_GAME, fragment)?;
    (before.trim().is_empty() || before.starts_with('?')).then_some(bytes)
}

fn spell(parameter: &str, bytes: &[u8]) -> String {
    let runs: Vec<String> = bytes
        .chunks(RUN_BYTES)
        .map(|it| BASE64.encode(it))
        .collect();
    format!("?{parameter}={}", runs.join("."))
}

/// What comes before the parameter, and its bytes.
fn find(parameter: &str, fragment: &str) -> Option<(String, Vec<u8>)> {
    let (before, text) = split_parameter(fragment, parameter)?;
    Some((
        before,
        BASE64.decode(text.replace('.', "")).unwrap_or_default(),
    ))
}
