//! Choosing a game, and meeting it.

use noughts::screen::{Effect, Intent, Model, Screen, Sheet};
use noughts_core::results::{Pair, Reason};
use noughts_core::room::{Stage, View};
use noughts_core::session::Command;
use noughts_core::storage::Setting;
use noughts_core::table::Request;
use noughts_games::rules::{Kind, Mark};

use crate::scene::{cell, ended, has_action, room, room_for, screen, showing, snapshot};

fn asked_for(effects: &[Effect]) -> Option<Kind> {
    effects.iter().find_map(|effect| match effect {
        Effect::Send(Command::Ask(Request::Kind(kind))) => Some(*kind),
        _ => None,
    })
}

#[test]
fn a_choice_made_before_the_room_answers_is_shown_and_then_asked_for_unless_others_are_playing() {
    for (stage, wanted) in [
        (Stage::Waiting, Some(Kind::Five)),
        (Stage::Turn(Mark::X), None),
    ] {
        let mut model = Model::default();
        model.apply(Intent::Choose(Kind::Five));
        assert_eq!(Screen::of(&model).grid.kind, Kind::Five);
        let mut view = room("Ann", &[]);
        (view.stage, view.can.change_settings) = (stage, true);
        assert_eq!(asked_for(&model.show(snapshot(view.clone()))), wanted);
        assert_eq!(asked_for(&model.show(snapshot(view))), None);
    }
}

#[test]
fn a_game_is_explained_until_that_is_read_or_it_has_been_played_and_classic_never() {
    assert!(!screen(room("Ann", &[])).is_new_game);
    for learn in [Intent::Open(Sheet::HowToPlay), Intent::Play(cell(8))] {
        let view = room_for(Kind::Vanishing, "Ann", &[0, 3, 1, 4]);
        let mut model = showing(view.clone());
        assert!(Screen::of(&model).is_new_game);
        let Some(Effect::Store(Setting::Met, saved)) = model.apply(learn).pop() else {
            panic!("nothing was remembered");
        };
        let mut later = showing(view);
        later.restore_settings(|setting| (setting == Setting::Met).then(|| saved.clone()));
        assert!(!Screen::of(&later).is_new_game);
        later.show(snapshot(room_for(Kind::Five, "Ann", &[])));
        assert!(Screen::of(&later).is_new_game);
    }
}

#[test]
fn two_draws_running_at_classic_suggest_another_game_to_the_players() {
    let after = |who, last: &[Option<Mark>]| View {
        pair: Some(Pair {
            last: last.into(),
            ..Pair::default()
        }),
        ..ended(who, &[4], None, Reason::Line)
    };
    let suggests = |view| has_action(&screen(view), Intent::TryAnotherGame);
    assert!(suggests(after("Ann", &[Some(Mark::X), None, None])));
    assert!(!suggests(after("Ann", &[None, Some(Mark::X), None])));
    assert!(!suggests(after("Cat", &[None, None])));
    let effects = showing(after("Ann", &[None, None])).apply(Intent::TryAnotherGame);
    assert_eq!(asked_for(&effects), Some(Kind::Ultimate));
}
