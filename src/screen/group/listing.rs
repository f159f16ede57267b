//! Works out a group's [`Parts`].

use noughts_core::protocol::Slide;
use noughts_core::room::Connection;
use noughts_core::room::group_view::{Entry, LiveGame, Progress};
use noughts_core::table::minutes::Playoff;

use super::parts::{LiveBoard, Parts, Place};
use super::shown::Sight;
use super::{hosting, words};
use crate::screen::drawing::drawing;
use crate::screen::intent::Shown;
use crate::screen::miniature::miniature;
use crate::screen::model::Model;
use crate::screen::notices::about_scores;
use crate::screen::people::figures;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::seats::minutes;

pub fn parts_of(model: &Model) -> Parts {
    let Some(group) = &model.room.group else {
        return Parts::default();
    };
    let sight = Sight::of(model, group);
    let has_clock = sight.has_clock();
    let standings: Vec<Place> = sight.entries().iter().map(|it| place(sight, it)).collect();
    let has_podium = group.progress == Progress::Over && sight.shown == Shown::Latest;
    let honoured = sight
        .entries()
        .iter()
        .zip(&standings)
        .filter(|(it, _)| has_podium && words::is_honoured(group, it));
    let here = fill(
        Phrase("{0} player is here|{0} players are here"),
        &[&sight.present()],
    );
    let name = group
        .roll
        .iter()
        .find(|it| it.is_you)
        .map(|it| sight.who_is(it));
    Parts {
        name: group.name.as_ref().map(|it| it.shown()).unwrap_or_default(),
        code: group.code.map(|it| it.to_string()).unwrap_or_default(),
        way_in: words::way_in(group, &model.invitation.link),
        door: group
            .code
            .filter(|_| group.keeps_door && sight.view.connection == Connection::Live),
        time: if has_clock {
            minutes(group.seconds_left)
        } else {
            String::new()
        },
        is_ending: group.progress == Progress::LastGames || (has_clock && group.seconds_left <= 60),
        rank: words::rank(if sight.is_on() { &group.entries } else { &[] }),
        format: match sight.rounds()[..] {
            _ if !group.knows_host || sight.shown == Shown::All => String::new(),
            [round] if round.number != group.round.number => words::game_and_clock(round.format),
            [round] if !sight.is_roll_call() => words::format(round.format, group.extra_minutes),
            _ => words::format(group.format, 0),
        },
        standings_title: match sight.title() {
            Some(title) => title,
            None if sight.is_roll_call() => here.clone(),
            None => Phrase("Standings").text(),
        },
        caveat: match sight.is_whole() {
            true if sight.is_roll_call() => String::new(),
            true => about_scores(model),
            false => words::INCOMPLETE.text(),
        },
        is_roll_call: sight.is_roll_call(),
        here: if sight.is_on() || sight.is_roll_call() {
            String::new()
        } else {
            here
        },
        podium: honoured.map(|it| it.1.clone()).collect(),
        standings,
        boards: boards(model, sight),
        ties: group
            .playoff
            .filter(|_| group.progress == Progress::Playoff)
            .map(|it| ties(sight, it))
            .unwrap_or_default(),
        greeting: name
            .map(|who| fill(Phrase("Are you {0}?"), &[&who]))
            .unwrap_or_default(),
        hosting: if group.is_host {
            hosting::of(model, sight)
        } else {
            Default::default()
        },
    }
}

fn place(sight: Sight, entry: &Entry) -> Place {
    let standing = entry.standing;
    let is_absent =
        (entry.is_away || entry.is_paused) && sight.is_on() && sight.shown == Shown::Latest;
    let tags = [(entry.is_you, "you "), (is_absent, "away")];
    Place {
        who: sight.who_is(entry),
        rank: if sight.is_roll_call() {
            String::new()
        } else {
            standing.rank.to_string()
        },
        points: standing.points,
        tags: tags.iter().filter(|it| it.0).map(|it| it.1).collect(),
        score: figures(standing.score),
        points_in_words: fill(Phrase("{0} point|{0} points"), &[&standing.points]),
        tie_break: tie_break(sight, entry),
    }
}

fn tie_break(sight: Sight, Entry { standing, .. }: &Entry) -> String {
    let placed = match (sight.shown, &sight.rounds()[..]) {
        (Shown::Latest | Shown::Round(_), [round]) if !sight.is_roll_call() => round.placed,
        _ => 0,
    };
    let (placed, rest) = sight.entries().split_at(placed.min(sight.entries().len()));
    let is_parted =
        |it: &Entry| it.standing.points == standing.points && it.standing.rank != standing.rank;
    match placed.iter().any(|it| it.standing.id == standing.id) {
        true => Phrase("Play-off").text(),
        false if rest.iter().any(is_parted) => fill(
            Phrase("Opponents' points: {0}"),
            &[&standing.opponents_points],
        ),
        false => String::new(),
    }
}

/// A big screen that has been given one shows no other.
fn boards(model: &Model, sight: Sight) -> Vec<LiveBoard> {
    let board = |game: &LiveGame| {
        let [x, o] = game.players.map(|id| sight.find(&[], id));
        LiveBoard {
            ids: game.players,
            label: fill(Phrase("{0} against {1}"), &[&x, &o]),
            players: [x, o],
            game: drawing(game.board.kind()).key(),
            svg: miniature(&game.board),
            is_projected: model.room.slide == Some(Slide::Live(game.players)),
        }
    };
    let mut boards: Vec<LiveBoard> = sight.group.games.iter().map(board).collect();
    if sight.group.is_screen && boards.iter().any(|it| it.is_projected) {
        boards.retain(|it| it.is_projected);
    }
    boards
}

fn ties(sight: Sight, playoff: Playoff) -> Vec<String> {
    let sentence = |index: usize| {
        let [higher, lower] = playoff.tie(index)?;
        let (phrase, first, second) = match (playoff.winners[index], index) {
            (None, Playoff::FINAL) => (Phrase("Final: {0} against {1}"), higher, lower),
            (None, _) => (Phrase("Semi-final: {0} against {1}"), higher, lower),
            (Some(winner), _) => (
                Phrase("{0} went through against {1}"),
                winner,
                if winner == higher { lower } else { higher },
            ),
        };
        Some(fill(
            phrase,
            &[&sight.find(&[], first), &sight.find(&[], second)],
        ))
    };
    (0..=Playoff::FINAL).filter_map(sentence).collect()
}
