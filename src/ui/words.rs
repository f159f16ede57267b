//! Every sentence that depends on the model.

use noughts::game::{Cell, Mark};
use noughts::identity::Name;
use noughts::identity::Reach;
use noughts::protocol::{GameResult, Reason, Score};
use noughts::room::{Action, Connection, Person, Stage, Standing, View};

use super::model::Model;
use noughts::endpoint::Route;

/// Screen readers hear about the clock once in a turn, with this many seconds left.
pub const HURRY_SECONDS: u32 = 5;

/// The headline. Tests and benchmarks read it, so it holds no names: one could imitate a result.
pub fn status(model: &Model) -> String {
    let seat = model.seat();
    match model.stage() {
        Stage::Waiting => waiting(model).into(),
        Stage::Turn(mark) if seat == Some(mark) => [mark.as_str(), "'s turn: your move"].concat(),
        Stage::Turn(mark) => [mark.as_str(), "'s turn"].concat(),
        Stage::Over { winner, .. } => {
            let result = match winner {
                Some(Mark::X) => "X wins!",
                Some(Mark::O) => "O wins!",
                None => "Draw.",
            };
            let remark = match winner {
                _ if model.solo.is_none() && !model.is_paired() => " Waiting for a player",
                Some(_) if winner == seat => " Well played",
                _ => "",
            };
            [result, remark].concat()
        }
    }
}

fn waiting(model: &Model) -> &'static str {
    match model.view().connection {
        _ if model.bad_link.is_some() => "This link won't work",
        Connection::Left => "You left the room",
        Connection::Displaced => "Moved to another tab",
        Connection::Full => "Waiting for a place",
        Connection::Joining if !model.invitation.is_new => "Waiting to join",
        Connection::Offline => "Waiting to connect",
        _ if model.view().seat.is_none() && !model.view().people.is_empty() => {
            "Waiting for players"
        }
        _ => "Waiting for a friend",
    }
}

/// The line under the headline: the one thing most worth knowing besides it.
pub fn note(model: &Model) -> String {
    let view = model.view();
    if model.solo.is_some() {
        return match model.opponent() {
            Some(friend) if view.can.play => about(&friend.name, " is here, and it's your move!"),
            Some(friend) => about(&friend.name, " is here to play!"),
            None if model.is_outside() => String::new(),
            None => "You'll be told when a friend is ready to play.".into(),
        };
    }
    if let Some(error) = model.bad_link {
        return error.reason().into();
    }
    match view.connection {
        _ if model.room.refusal.is_some() && view.stage == Stage::Waiting => {
            "The server turned this page away. Still trying…"
        }
        Connection::Live => return room_note(view),
        Connection::Joining => "Connecting to the room…",
        Connection::Reconnecting => "Lost touch with the room, reconnecting…",
        Connection::Offline => "You're offline, or the server is. Still reconnecting…",
        Connection::Full => "This room is full. You'll be let in when a place comes free.",
        Connection::Displaced => "You're now playing from a newer tab.",
        Connection::Left => "Come back whenever you like.",
    }
    .into()
}

fn room_note(view: &View) -> String {
    let is_missed =
        |person: &&Person| person.is_away && matches!(person.standing, Standing::Playing(_));
    if let Some(away) = view.people.iter().find(is_missed) {
        return about(&away.name, " is reconnecting…");
    }
    if let (Stage::Over { .. }, Some(result)) = (view.stage, &view.last) {
        return outcome(result);
    }
    if let Some(name) = &view.reset_by {
        return about(name, " reset the board.");
    }
    let you = view.people.iter().find(|person| person.is_you);
    match you.map(|you| you.standing) {
        Some(Standing::Playing(mark)) if view.stage == Stage::Waiting => [
            "You are ",
            mark.as_str(),
            ". The game starts when they open your link.",
        ]
        .concat(),
        Some(Standing::Playing(mark))
            if view.board.ply() == 0 && view.clock.is_some_and(|clock| !clock.running) =>
        {
            [
                "You are ",
                mark.as_str(),
                ". The first move starts the clock.",
            ]
            .concat()
        }
        Some(Standing::Playing(mark)) => ["You are ", mark.as_str(), "."].concat(),
        Some(Standing::Queued { next: true, .. }) => "You're watching, and next to play.".into(),
        Some(Standing::Queued { place, .. }) => {
            format!("You're watching, number {place} in the queue.")
        }
        Some(Standing::Watching) | None => "You're watching.".into(),
    }
}

/// A sentence that opens with a name, isolated so that right-to-left text cannot reorder it.
fn about(name: &Name, rest: &str) -> String {
    ["\u{2068}", name.as_str(), "\u{2069}", rest].concat()
}

fn outcome(result: &GameResult) -> String {
    let (winner, loser) = match result.winner {
        None => return about(&result.x, " drew with ") + &about(&result.o, "."),
        Some(Mark::X) => (&result.x, &result.o),
        Some(Mark::O) => (&result.o, &result.x),
    };
    match result.reason {
        Reason::Line => about(winner, " completed a line."),
        Reason::Time => about(loser, " ran out of time."),
        Reason::Resigned => about(loser, " resigned."),
        Reason::Left => about(loser, " left the game."),
    }
}

