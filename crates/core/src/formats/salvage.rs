//! What can still be had from a damaged value of storage 1 or 2.

use base64::prelude::{BASE64_STANDARD, Engine};
use noughts_games::rules::Mark;

use super::bytes::take;
use super::freeze::Freeze;
use super::item::Saved;
use super::migrate::record_2_to_3;
use super::storage2;
use crate::identity::Name;
use crate::results::Record;
use crate::table::{Offer, Settings};

/// Every game in it that the damage missed, with the byte before it. A record proves itself, so
/// it can be found with no knowledge of what is around it.
pub fn games(text: &str, room: &str) -> Vec<(u8, Record)> {
    let mut games = Vec::new();
    for bytes in readings(text) {
        let mut rest = &bytes[..];
        while let Some((&before, after)) = rest.split_first() {
            rest = after;
            let mut beyond = after;
            let record = take(&mut beyond).map(record_2_to_3).and_then(Record::thaw);
            if let Some(record) = record.filter(|it| it.board.ply() > 0 && it.is_genuine(room, &[]))
            {
                games.push((before, record));
                rest = beyond;
            }
        }
    }
    games
}

/// The player, if their key was spared, with the one of these `games` that they were playing.
pub fn player(text: &str, room: &str, games: &[Record]) -> Option<Saved> {
    let readings = readings(text);
    let mut rest = readings[0].get(1..)?;
    let mut saved = Saved::salvaged(room, *rest.first_chunk()?, Name::generated([0; 2]));
    let (id, head) = (saved.player.id, take::<storage2::Player>(&mut rest));
    let is_mentioned = readings
        .iter()
        .any(|it| it.windows(id.0.len()).any(|it| it == id.0));
    // A value that was cut short may be too short to mention them.
    if !is_mentioned && (head.is_none() || !games.is_empty()) {
        return None;
    }
    saved.player.name = head
        .and_then(|it| Name::tidy(&it.name))
        .unwrap_or_else(|| Name::of(id));
    let own = games.iter().filter(|it| it.terms.mark_of(id).is_some());
    saved.memory.own_game = own
        .max_by_key(|it| (it.terms.number, it.board.ply()))
        .map(|game| Offer {
            game: game.clone(),
            round: game.terms.number,
            names: Mark::BOTH.map(|mark| match game.terms.player(mark) {
                other if other != id => Name::of(other),
                _ => saved.player.name.clone(),
            }),
            settings: Settings::default(),
            pace: Default::default(),
            proposal: None,
        });
    Some(saved)
}

/// The bytes in each of the four alignments that lost or added characters could leave.
fn readings(text: &str) -> [Vec<u8>; 4] {
    let symbol = |c: char| {
        if c.is_ascii_alphanumeric() || "+/".contains(c) {
            c as u8
        } else {
            b'A'
        }
    };
    let symbols: Vec<u8> = text.chars().map(symbol).collect();
    std::array::from_fn(|skipped| {
        let mut aligned = symbols.get(skipped..).unwrap_or_default().to_vec();
        aligned.resize(aligned.len().next_multiple_of(4), b'A');
        BASE64_STANDARD.decode(aligned).unwrap_or_default()
    })
}
