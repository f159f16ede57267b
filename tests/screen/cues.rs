//! What a hidden tab says.

use noughts::screen::{Cues, Screen};
use noughts_core::room::{Stage, View};

use crate::scene::{room, showing, snapshot};

fn cues(view: View, notifies: Option<bool>) -> Cues {
    let mut model = showing(view);
    if let Some(are_on) = notifies {
        model.offer_notifications(are_on);
    }
    Screen::of(&model).cues
}

#[test]
fn a_friend_and_the_turn_are_notified_once_and_only_to_those_who_asked() {
    let alone = View {
        stage: Stage::Waiting,
        ..room("Ann", &[])
    };
    let views = [alone, room("Ann", &[4]), room("Ann", &[4, 0])];
    let told = |notifies| {
        let steps = [(0, 1), (1, 2), (2, 2), (2, 1)];
        steps.map(|(from, to)| {
            let [before, now] = [from, to].map(|it: usize| cues(views[it].clone(), notifies));
            now.notification(before).map(|phrase| phrase.0)
        })
    };
    let wanted = [
        Some("Someone is here to play"),
        Some("Your turn"),
        None,
        None,
    ];
    assert_eq!(told(Some(true)), wanted);
    assert_eq!([Some(false), None].map(told), [[None; 4]; 2]);
}

#[test]
fn a_friend_is_announced_when_they_first_come_and_not_when_their_game_is_opened() {
    let (together, mut alone) = (room("Ann", &[4]), room("Ann", &[4]));
    alone.people[1].is_away = true;
    let mut model = showing(View::default());
    model.offer_notifications(true);
    let told = [&alone, &together, &alone, &together].map(|view| {
        let before = Screen::of(&model).cues;
        model.show(snapshot(view.clone()));
        let now = Screen::of(&model).cues;
        (now.notification(before).is_some(), now.tune(before).len())
    });
    assert_eq!(told, [(false, 0), (true, 2), (false, 0), (false, 0)]);
}