pub fn last_result(model: &Model) -> String {
    let Some(result) = &model.view().last else {
        return String::new();
    };
    let (winner, loser) = match result.winner {
        None => return ["Last game: ", &outcome(result)].concat(),
        Some(Mark::X) => (&result.x, &result.o),
        Some(Mark::O) => (&result.o, &result.x),
    };
    let how = match result.reason {
        Reason::Line => " with a line.",
        Reason::Time => " on time.",
        Reason::Resigned => ", who resigned.",
        Reason::Left => ", who left.",
    };
    ["Last game: ", &about(winner, " beat "), &about(loser, how)].concat()
}

pub fn seat_name(model: &Model, mark: Mark) -> String {
    let name = match &model.solo {
        Some(solo) => match (solo.computer, mark == solo.first_player) {
            (Some(_), true) => "You",
            (Some(_), false) => "Computer",
            (None, true) => "Player 1",
            (None, false) => "Player 2",
        },
        None => model
            .player(mark)
            .map_or("Free seat", |player| player.name.as_str()),
    };
    name.into()
}

pub fn seat_detail(model: &Model, mark: Mark) -> String {
    let (you, wins) = match (&model.solo, model.player(mark)) {
        (Some(solo), _) => (false, solo.wins(mark)),
        (
            _,
            Some(Person {
                seat_held: Some(seconds @ 1..),
                ..
            }),
        ) => return format!("held {seconds} s"),
        (_, Some(Person { is_away: true, .. })) => return "away".into(),
        (_, Some(player)) => (player.is_you, player.score.wins),
        (_, None) => return "nobody yet".into(),
    };
    let you = if you { "you · " } else { "" };
    format!("{you}{wins} {}", if wins == 1 { "win" } else { "wins" })
}

pub fn cell_name(model: &Model, cell: Cell) -> String {
    let mark = model.board().mark(cell).map_or("empty", Mark::as_str);
    format!(
        "Row {}, column {}: {mark}",
        cell.row() + 1,
        cell.column() + 1
    )
}

/// For screen readers, which get turns and results from the headline.
pub fn announcement(model: &Model) -> String {
    let board = model.board();
    match (model.clock(), board.moves().last()) {
        (Some(clock), _) if model.can_play() && clock.running && clock.seconds <= HURRY_SECONDS => {
            "Time is nearly up.".into()
        }
        (_, Some(&cell)) => cell_name(model, cell),
        _ => String::new(),
    }
}

pub fn seconds_left(model: &Model) -> String {
    model
        .clock()
        .map(|clock| clock.seconds.to_string())
        .unwrap_or_default()
}

pub fn next_game(model: &Model) -> String {
    let seconds = model.shown_room().and_then(|view| view.next_game_in);
    seconds
        .map(|seconds| format!("Next game in {seconds} s"))
        .unwrap_or_default()
}

pub fn question(model: &Model) -> String {
    match model.question {
        Some(Action::Resign(_)) if model.board().ply() == 0 => {
            "Give up your seat and go to the back of the queue?"
        }
        Some(Action::Resign(_)) => "Resign? It counts as a loss.",
        _ => "Clear the board for everyone? This game won't be scored.",
    }
    .into()
}

pub fn other_tab(model: &Model) -> String {
    let name = model.room.other_tab.as_deref().and_then(Name::tidy);
    let rest = " is open in another tab, so here you're a second player.";
    name.map(|name| about(&name, rest)).unwrap_or_default()
}

pub fn reach(model: &Model) -> String {
    match model.invitation.reach {
        Reach::Anyone => "Send the link, or let them scan the code. No sign-up, no app.",
        Reach::SameNetwork => {
            "Send the link, or let them scan the code. It works on the same network only."
        }
        Reach::ThisDevice => "This link works on this device only. Try it in a second tab.",
    }
    .into()
}

pub fn copy_result(model: &Model) -> String {
    match model.copied {
        Some(true) => "Copied!",
        Some(false) => "Couldn't copy. Select the link and copy it by hand.",
        None => "",
    }
    .into()
}

pub fn standing(person: &Person) -> String {
    let place = match person.standing {
        Standing::Playing(mark) => ["playing ", mark.as_str()].concat(),
        Standing::Queued { next: true, .. } => "next up".into(),
        Standing::Queued { place, .. } => format!("number {place} in the queue"),
        Standing::Watching => "watching".into(),
    };
    let you = if person.is_you { "you · " } else { "" };
    let owner = if person.is_owner { " · owner" } else { "" };
    let away = if person.is_away { " · away" } else { "" };
    [you, &place, owner, away].concat()
}

pub fn score(
    Score {
        wins,
        draws,
        losses,
    }: Score,
) -> String {
    format!("{wins} won, {draws} drawn, {losses} lost")
}

pub fn route(model: &Model) -> String {
    match model.room.route {
        Route::Direct => "Connected directly",
        Route::Relay => "Connected through the server",
        Route::Alone => "Online, with nobody else connected",
        Route::Offline => "Not connected",
    }
    .into()
}
