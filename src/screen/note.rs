//! The lines under the headline: why things are as they are.

use super::model::Model;
use super::phrase::fill;
use super::solo::Solo;
use super::table::Table;
use super::who::Who;
use super::{news, results};
use crate::engine::Level;
use crate::game::Mark;
use crate::room::{Connection, News, Person, Stage, Standing};

pub fn of(model: &Model, table: &Table) -> String {
    let view = model.view();
    if let Some(solo) = model.solo() {
        return in_solo(model, solo, table);
    }
    if let Some(error) = model.bad_link {
        return error.reason().into();
    }
    match view.connection {
        _ if model.room.refusal.is_some() && view.stage == Stage::Waiting => {
            "The server turned this page away. Still trying…"
        }
        Connection::Live => return in_room(model),
        Connection::Joining => "Connecting to the room…",
        Connection::Reconnecting => "Lost touch with the room, reconnecting…",
        Connection::Offline => "You're offline, or the server is. Still reconnecting…",
        Connection::Full => "This room is full. You'll be let in when a place comes free.",
        Connection::Displaced => "You're now playing from a newer tab.",
        Connection::Left if view.last.is_some() => {
            "You gave up that game by leaving, so it counts as a loss. Come back whenever you like."
        }
        Connection::Left => "Come back whenever you like.",
    }
    .into()
}

fn in_solo(model: &Model, solo: &Solo, table: &Table) -> String {
    let view = model.view();
    if let Some(friend) = model.opponent() {
        let phrase = match view.can.play {
            true => "{0} is here, and it's your move!",
            false => "{0} is here to play!",
        };
        return fill(phrase, &[&Who::of(view, friend.id, &friend.name)]);
    }
    let is_over = solo.is_over();
    let phrase = match (solo.computer, table.winner()) {
        (None, _) if is_over => "Marks swap for the next game.",
        (None, _) => "Two on one screen. Tap a name to change it.",
        (Some(Level::Easy), winner) if winner == table.seat => "You beat Easy! Ready for Medium?",
        (Some(Level::Medium), winner) if winner == table.seat => {
            "You beat Medium! Can you draw with Unbeatable?"
        }
        (Some(Level::Hard), None) if is_over => "Nobody does better against Unbeatable.",
        (_, None) if is_over => "You held {1} to a draw.",
        _ if is_over => "{1} got that one. Have another go!",
        _ => "You are {0}, and the level is {1}.",
    };
    let level = match solo.computer {
        Some(Level::Easy) => "Easy",
        Some(Level::Medium) => "Medium",
        _ => "Unbeatable",
    };
    fill(phrase, &[&table.left.as_str(), &level])
}

fn in_room(model: &Model) -> String {
    let view = model.view();
    let mut sentences = news::sentences(view);
    let who = |person: &Person| Who::of(view, person.id, &person.name);
    let players = Mark::BOTH.map(|mark| view.player(mark).filter(|person| !person.is_you));
    let mut players = players.into_iter().flatten();
    if let (Stage::Over { .. }, Some(result)) = (view.stage, &view.last) {
        sentences.insert(0, results::outcome(view, result));
    } else if let Some(absent) = players.clone().find(|it| it.is_away || it.is_solo) {
        let phrase = match (absent.is_away, absent.is_awaited) {
            (true, true) => "Waiting for {0} to come back. No clock is running.",
            (true, false) => "{0} is reconnecting…",
            (false, _) => "{0} is playing the computer, and has been told that the game is on.",
        };
        sentences.push(fill(phrase, &[&who(absent)]));
    } else {
        let is_new_game = matches!(view.news[..], [] | [News::Rematch(_)]);
        let newcomer = players.find(|person| Some(person.id) == model.newcomer);
        sentences.extend(newcomer.map(|person| fill("{0} sat down to play.", &[&who(person)])));
        if is_new_game || sentences.is_empty() {
            sentences.push(standing(model, sentences.is_empty()));
        }
    }
    let mut note = String::new();
    for sentence in &sentences {
        note += if note.is_empty() { "" } else { " " };
        note += sentence;
    }
    note
}

fn standing(model: &Model, has_room_for_more: bool) -> String {
    let view = model.view();
    let you = view.people.iter().find(|person| person.is_you);
    match you.map(|you| you.standing) {
        Some(Standing::Playing(mark)) => playing(model, mark, has_room_for_more),
        Some(Standing::Queued { next: true, .. }) => "You're watching, and next to play.".into(),
        Some(Standing::Queued { place, .. }) => {
            fill("You're watching, number {0} in the queue.", &[&place])
        }
        Some(Standing::Watching) | None => "You're watching.".into(),
    }
}

fn playing(model: &Model, mark: Mark, has_room_for_more: bool) -> String {
    let view = model.view();
    let phrase = match view.stage {
        Stage::Waiting if model.is_stood_up() => {
            "If a friend sent you this link, they aren't on it now. Tell them you're here."
        }
        Stage::Waiting => "The game starts when they open your link.",
        _ if has_room_for_more
            && view.board.ply() == 0
            && view.clock.is_some_and(|clock| !clock.running) =>
        {
            "You are {0}. The first move starts the clock."
        }
        _ => "You are {0}.",
    };
    fill(phrase, &[&mark.as_str()])
}
