//! What is on the screen and what is in a sheet, and that every tap is answered.

use std::collections::BTreeSet;

use noughts::screen::{Effect, Intent, Invitation, Model, Note, Phase, Picture, Screen, Sheet};
use noughts_core::identity::{PlayerId, RoomName};
use noughts_core::results::Reason;
use noughts_core::room::{Connection, Person, Stage, View};
use noughts_core::session::Command;
use noughts_games::engine::Level;
use noughts_games::rules::{Board, Kind, Outcome};

use crate::scene::{cell, ended, note, plain, room, room_for, screen, showing, snapshot};

/// Ann, alone.
fn alone() -> View {
    let mut view = room("Ann", &[]);
    view.people.truncate(1);
    (view.stage, view.can.play) = (Stage::Waiting, false);
    view
}

fn entered(invitation: Invitation, view: View) -> Model {
    let mut model = Model::default();
    let link = "link".into();
    model.enter(
        &RoomName::generated([0; 16]),
        Invitation { link, ..invitation },
        None,
    );
    model.show(snapshot(view));
    model
}

#[test]
fn what_could_cost_a_game_asks_first_and_only_then() {
    let is_done = |effects: Vec<Effect>| {
        matches!(
            effects[..],
            [Effect::Send(Command::Leave) | Effect::NewRoom | Effect::Host]
        )
    };
    for intent in [Intent::Leave, Intent::NewRoom, Intent::HostGroup] {
        let mut model = showing(room("Bob", &[4]));
        assert!(model.apply(intent.clone()).is_empty());
        assert!(Screen::of(&model).dialog.confirm.contains("Confirm"));
        assert!(model.apply(Intent::Cancel).is_empty());
        model.apply(intent.clone());
        assert!(is_done(model.apply(Intent::Confirm)));
        for view in [
            room("Bob", &[]),
            room("Cat", &[4]),
            ended("Bob", &[4], None, Reason::Line),
        ] {
            assert!(is_done(showing(view).apply(intent.clone())));
        }
    }
}

#[test]
fn the_computer_can_be_had_after_a_game_at_once_and_during_one_by_leaving_it() {
    let easy = Intent::Solo(Some(Level::Easy));
    let mut model = showing(ended("Ann", &[4], None, Reason::Line));
    model.apply(easy.clone());
    assert_eq!(
        Screen::of(&model).headline.note,
        "You are X, and the level is Easy."
    );

    let mut model = showing(room("Ann", &[4]));
    assert!(model.apply(easy).is_empty());
    let effects = model.apply(Intent::Confirm);
    assert!(matches!(effects[0], Effect::Send(Command::Leave)));
    assert_eq!(Screen::of(&model).phase, Phase::Solo);
    model.show(snapshot(View {
        connection: Connection::Left,
        ..View::default()
    }));
    assert!(matches!(
        model.apply(Intent::EndSolo)[..],
        [Effect::NewRoom]
    ));
}

#[test]
fn a_solo_game_is_not_reset_without_asking() {
    let mut model = Model::default();
    for intent in [Intent::Solo(None), Intent::Play(cell(4)), Intent::Reset] {
        model.apply(intent);
    }
    assert!(Screen::of(&model).grid.squares[4].mark.is_some());
    model.apply(Intent::Confirm);
    assert!(Screen::of(&model).grid.squares[4].mark.is_none());
}

#[test]
fn a_refused_tap_is_answered_in_words_and_on_its_cell_for_a_moment() {
    let fair = noughts_core::table::Settings {
        kind: Kind::Vanishing,
        fair_openings: true,
        ..Default::default()
    };
    for (view, index, answer) in [
        (room("Bob", &[4]), 4, "That square is taken."),
        (room("Ann", &[4]), 0, "It isn't your turn."),
        (room("Cat", &[4]), 0, "You're watching this game."),
        (
            room_for(Kind::Ultimate, "Bob", &[40]),
            0,
            "Play in the highlighted board.",
        ),
        (
            ended("Bob", &[4], None, Reason::Line),
            0,
            "The game is over.",
        ),
        (
            View {
                seat: None,
                ..alone()
            },
            0,
            "The game starts once you have someone to play.",
        ),
        (
            View {
                settings: fair,
                ..alone()
            },
            0,
            "Fair openings is on, so the first moves are dealt.",
        ),
    ] {
        let mut model = showing(view);
        let before = Screen::of(&model);
        assert!(model.apply(Intent::Play(cell(index))).is_empty());
        let Screen { toast, grid, .. } = Screen::of(&model);
        assert_eq!(
            (&*toast, grid.squares[usize::from(index)].note),
            (answer, Note::Refused)
        );
        model.apply(Intent::Fade);
        assert_eq!(Screen::of(&model), before);
    }
}

#[test]
fn a_sheet_closes_when_the_game_starts_unless_it_is_being_read_or_typed_in() {
    for (sheet, stays) in [
        (Sheet::Invitation, false),
        (Sheet::Menu, false),
        (Sheet::Name, true),
        (Sheet::HowToPlay, true),
    ] {
        let mut model = showing(alone());
        model.apply(Intent::Open(sheet));
        assert_eq!(Screen::of(&model).missed, "");
        model.show(snapshot(room("Bob", &[])));
        let screen = Screen::of(&model);
        let missed = if stays { "Ann's turn" } else { "" };
        assert_eq!(
            (screen.sheet.is_some(), &*plain(&screen.missed)),
            (stays, missed)
        );
    }
}

