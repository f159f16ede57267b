//! A game in a room.

use noughts::screen::{Effect, Intent, Screen, Side};
use noughts_core::formats::DeviceLink;
use noughts_core::identity::PlayerId;
use noughts_core::results::Reason;
use noughts_core::room::{Person, Standing, View};
use noughts_core::session::{Command, Departing, StoredPlayer};
use noughts_core::table::Reaction;
use noughts_games::rules::Mark;

use crate::scene::{
    cell, ended, has_action, name, named, note, plain, room, screen, showing, snapshot,
};

#[test]
fn each_person_reads_their_own_part_in_the_game() {
    for (who, status, note) in [
        ("Ann", "O's turn", "You are X."),
        ("Bob", "O's turn: your move", "You are O."),
        ("Cat", "O's turn", "You're watching, and next to play."),
        ("Dan", "O's turn", "You're watching, number 2 in the queue."),
    ] {
        let headline = Screen::of(&showing(room(who, &[4]))).headline;
        assert_eq!((&*headline.status, &*plain(&headline.note)), (status, note));
    }
}

#[test]
fn a_tap_is_sent_and_does_not_mark_the_board() {
    let mut model = showing(room("Ann", &[]));
    let effects = model.apply(Intent::Play(cell(4)));
    assert!(matches!(effects[..], [Effect::Send(_)]));
    assert_eq!(Screen::of(&model).grid.squares[4].mark, None);
}

#[test]
fn reset_asks_first() {
    let mut model = showing(room("Ann", &[4, 0]));
    assert!(model.apply(Intent::Reset).is_empty());
    assert!(
        Screen::of(&model)
            .dialog
            .question
            .contains("Clear the board")
    );
    assert!(matches!(
        model.apply(Intent::Confirm)[..],
        [Effect::Send(_)]
    ));
    assert_eq!(Screen::of(&model).dialog.question, "");
}

#[test]
fn a_question_about_a_game_that_has_ended_is_withdrawn() {
    let mut model = showing(room("Ann", &[4, 0]));
    model.apply(Intent::Reset);
    let mut next = room("Ann", &[]);
    next.game.0 += 1;
    model.show(snapshot(next));
    assert_eq!(Screen::of(&model).dialog.question, "");
    assert!(model.apply(Intent::Confirm).is_empty());
}

#[test]
fn the_headline_is_about_people_and_tells_winning_from_losing() {
    for (who, playing, over, mood) in [
        ("Ann", "Bob's turn", "You won", "won"),
        ("Bob", "Your turn", "Ann won", "lost"),
        ("Cat", "Bob's turn", "Ann won", ""),
    ] {
        assert_eq!(plain(&screen(room(who, &[4])).headline.title), playing);
        let headline = screen(ended(who, &[4], Some(Mark::X), Reason::Time)).headline;
        assert_eq!((&*plain(&headline.title), headline.mood), (over, mood));
    }
}

#[test]
fn an_absent_player_is_explained_until_there_is_a_result() {
    let away = |mut view: View, is_awaited| {
        (view.people[1].is_away, view.people[1].is_awaited) = (true, is_awaited);
        note(view)
    };
    assert_eq!(away(room("Ann", &[4]), false), "Bob is reconnecting…");
    assert!(away(room("Ann", &[4]), true).starts_with("Waiting for Bob to come back."));
    let claimed = ended("Ann", &[4], Some(Mark::X), Reason::Left);
    assert_eq!(away(claimed, false), "Bob left the game.");
}

#[test]
fn a_watcher_sees_the_winner_stay_on_their_side_as_a_new_player_sits_down() {
    let mut model = showing(room("Dan", &[4]));
    let mut next = room("Dan", &[]);
    next.people[0].standing = Standing::Playing(Mark::O);
    next.people[1].standing = Standing::Watching;
    next.people[2].standing = Standing::Playing(Mark::X);
    model.show(snapshot(next));
    let screen = Screen::of(&model);
    let seats = screen.seats.map(|seat| (seat.who.name, seat.side));
    assert_eq!(
        seats,
        [("Cat".into(), Side::Right), ("Ann".into(), Side::Left)]
    );
    assert!(plain(&screen.headline.note).starts_with("Cat sat down to play."));
}

