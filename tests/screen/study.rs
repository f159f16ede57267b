//! Reviews, shared games and puzzles.

use noughts::screen::study::{Study, StudyEffect};
use noughts::screen::{Intent, Note, Order, Phase, Place, Report, Sheet, StudyIntent, shared_game};
use noughts_core::formats::{SoloGame, pack_transcript, unpack_transcript};
use noughts_core::identity::{PlayerId, RoomName};
use noughts_core::results::{Reason, Score, Transcript};
use noughts_core::storage::rooms::Recent;
use noughts_games::engine::prove;
use noughts_games::puzzles::{Grade, Puzzle};
use noughts_games::rules::{Board, Cell, Kind, Mark};

use crate::scene::{cell, name, plain};

/// O's first move loses, and the centre would have drawn.
const SLIP: &[u8] = &[0, 1, 3, 6, 4, 5, 8];

fn game(kind: Kind, cells: &[u8]) -> Transcript {
    let board = Board::replay(kind, &Vec::from_iter(cells.iter().copied().map(Cell))).unwrap();
    let names = [Some(name("Ann")), Some(name("<b>Bob"))];
    let resigned = Transcript {
        board: board.clone(),
        winner: Some(Mark::X),
        reason: Reason::Resigned,
        names: names.clone(),
    };
    Transcript::of_board(&board).map_or(resigned, |it| Transcript { names, ..it })
}

/// Answers for the worker, and returns the other effects.
fn settle(study: &mut Study, mut effects: Vec<StudyEffect>) -> Vec<StudyEffect> {
    while let Some(at) = effects
        .iter()
        .position(|it| matches!(it, StudyEffect::Ask { .. }))
    {
        if let StudyEffect::Ask { query, .. } = effects.remove(at) {
            effects.extend(study.hear_computer(&query, query.answer()));
        }
    }
    effects
}

fn tap(study: &mut Study, intent: Intent) -> Vec<StudyEffect> {
    let effects = study.apply(intent);
    settle(study, effects)
}

fn opening(game: Vec<u8>) -> (Study, Vec<StudyEffect>) {
    let mut study = Study::default();
    let effects = study.obey(Order::Open(Place::Review { game, you: None }));
    (study, effects)
}

fn reviewed(game: &Transcript) -> Study {
    let (mut study, effects) = opening(pack_transcript(game));
    settle(&mut study, effects);
    study
}

fn marks(study: &Study) -> String {
    let squares = study.screen().grid.squares;
    squares
        .iter()
        .map(|it| it.mark.map_or(".", Mark::as_str))
        .collect()
}

fn verdicts(study: &Study) -> Vec<&'static str> {
    study.parts().moves.iter().map(|it| it.verdict).collect()
}

#[test]
fn a_review_steps_while_the_computer_thinks_and_then_shows_a_better_move() {
    let (mut study, effects) = opening(pack_transcript(&game(Kind::Classic, SLIP)));
    assert_eq!(plain(&study.screen().headline.title), "Ann won");
    assert_eq!(
        study.screen().headline.note,
        "The computer is looking at move 6…"
    );
    assert_eq!(
        study.apply(Intent::Study(StudyIntent::Previous)),
        [StudyEffect::Report(Report::Ply(6))]
    );
    assert_eq!(
        (marks(&study).as_str(), verdicts(&study)),
        ("XO.XXOO..", vec![""; 7])
    );

    settle(&mut study, effects);
    assert_eq!(verdicts(&study), ["", "lost", "", "late", "", "late", ""]);
    assert_eq!(
        study.screen().headline.note,
        "Move 2, at b1, lost the game. b2 was better."
    );
    let show_me = study.screen().actions[0].intent.clone();
    study.apply(show_me);
    let screen = study.screen();
    assert_eq!(
        (marks(&study).as_str(), screen.headline.title.as_str()),
        ("XO.......", "Now X wins in 3")
    );
    assert_eq!(
        (screen.grid.squares[4].note, screen.grid.next),
        (Note::Advised, Some(Mark::O))
    );

    for _ in 0..9 {
        study.apply(Intent::Study(StudyIntent::Previous));
    }
    study.apply(Intent::Play(cell(0)));
    assert_eq!(
        (marks(&study).as_str(), study.screen().toast.as_str()),
        (".........", "Tap Try from here to play on.")
    );
}

#[test]
fn a_game_that_no_move_lost_says_how_it_ended() {
    for (kind, cells, note) in [
        (
            Kind::Classic,
            &[0, 1, 2, 4, 3, 5, 7, 6, 8][..],
            "The board is full, and nobody has a line.",
        ),
        (
            Kind::Classic,
            &[4, 0],
            "<b>Bob resigned. The computer found no move that lost it.",
        ),
        (
            Kind::Vanishing,
            &[1, 0],
            "No move lost it: X's first wins by force, and X never slipped.",
        ),
    ] {
        let study = reviewed(&game(kind, cells));
        assert_eq!(plain(&study.screen().headline.note), note);
        assert!(!verdicts(&study).contains(&"lost"));
    }
}

