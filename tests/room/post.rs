//! Playing by link, with the two never online together.

use noughts::screen::Intent;
use noughts_core::formats::{pack_letter, unpack_letter};
use noughts_core::identity::Name;
use noughts_core::results::{Forfeit, Reason};
use noughts_core::room::{Stage, Standing};
use noughts_core::session::LinkPayload;
use noughts_core::table::{LinkFault, News, Request};
use noughts_games::rules::ultimate::{Small, join, small, split};
use noughts_games::rules::{Board, Cell, Kind, Mark};

use crate::world::{A, B, C, Who, World, X_WINS};

const HOURS: u64 = 7_200_000;

impl World {
    /// Two have sat down together, and B has gone.
    fn by_post(kind: Kind) -> World {
        let mut world = World::with(2);
        world.act(A, Request::Kind(kind));
        world.close(B);
        world.wait(1_000);
        world
    }

    fn send_off(&mut self, who: Who) -> Vec<u8> {
        let link = pack_letter(&self.view(who).letter.expect("there is nothing to send"));
        self.close(who);
        self.wait(HOURS);
        link
    }

    fn open_link(&mut self, who: Who, link: &[u8]) {
        self.open_with(who, LinkPayload::Game(link.to_vec()));
        self.wait(1_500);
    }

    /// Each move is sent to the other player, who is left with the page open. Returns every link.
    fn correspond(&mut self, mut mover: Who, cells: &[u8]) -> Vec<Vec<u8>> {
        let exchange = |&cell: &u8| {
            assert_eq!(self.view(mover).letter, None);
            self.click(mover, cell);
            assert!(self.view(mover).is_move_unseen);
            let link = self.send_off(mover);
            mover = 1 - mover;
            self.open_link(mover, &link);
            assert_eq!(self.view(mover).board.moves().last(), Some(&Cell(cell)));
            link
        };
        cells.iter().map(exchange).collect()
    }
}

/// An Ultimate game of 81 marks, found by never closing a small board sooner than need be.
fn longest_ultimate() -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    let is_early = |board: &Board| {
        let [last, _] = split(*board.moves().last().unwrap());
        let has_gap = (0..9).any(|place| board.mark(join(last, place)).is_none());
        (has_gap && small(board, last) != Small::Open)
            || (board.outcome().is_some() && board.ply() < 81)
    };
    let mut board = Board::new(Kind::Ultimate);
    while board.ply() < 81 {
        let next = board.legal_moves().map(|it| board.play(it).unwrap());
        let next: Vec<Board> = next.filter(|it| !is_early(it)).collect();
        let kept = board.moves().len().saturating_sub(rng.usize(1..40));
        let step_back = || Board::replay(Kind::Ultimate, &board.moves()[..kept]).unwrap();
        board = rng.choice(next).unwrap_or_else(step_back);
    }
    board.moves().iter().map(|it| it.0).collect()
}

#[test]
fn the_longest_ultimate_game_and_a_rematch_are_played_by_link_and_counted_once() {
    let mut world = World::by_post(Kind::Ultimate);
    world.act(A, Request::Rename(Name::tidy(&"🦊".repeat(24)).unwrap()));
    let moves = longest_ultimate();
    let mut links = world.correspond(A, &moves[..80]);
    // A ends it and starts the next, in which B moves first.
    world.click(A, moves[80]);
    world.wait(1_500);
    world.act_on_game(A, Request::PlayAgain);
    // A last game with a resignation, and a first move beside it, is as long as a link gets.
    let mut longest = world.view(A).letter.unwrap();
    longest.game.board = longest.game.board.play(Cell(0)).unwrap();
    let before = longest.before.as_mut().unwrap();
    before.forfeit = Some(Forfeit {
        loser: Mark::X,
        reason: Reason::Resigned,
        backing: noughts_core::results::Backing::Admitted(before.signatures.unwrap()[0].unwrap()),
    });
    let unpacked = unpack_letter(&pack_letter(&longest)).unwrap();
    assert_eq!(unpacked.before, longest.before);
    links.extend([pack_letter(&longest), world.send_off(A)]);
    world.open_link(B, links.last().unwrap());
    assert!(
        world
            .view(B)
            .news
            .iter()
            .any(|it| matches!(it, News::Result(_)))
    );
    world.correspond(B, &[40, 30]);
    world.open_link(A, links.last().unwrap());
    for screen in [A, B] {
        assert_eq!(world.score_on(screen, A).iter().sum::<u32>(), 1);
        assert_eq!(world.view(screen).board.ply(), 2);
    }
    let characters = links
        .iter()
        .map(|it| (it.len() * 4).div_ceil(3))
        .max()
        .unwrap();
    assert!(characters <= 550, "{characters}");
}

