//! A game as a row of Your games.

use noughts_core::formats::SoloGame;
use noughts_core::identity::Name;
use noughts_core::storage::finished::Finished;
use noughts_games::engine::Level;
use noughts_games::rules::{Board, Mark};

use super::parts::{GameRow, SoloRow};
use crate::screen::drawing::drawing;
use crate::screen::intent::Intent;
use crate::screen::miniature::miniature;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::picture::Picture;
use crate::screen::solo::level_name;
use crate::screen::who::{Who, shown};

pub fn finished(
    Finished {
        game,
        you,
        at,
        computer,
        is_helped,
    }: &Finished,
) -> GameRow {
    let who = |mark: Mark, unknown: &str| {
        let name = game.names[mark as usize].as_ref().map(shown);
        let name = name.filter(|it| !it.is_empty());
        Who::called(name.as_deref().unwrap_or(unknown), Picture::Nobody)
    };
    let side = |mark: Mark| who(mark, mark.as_str());
    let title = match you {
        Some(you) if computer.is_none() => who(you.other(), &Phrase("Someone").text()).isolated(),
        None if game.names != [None, None] => {
            fill(Phrase("{0} and {1}"), &[&side(Mark::X), &side(Mark::O)])
        }
        _ => opponent(&game.board, *computer),
    };
    let result = match (game.winner, you) {
        (None, _) => Phrase("It's a draw").text(),
        (Some(winner), None) => fill(Phrase("{0} won"), &[&side(winner)]),
        (winner, you) if winner == *you => Phrase("You won").text(),
        _ => Phrase("You lost").text(),
    };
    row(&game.board, title, result, *is_helped, *at)
}

pub fn unfinished(game: &SoloGame) -> SoloRow {
    let title = opponent(&game.board, game.computer);
    SoloRow {
        resume: Intent::ResumeSolo(game.board.kind(), game.computer),
        game: row(
            &game.board,
            title,
            Phrase("Unfinished").text(),
            game.is_helped,
            game.played_at,
        ),
    }
}

/// A solo game is stored with no names.
pub fn name_the_computer(finished: &mut Finished) {
    if let Some(you) = finished.you.filter(|_| finished.computer.is_some()) {
        finished.game.names[you.other() as usize] = Name::tidy(&Phrase("Computer").text());
    }
}

fn opponent(board: &Board, computer: Option<Level>) -> String {
    match computer {
        Some(level) => [Phrase("Computer"), level_name(board.kind(), level)]
            .map(Phrase::text)
            .join(" · "),
        None => Phrase("Two players").text(),
    }
}

fn row(board: &Board, title: String, state: String, is_helped: bool, at: u64) -> GameRow {
    let game = drawing(board.kind());
    let mut labels = vec![state, game.name().text()];
    labels.extend(is_helped.then(|| Phrase("With hints").text()));
    GameRow {
        key: game.key(),
        svg: miniature(board),
        title,
        detail: labels.join(" · "),
        at,
    }
}