#[test]
fn a_computer_that_fails_can_be_asked_again_and_a_late_answer_is_dropped() {
    let (mut study, effects) = opening(pack_transcript(&game(Kind::Classic, SLIP)));
    let [_, StudyEffect::Ask { query, .. }] = &effects[..] else {
        panic!("{effects:?}")
    };
    study.hear_computer(query, None);
    assert_eq!(study.screen().actions[0].intent, Intent::ThinkAgain);
    tap(&mut study, Intent::ThinkAgain);
    let whole = verdicts(&study);
    study.hear_computer(query, query.answer());
    assert!(whole.contains(&"lost") && verdicts(&study) == whole);
}

#[test]
fn a_position_is_tried_against_the_computer_and_back_returns_to_the_review() {
    let mut study = reviewed(&game(Kind::Classic, SLIP));
    let effects = tap(&mut study, Intent::Study(StudyIntent::TryFromHere));
    assert_eq!(effects, [StudyEffect::Report(Report::Depth(2))]);
    assert_eq!(
        (marks(&study).as_str(), study.screen().seat),
        ("X........", Some(Mark::O))
    );
    assert_eq!(tap(&mut study, Intent::Play(cell(4))), []);
    assert_eq!(
        (
            marks(&study).matches('X').count(),
            study.screen().headline.title.as_str()
        ),
        (2, "Your turn")
    );
    tap(&mut study, Intent::Undo);
    assert_eq!(marks(&study), "X........");

    study.apply(Intent::Open(Sheet::HowToPlay));
    let depths = [(); 3].map(|()| (study.obey(Order::Back), study.screen().phase));
    assert_eq!(
        depths.clone().map(|it| it.0),
        [2, 1, 0].map(|it| vec![StudyEffect::Report(Report::Depth(it))])
    );
    assert_eq!((depths[0].1, depths[1].1), (Phase::Solo, Phase::Review));
}

#[test]
fn a_link_has_names_only_when_asked_and_survives_a_chat_app() {
    let original = game(Kind::Five, &Vec::from_iter(0..56));
    let (mut study, _) = opening(pack_transcript(&original));
    let read = |link: String| unpack_transcript(&shared_game(&link[1..]).unwrap()).unwrap();
    assert_eq!(
        read(study.parts().link),
        Transcript {
            names: [None, None],
            ..original.clone()
        }
    );
    study.apply(Intent::Study(StudyIntent::ToggleNames));
    let link = study.parts().link;
    for link in [
        link.replace('?', "%3F").replace('=', "%3D"),
        format!("{link})."),
        format!("{link}&utm_source=chat"),
        link,
    ] {
        assert_eq!(read(link), original);
    }
    assert_eq!(shared_game("lunch?review=AAAA"), None);
}

#[test]
fn a_link_that_is_cut_altered_or_impossible_gets_a_message() {
    let link = reviewed(&game(Kind::Classic, SLIP)).parts().link;
    let cut = (3..link.len()).map(|end| link[1..end].to_owned());
    let altered = (9..link.len() - 1).map(|at| {
        let other = if &link[at..=at] == "A" { "B" } else { "A" };
        [&link[1..at], other, &link[at + 1..]].concat()
    });
    let lies =
        [(Some(Mark::O), Reason::Line), (Some(Mark::X), Reason::Time)].map(|(winner, reason)| {
            pack_transcript(&Transcript {
                winner,
                reason,
                ..game(Kind::Classic, SLIP)
            })
        });
    for game in cut
        .chain(altered)
        .map(|it| shared_game(&it).unwrap())
        .chain(lies)
    {
        assert_eq!(
            opening(game).0.screen().headline.title,
            "This link won't work"
        );
    }
}

#[test]
fn a_link_of_the_first_format_opens() {
    let link = include_str!("../fixtures/review-1.txt").trim();
    assert_eq!(
        unpack_transcript(&shared_game(&link[1..]).unwrap()),
        Some(game(Kind::Classic, SLIP))
    );
}

fn on_day(today: u32, streak: &str) -> Study {
    let mut study = Study::default();
    (study.surroundings.today, study.surroundings.streak) = (today, streak.into());
    study.obey(Order::Open(Place::Puzzles));
    study
}

/// Returns the effects of the last move.
fn solve(
    study: &mut Study,
    Puzzle {
        mut board, moves, ..
    }: Puzzle,
) -> Vec<StudyEffect> {
    let mut effects = Vec::new();
    for left in (1..=moves).rev() {
        assert_eq!(
            study.screen().headline.title,
            format!("X to play and win in {left}")
        );
        let right = prove(&board, left).unwrap().cell;
        effects = tap(study, Intent::Play(right));
        board = board.play(right).unwrap();
        let squares = study.screen().grid.squares;
        let reply = board
            .legal_moves()
            .find(|it| squares[it.index()].mark == Some(Mark::O));
        board = reply.map_or(board.clone(), |it| board.play(it).unwrap());
    }
    assert_eq!(study.screen().headline.title, "Solved!");
    effects
}