#[test]
fn an_open_sheet_says_when_the_turn_comes_the_game_ends_or_the_seat_is_lost() {
    let mut model = showing(room("Bob", &[]));
    model.apply(Intent::Open(Sheet::Menu));
    assert_eq!(Screen::of(&model).missed, "");
    for (view, missed) in [
        (room("Bob", &[4]), "Your turn"),
        (ended("Bob", &[4], None, Reason::Line), "It's a draw"),
        (room("Cat", &[]), "You're watching, and next to play."),
    ] {
        model.show(snapshot(view));
        assert_eq!(Screen::of(&model).missed, missed);
    }
}

#[test]
fn a_friend_who_arrives_during_a_solo_game_is_the_one_loud_thing() {
    let mut model = showing(alone());
    model.apply(Intent::Solo(Some(Level::Easy)));
    model.apply(Intent::Open(Sheet::HowToPlay));
    model.show(snapshot(room("Ann", &[])));
    let screen = Screen::of(&model);
    assert_eq!(
        plain(&screen.missed),
        "Bob is here, and it's your move in their game!"
    );
    let loud: Vec<_> = screen
        .actions
        .iter()
        .filter(|it| it.is_loud)
        .map(|it| &it.intent)
        .collect();
    assert_eq!(loud, [&Intent::JoinFriend]);
}

#[test]
fn the_first_page_asks_whom_to_play_and_then_says_what_to_do() {
    let own = Invitation {
        is_own: true,
        ..Invitation::default()
    };
    let mut model = entered(own, alone());
    assert_eq!(Screen::of(&model).headline.title, "Who will you play?");
    model.apply(Intent::Invite);
    let headline = Screen::of(&model).headline;
    assert_eq!(headline.title, "Waiting for a friend");
    assert!(headline.note.starts_with("Keep this page open."));
}

#[test]
fn an_empty_typed_room_says_that_spelling_counts_unless_others_have_been_in_it() {
    let typed = || Invitation {
        title: "pizzanight".into(),
        ..Invitation::default()
    };
    let warns = |model: Model| {
        Screen::of(&model)
            .headline
            .note
            .contains("spaces and accents")
    };
    let mut known = alone();
    known.people.push(Person {
        is_away: true,
        ..room("Ann", &[]).people.remove(2)
    });
    assert!(warns(entered(typed(), alone())));
    assert!(!warns(entered(typed(), known)) && !warns(entered(Invitation::default(), alone())));
}

/// Plays at random until a game of `kind` is drawn.
fn drawn(kind: Kind) -> Board {
    let mut rng = fastrand::Rng::with_seed(1);
    loop {
        let mut board = Board::new(kind);
        while board.outcome().is_none() {
            let next: Vec<_> = board
                .legal_moves()
                .map(|it| board.play(it).unwrap())
                .collect();
            let goes_on = |it: &&Board| !matches!(it.outcome(), Some(Outcome::Won { .. }));
            let safe: Vec<_> = next.iter().filter(goes_on).collect();
            board = rng.choice(safe).unwrap_or(&next[0]).clone();
        }
        if board.outcome() == Some(Outcome::Draw) {
            return board;
        }
    }
}

#[test]
fn every_draw_is_explained_in_a_room_and_on_one_screen() {
    for (kind, why) in [
        (Kind::Classic, "The board is full"),
        (Kind::Ultimate, "Every small board is closed"),
        (Kind::Vanishing, "That was the 60th mark"),
    ] {
        let (board, mut model) = (drawn(kind), Model::default());
        model.apply(Intent::Choose(kind));
        model.apply(Intent::Solo(None));
        board
            .moves()
            .iter()
            .for_each(|&it| drop(model.apply(Intent::Play(it))));
        assert!(Screen::of(&model).headline.note.starts_with(why));
        assert!(
            note(View {
                board,
                ..ended("Ann", &[], None, Reason::Line)
            })
            .starts_with(why)
        );
    }
}

#[test]
fn people_in_a_room_differ_in_shape_and_a_newcomer_changes_nobodys() {
    // Left to their keys, these would all look alike.
    let id = |n: u8| PlayerId(std::array::from_fn(|at| if at == 15 { n } else { 0 }));
    let pictures = |count: u8| -> Vec<_> {
        let mut view = room("Ann", &[]);
        let person = view.people[3].clone();
        view.arrivals = (0..count).map(id).collect();
        view.people = (0..count)
            .map(|n| Person {
                id: id(n),
                ..person.clone()
            })
            .collect();
        let features = |picture| match picture {
            Picture::Person(features) => features,
            _ => panic!("not a person"),
        };
        screen(view)
            .people
            .rows
            .iter()
            .map(|it| features(it.who.picture))
            .collect()
    };
    let (few, all) = (pictures(8), pictures(32));
    assert_eq!(few, all[..8]);
    assert_eq!(BTreeSet::from_iter(few.iter().map(|it| it.colour)).len(), 8);
    assert_eq!(BTreeSet::from_iter(few.iter().map(|it| it.ears)).len(), 8);
    assert_eq!(
        BTreeSet::from_iter(all.iter().map(|it| (it.ears, it.head % 4))).len(),
        32
    );
}
