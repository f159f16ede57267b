//! Rooms as one page sees them.

use noughts::screen::{Intent, Model, Screen};
use noughts_core::identity::{Name, PlayerId};
use noughts_core::results::{GameId, GameResult, Reason};
use noughts_core::room::{Allowed, Connection, Person, Stage, Standing, View};
use noughts_core::session::Snapshot;
use noughts_core::table::{Named, Settings};
use noughts_games::rules::{Board, Cell, Kind, Mark};

pub const NAMES: [&str; 4] = ["Ann", "Bob", "Cat", "Dan"];

pub fn cell(index: u8) -> Cell {
    Cell(index)
}

pub fn name(text: &str) -> Name {
    Name::tidy(text).unwrap()
}

/// A sentence without the marks that isolate its names.
pub fn plain(text: &str) -> String {
    text.replace(['\u{2068}', '\u{2069}'], "")
}

/// What `you` sees of a game between Ann as X and Bob as O, with Cat and Dan queued.
pub fn room(you: &str, moves: &[u8]) -> View {
    room_for(Kind::Classic, you, moves)
}

/// The same, at any game.
pub fn room_for(kind: Kind, you: &str, moves: &[u8]) -> View {
    let play = |board: Board, &index| board.play(cell(index)).unwrap();
    let board = moves.iter().fold(Board::new(kind), play);
    let person = |(index, who): (u8, &str)| Person {
        id: PlayerId([index; 16]),
        name: name(who),
        standing: match index {
            0 => Standing::Playing(Mark::X),
            1 => Standing::Playing(Mark::O),
            _ => Standing::Queued {
                place: u32::from(index) - 1,
                next: index == 2,
            },
        },
        score: Default::default(),
        is_you: who == you,
        is_owner: index == 0,
        is_away: false,
        seat_held: None,
        is_awaited: false,
        is_moving: false,
        is_solo: false,
        has_moved: false,
        reaction: None,
    };
    let seat = NAMES.iter().zip(Mark::BOTH).find(|(who, _)| **who == you);
    let seat = seat.map(|(_, mark)| mark);
    View {
        connection: Connection::Live,
        seat,
        name: you.into(),
        stage: Stage::Turn(board.turn()),
        people: (0..).zip(NAMES).map(person).collect(),
        arrivals: (0..4).map(|index| PlayerId([index; 16])).collect(),
        can: Allowed {
            play: seat == Some(board.turn()),
            reset: seat.is_some(),
            ..Allowed::default()
        },
        settings: Settings {
            kind,
            ..Settings::default()
        },
        has_begun: !moves.is_empty(),
        board,
        ..View::default()
    }
}

pub fn named(who: &str) -> Named {
    let index = NAMES.iter().position(|name| *name == who).unwrap();
    Named {
        id: PlayerId([index as u8; 16]),
        name: name(who),
    }
}

/// A game between Ann as X and Bob as O.
pub fn result(winner: Option<Mark>, reason: Reason) -> GameResult {
    GameResult {
        game: GameId(7),
        x: name("Ann"),
        o: name("Bob"),
        winner,
        reason,
    }
}

/// What `you` sees once that game has ended, with these moves on the board.
pub fn ended(you: &str, moves: &[u8], winner: Option<Mark>, reason: Reason) -> View {
    View {
        stage: Stage::Over { winner, reason },
        last: Some(result(winner, reason)),
        can: Allowed {
            change_settings: true,
            play_again: NAMES[..2].contains(&you),
            ..Allowed::default()
        },
        ..room(you, moves)
    }
}

pub fn screen(view: View) -> Screen {
    Screen::of(&showing(view))
}

pub fn note(view: View) -> String {
    plain(&screen(view).headline.note)
}

pub fn snapshot(view: View) -> Snapshot {
    Snapshot {
        view,
        ..Snapshot::default()
    }
}

pub fn showing(view: View) -> Model {
    let mut model = Model::default();
    model.show(snapshot(view));
    model
}

/// Whether it is one of the buttons under the board.
pub fn has_action(screen: &Screen, intent: Intent) -> bool {
    screen.actions.iter().any(|it| it.intent == intent)
}
