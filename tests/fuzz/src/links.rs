//! What follows the `#` of a link.

use noughts_core::formats::{
    DeviceLink, pack_letter, pack_transcript, unpack_invitation, unpack_letter, unpack_transcript,
};
use noughts_core::identity::{PlayerId, RoomName, fnv, split_parameter};

use crate::{Target, from_hex, tagged};

pub const TARGET: Target = Target {
    name: "links",
    run,
    samples,
};

fn run(bytes: &[u8]) -> bool {
    match bytes {
        [0, text @ ..] => fragment(&String::from_utf8_lossy(text)),
        [version, body @ ..] => {
            payload(&[body, &fnv(body.iter().copied()).to_le_bytes(), &[*version]].concat())
        }
        [] => payload(&[]),
    }
}

fn fragment(text: &str) -> bool {
    let room = split_parameter(text, "game").map_or(text.to_owned(), |it| it.0);
    let parse = |text: &str| RoomName::parse(text, str::to_lowercase);
    let Ok(Some(room)) = parse(&room) else {
        return false;
    };
    assert_eq!(
        parse(&room.fragment()[1..]),
        Ok(Some(room)),
        "its own link leads elsewhere"
    );
    true
}

fn payload(bytes: &[u8]) -> bool {
    let letter = unpack_letter(bytes).inspect(|letter| {
        let again = unpack_letter(&pack_letter(letter)).unwrap();
        assert_eq!((&again.game, &again.before), (&letter.game, &letter.before));
        letter.game.is_genuine("room", &[]);
        if let Some(proposal) = letter.proposal {
            proposal.is_genuine(&letter.game, "room");
        }
    });
    let transcript = unpack_transcript(bytes).inspect(|it| {
        assert_eq!(unpack_transcript(&pack_transcript(it)).as_ref(), Some(it));
    });
    letter.is_some()
        || transcript.is_some()
        || DeviceLink::unpack(bytes).is_some()
        || unpack_invitation(bytes).is_some()
}

fn samples() -> Vec<Vec<u8>> {
    let group = RoomName::of_group(PlayerId([9; 16]));
    let texts = [
        "Friday%20Lunch!?utm=x",
        "午餐?game=aB-_9",
        "g9-abcd-efgh-ijkm",
        group.as_str(),
    ];
    let first = from_hex(include_str!("../../fixtures/link-v1.hex")).take(1);
    let payloads = first.chain(from_hex(include_str!("../../fixtures/link-v2.hex")));
    let bodies = payloads.map(|it| tagged(it[it.len() - 1], &it[..it.len() - 5]));
    // Two moves of Classic, after which O resigned to A.
    let transcript = tagged(2, [0, 2, 4, 0, 1, 0, 2, 1, 1, b'A', 0]);
    bodies
        .chain([transcript])
        .chain(texts.map(|it| tagged(0, it)))
        .collect()
}