#[test]
fn a_streak_grows_once_a_day_and_ends_with_a_day_missed() {
    for (stored, wanted) in [
        ("", "100 1"),
        ("99 4", "100 5"),
        ("100 5", "100 5"),
        ("101 5", "101 5"),
        ("98 4", "100 1"),
        ("9000 4", "100 1"),
        ("99 x", "100 1"),
    ] {
        let mut study = on_day(100, stored);
        assert_eq!(
            solve(&mut study, Puzzle::of_day(100)),
            [StudyEffect::StoreStreak(wanted.into())]
        );
        assert!(
            study
                .parts()
                .caption
                .ends_with(&format!("Streak: {}", &wanted[4..]))
        );
    }
}

#[test]
fn a_puzzle_that_a_friend_interrupts_is_there_to_come_back_to() {
    let mut study = on_day(100, "");
    study.apply(Intent::Choose(Kind::Five));
    study.apply(Intent::Study(StudyIntent::Pick(Grade::Medium)));
    let before = marks(&study);
    study.apply(Intent::JoinFriend);
    study.obey(Order::Open(Place::Puzzles));
    assert_eq!(marks(&study), before);
    assert_ne!(marks(&on_day(100, "")), before);
}

#[test]
fn a_wrong_move_is_refuted_and_taken_back_and_other_puzzles_leave_the_streak() {
    for kind in Kind::ALL {
        let (mut study, puzzle) = (
            on_day(100, ""),
            Puzzle::after(0, kind, Grade::Medium).unwrap(),
        );
        study.apply(Intent::Choose(kind));
        study.apply(Intent::Study(StudyIntent::Pick(Grade::Medium)));
        let (start, mut wrong) = (marks(&study), 0);
        for cell in puzzle.board.legal_moves().take(6) {
            tap(&mut study, Intent::Play(cell));
            if study.screen().headline.title == "Not that one" {
                assert!(
                    study
                        .screen()
                        .headline
                        .note
                        .ends_with("the win in 3 is gone.")
                );
                tap(&mut study, Intent::PlayAgain);
                assert_eq!(marks(&study), start);
                wrong += 1;
            }
            study.apply(Intent::Study(StudyIntent::Pick(Grade::Medium)));
        }
        assert!(wrong > 0);
        assert_eq!(solve(&mut study, puzzle), []);
    }
}

#[test]
fn a_groups_page_offers_no_solo_game_since_it_has_no_board_for_one() {
    let group = RoomName::of_group(PlayerId([1; 16]));
    for (room, listed) in [("friday", 1), (group.as_str(), 0)] {
        let mut study = Study::default();
        study.surroundings.room = room.into();
        study.obey(Order::Open(Place::Games));
        let unfinished = SoloGame {
            id: 1,
            number: 0,
            revision: 1,
            computer: None,
            left: Mark::X,
            board: game(Kind::Classic, &[4]).board,
            bare_result: None,
            is_helped: false,
            played_at: 1,
        };
        study.list_rooms(Vec::new(), vec![unfinished]);
        assert_eq!(study.parts().solos.len(), listed);
    }
}

#[test]
fn a_game_given_up_after_the_winner_let_it_slip_blames_no_move() {
    // O's b1 loses, but X's c1 gives the draw back. X's a2 would have kept the win.
    for (last, is_blamed) in [(2, false), (3, true)] {
        let (mut study, effects) = opening(pack_transcript(&game(Kind::Classic, &[0, 1, last])));
        settle(&mut study, effects);
        let note = study.screen().headline.note;
        assert_eq!(note.contains("lost the game"), is_blamed, "{note}");
    }
}

#[test]
fn the_score_by_game_adds_up_to_the_rooms() {
    let score = |wins, losses| Score {
        wins,
        draws: 0,
        losses,
    };
    let room = Recent {
        room: RoomName::generated(Default::default()),
        name: None,
        others: Vec::new(),
        score: score(5, 2),
        is_your_move: None,
        is_host: false,
        saved_at: 1,
    };
    for (classic, last) in [(score(5, 2), "Vanishing"), (score(1, 0), "Earlier games")] {
        let mut study = Study::default();
        study.obey(Order::Open(Place::Games));
        study.list_rooms(vec![room.clone()], Vec::new());
        let scores = [classic, score(0, 0), score(0, 0), score(0, 0)];
        study.split(room.room.as_str().into(), Some(scores.into()));
        let [title, figures] = study.parts().rooms[0].split.clone().unwrap().pop().unwrap();
        let rest = room.score.minus(classic);
        assert_eq!(title, last);
        assert_eq!(
            figures,
            format!("{} won, 0 drawn, {} lost", rest.wins, rest.losses)
        );
    }
}