#[test]
fn take_turns_is_for_the_players_once_a_game_ends_with_someone_queued() {
    let offers = |view| has_action(&screen(view), Intent::TakeTurns);
    let over = |who| ended(who, &[4], None, Reason::Line);
    assert!(offers(over("Ann")) && offers(over("Bob")));
    assert!(!offers(over("Cat")) && !offers(room("Ann", &[4])));
    let (mut alone, mut already) = (over("Ann"), over("Ann"));
    alone.people.truncate(2);
    already.settings.winner_stays = true;
    assert!(!offers(alone) && !offers(already));
}

#[test]
fn equal_and_invisible_names_are_still_told_apart() {
    let mut view = room("Cat", &[]);
    view.people[1].name = name("Ann\u{200b}");
    view.people[3].name = name("\u{200b}");
    let rows = screen(view).people.rows;
    let shown: Vec<_> = rows
        .into_iter()
        .map(|row| row.who.name + &row.who.suffix)
        .collect();
    assert_eq!(shown, ["Ann (1)", "Ann (2)", "Cat", "Someone"]);
}

#[test]
fn someone_who_only_watches_comes_into_view_to_react() {
    let mut view = room("Ann", &[]);
    for index in 4..8 {
        let (id, standing) = (PlayerId([index; 16]), Standing::Watching);
        view.people.push(Person {
            id,
            standing,
            ..view.people[3].clone()
        });
    }
    let reactions = |view: &View| -> Vec<_> {
        screen(view.clone())
            .bench
            .people
            .iter()
            .map(|it| it.reaction)
            .collect()
    };
    assert_eq!(reactions(&view), [None; 3]);
    view.people[7].reaction = Some(Reaction::ALL[0]);
    assert_eq!(reactions(&view), [Some(Reaction::ALL[0]), None, None]);
}

#[test]
fn a_tab_is_asked_before_it_takes_its_twins_seat() {
    let ann = named("Ann");
    let twin = StoredPlayer {
        id: ann.id,
        name: ann.name,
        is_open: false,
    };
    let mut asking = snapshot(room("Cat", &[4]));
    (asking.others, asking.asks_about_twin) = (vec![twin.clone()], Some(twin));
    let mut model = showing(room("Cat", &[4]));
    model.show(asking);
    let screen = Screen::of(&model);
    assert!(plain(&screen.dialog.question).starts_with("Ann was playing in another tab"));
    assert!(screen.notice.is_none() && screen.people.others.is_empty());
    let (yes, no) = (model.apply(Intent::Confirm), model.apply(Intent::Cancel));
    assert!(matches!(yes[..], [Effect::Send(Command::ContinueAs(id))] if id == ann.id));
    assert!(matches!(no[..], [Effect::Send(Command::StayInQueue)]));
}

#[test]
fn an_invitation_waits_while_its_answer_could_turn_into_a_handover() {
    let mut invited = snapshot(room("Cat", &[4]));
    invited.invitation = Some((named("Ann"), named("Ann").id));
    let mut model = showing(room("Cat", &[4]));
    model.show(invited.clone());
    assert_eq!(Screen::of(&model).dialog.confirm, "Join the group");
    let link = DeviceLink {
        player: named("Cat").id,
        exchange: [0; 32],
        made_at: 0,
    };
    invited.departing = Some(Departing { link, code: None });
    model.show(invited);
    assert_eq!(Screen::of(&model).dialog.question, "");
    assert!(model.apply(Intent::Confirm).is_empty());
}

#[test]
fn an_unsigned_game_is_explained() {
    let mut view = room("Ann", &[]);
    assert_eq!(screen(view.clone()).people.caveat, "");
    view.is_unsigned = true;
    assert!(screen(view).people.caveat.contains("taken on trust"));
}