#[test]
fn any_game_survives_as_the_one_before() {
    let mut world = World::by_post(Kind::Classic);
    world.click(A, 4);
    let (mut letter, mut rng) = (world.view(A).letter.unwrap(), fastrand::Rng::with_seed(2));
    for kind in Kind::ALL.repeat(5) {
        let mut before = letter.game.clone();
        (before.terms.kind, before.board) = (kind, Board::new(kind));
        while let Some(cell) = rng.choice(before.board.legal_moves().collect::<Vec<_>>()) {
            before.board = before.board.play(cell).unwrap();
        }
        letter.before = Some(before);
        let unpacked = unpack_letter(&pack_letter(&letter)).unwrap();
        assert_eq!(unpacked.before, letter.before);
    }
}

#[test]
fn both_may_start_a_rematch_of_their_own_and_end_up_in_one() {
    let mut world = World::by_post(Kind::Classic);
    world.correspond(A, X_WINS);
    world.close(B);
    world.open(A);
    world.wait(2_000);
    world.act_on_game(A, Request::PlayAgain);
    let crossed = world.send_off(A);
    world.open(B);
    world.wait(2_000);
    world.act_on_game(B, Request::PlayAgain);
    world.correspond(B, &X_WINS[..2]);
    world.close(B);
    world.open_link(B, &crossed);
    world.correspond(B, &X_WINS[2..]);
    assert_eq!(world.score_on(A, A), [1, 0, 1]);
}

#[test]
fn a_link_that_is_old_or_opened_twice_changes_nothing() {
    let mut world = World::by_post(Kind::Classic);
    let links = world.correspond(A, X_WINS);
    for (link, news) in [
        (&links[4], &[][..]),
        (&links[2], &[News::Link(LinkFault::Stale)]),
    ] {
        world.close(B);
        world.open_link(B, link);
        assert_eq!(
            (world.view(B).board.ply(), world.score_on(B, A)),
            (5, [1, 0, 0])
        );
        assert_eq!(world.view(B).news, news);
    }
}

#[test]
fn a_link_that_is_cut_altered_or_forged_changes_nothing_and_says_so() {
    let mut world = World::by_post(Kind::Classic);
    world.click(A, 4);
    let link = world.send_off(A);
    for at in 0..link.len() {
        let mut altered = link.clone();
        altered[at] ^= 4;
        assert!(unpack_letter(&altered).is_none() && unpack_letter(&link[..at]).is_none());
    }
    let mut forged = unpack_letter(&link).unwrap();
    forged.game.board = Board::replay(Kind::Classic, &[Cell(0)]).unwrap();
    for bad in [&link[..100], &pack_letter(&forged)] {
        world.open_link(B, bad);
        assert_eq!(world.board(B), ".........");
        assert_eq!(world.view(B).news, [News::Link(LinkFault::Damaged)]);
        world.close(B);
    }
}

#[test]
fn someone_who_once_queued_only_watches_when_they_open_the_link() {
    let mut world = World::with(3);
    world.play(&[4, 0]);
    world.close(C);
    world.close(B);
    world.click(A, 8);
    let link = world.send_off(A);
    world.open_link(C, &link);
    world.wait(60_000);
    assert_eq!(
        (world.board(C).as_str(), world.person(C).standing),
        ("O...X...X", Standing::Watching)
    );
}

#[test]
fn a_stranger_who_opens_the_link_watches_and_costs_the_absent_player_nothing() {
    for is_sender_there in [true, false] {
        let mut world = World::with(2);
        world.play(&[4, 0]);
        world.close(B);
        world.click(A, 8);
        world.wait(60_000);
        let link = pack_letter(&world.view(A).letter.unwrap());
        if !is_sender_there {
            world.close(A);
        }
        world.add_device();
        world.open_link(C, &link);
        world.wait(60_000);
        assert_eq!(
            (world.board(C).as_str(), world.person(C).standing),
            ("O...X...X", Standing::Watching)
        );
        assert_eq!(world.person(B).name.as_str(), "P1");
        assert!(matches!(world.view(C).stage, Stage::Turn(_)));
        world.open(B);
        world.wait(500);
        assert!(world.view(B).can.play);
    }
}

#[test]
fn a_cut_reply_is_explained_to_someone_whose_own_move_is_still_unseen() {
    let mut world = World::by_post(Kind::Classic);
    world.click(A, 4);
    let link = world.send_off(A);
    world.open_link(A, &link[..link.len() / 2]);
    let note = world.note(A);
    assert!(
        note.contains("cut short") && note.contains("has not seen your move"),
        "{note}"
    );
}

#[test]
fn sending_the_last_move_stays_the_main_button() {
    let mut world = World::with(2);
    world.play(&X_WINS[..4]);
    world.close(B);
    world.click(A, X_WINS[4]);
    world.wait(3_000);
    let actions = world.screen(A).actions.into_iter();
    assert_eq!(
        actions
            .map(|it| (it.intent, it.is_loud))
            .collect::<Vec<_>>(),
        [
            (Intent::SendMove, true),
            (Intent::PlayAgain, false),
            (Intent::Review, false)
        ]
    );
}
