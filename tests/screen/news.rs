//! Every change that is not a move has a sentence for everyone whom it affects.

use noughts::screen::Screen;
use noughts_core::results::{Motion, Reason};
use noughts_core::room::{Connection, View};
use noughts_core::table::{LinkFault, News};
use noughts_games::rules::{Kind, Mark};

use crate::scene::{ended, named, note, plain, result, room, showing, snapshot};

/// What Bob, whom each piece of news is about, reads; then his opponent Ann; then Cat, who watches.
/// There is no wildcard, so a new kind of news does not compile until it has its sentences.
fn wanted(news: &News) -> [&'static str; 3] {
    let both = |own, others| [own, others, others];
    match news {
        News::Reset(_) => both("You reset the board.", "Bob reset the board."),
        News::PutBack(_) => both("You put the game back.", "Bob put the game back."),
        News::Left(_) => both("You left the room.", "Bob left."),
        News::StayedAway(_) => both("You were away too long", "Bob stayed away"),
        News::NeverMoved(_) => both("You didn't move in time", "Bob didn't move in time"),
        News::StoodUp(_) => both("You gave up your seat.", "Bob gave up their seat."),
        News::Rotated(_) => both("you go to the back", "Bob goes to the back"),
        News::Rematch(_) => both("You started a new game.", "Bob started a new game."),
        News::Chose(..) => both("You chose Ultimate.", "Bob chose Ultimate."),
        News::Link(LinkFault::Damaged) => ["cut short or altered"; 3],
        News::Link(LinkFault::Stale) => ["an old one"; 3],
        News::Link(LinkFault::Late) => ["came after the game had ended"; 3],
        News::ChoseMatch(_, 0) => both("You chose open play.", "Bob chose open play."),
        News::ChoseMatch(..) => both(
            "You chose a match, first to 3.",
            "Bob chose a match, first to 3.",
        ),
        News::Declined(_, Motion::Draw) => both("You declined the draw.", "Bob declined the draw."),
        News::Declined(..) => both("You declined the take-back.", "Bob declined the take-back."),
        News::TookBack(_) => both("Your move was taken back.", "Bob took a move back."),
        News::Vouched(_) => both("Welcome back.", "Bob is back, in a new browser."),
        News::Doubted(_) => both(
            "They said that it isn't you",
            "The newcomer was not recognised.",
        ),
        News::Taken(_) => ["Someone else answered Bob first"; 3],
        News::AlsoAnswered(_) => ["Bob answered your invitation too"; 3],
        News::Dropped { .. } => [
            "Your unfinished game with Ann was put aside",
            "Your unfinished game with Bob was put aside",
            "The game between Ann and Bob was put aside",
        ],
        News::Resumed { .. } => [
            "Your unfinished game with Ann is back",
            "Your unfinished game with Bob is back",
            "Ann and Bob are back",
        ],
        News::Result(_) => [
            "You were gone, so Ann won your game.",
            "You won your game with Bob.",
            "Ann beat Bob, who was gone.",
        ],
        News::Corrected(_) => [
            "corrected: Ann beat you.",
            "corrected: you beat Bob.",
            "corrected: Ann beat Bob.",
        ],
        News::Unscored { .. } => [
            "A game with Ann no longer counts",
            "A game with Bob no longer counts",
            "A game between Ann and Bob no longer counts",
        ],
    }
}

fn all_news() -> Vec<News> {
    let about_one = [
        News::Reset,
        News::PutBack,
        News::Left,
        News::StayedAway,
        News::NeverMoved,
        News::StoodUp,
        News::Rotated,
        News::Rematch,
        |by| News::Chose(by, Kind::Ultimate),
        |_| News::Link(LinkFault::Damaged),
        |_| News::Link(LinkFault::Stale),
        |_| News::Link(LinkFault::Late),
        |by| News::ChoseMatch(by, 0),
        |by| News::ChoseMatch(by, 3),
        |by| News::Declined(by, Motion::Draw),
        |by| News::Declined(by, Motion::TakeBack),
        News::TookBack,
        News::Vouched,
        News::Doubted,
        News::Taken,
        News::AlsoAnswered,
    ];
    let about_two: [fn(_, _) -> News; 3] = [
        |x, o| News::Dropped { x, o },
        |x, o| News::Resumed { x, o },
        |x, o| News::Unscored { x, o },
    ];
    let about_a_game = [News::Result, News::Corrected];
    (about_one.iter().map(|news| news(named("Bob"))))
        .chain(
            about_two
                .iter()
                .map(|news| news(named("Ann"), named("Bob"))),
        )
        .chain(
            about_a_game
                .iter()
                .map(|news| news(result(Some(Mark::X), Reason::Left))),
        )
        .collect()
}

#[test]
fn each_piece_of_news_is_told_to_the_player_the_opponent_and_a_watcher_whatever_else_is_going_on() {
    let situations: [fn(&str) -> View; 4] = [
        |who| room(who, &[]),
        |who| ended(who, &[4], None, Reason::Line),
        |who| View {
            stage: Default::default(),
            ..room(who, &[])
        },
        |who| {
            let mut view = room(who, &[4]);
            view.people[usize::from(who == "Ann")].is_away = true;
            view
        },
    ];
    for news in all_news() {
        for (who, sentence) in ["Bob", "Ann", "Cat"].into_iter().zip(wanted(&news)) {
            for situation in situations {
                let mut view = situation(who);
                view.news.push(news.clone());
                let note = note(view);
                assert!(note.contains(sentence), "{who} read {note:?} for {news:?}");
            }
        }
    }
}

#[test]
fn someone_who_was_away_reads_all_of_it_on_returning() {
    for (first, second) in all_news().into_iter().zip(all_news().into_iter().rev()) {
        let mut model = showing(View {
            connection: Connection::Reconnecting,
            ..room("Bob", &[4, 0])
        });
        let mut back = room("Bob", &[]);
        back.news = vec![first.clone(), second.clone()];
        model.show(snapshot(back));
        let note = plain(&Screen::of(&model).headline.note);
        for news in [first, second] {
            assert!(note.contains(wanted(&news)[0]), "{note:?} for {news:?}");
        }
    }
}

#[test]
fn each_way_that_a_game_ends_is_told_to_the_loser_the_winner_and_a_watcher() {
    for (reason, own, others) in [
        (Reason::Time, "You ran out of time.", "Bob ran out of time."),
        (Reason::Resigned, "You resigned.", "Bob resigned."),
        (Reason::Left, "You left the game.", "Bob left the game."),
    ] {
        let read = |who| note(ended(who, &[4], Some(Mark::X), reason));
        assert_eq!(["Bob", "Ann", "Cat"].map(read), [own, others, others]);
    }
}

#[test]
fn a_forfeit_is_told_even_though_the_next_game_has_begun() {
    let mut view = room("Ann", &[]);
    view.last = Some(result(Some(Mark::X), Reason::Left));
    view.news.push(News::Left(named("Bob")));
    assert_eq!(
        note(view),
        "Bob left. Last game: Ann beat Bob, who was gone."
    );
}

#[test]
fn someone_who_leaves_a_game_is_told_that_they_lost_it() {
    let left = |last| View {
        connection: Connection::Left,
        last,
        ..View::default()
    };
    assert!(note(left(Some(result(Some(Mark::X), Reason::Left)))).contains("counts as a loss"));
    assert!(!note(left(None)).contains("loss"));
}
