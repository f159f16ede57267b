//! Works out the [`GroupView`].

use noughts_authority::Purpose;
use noughts_authority::timing::SECOND;
use noughts_games::rules::Board;

use super::held::Group;
use crate::results::GameResult;
use crate::room::group_view::{GroupView, LiveGame, Progress};
use crate::room::{Allowed, View};
use crate::table::News;
use crate::table::charter::Format;
use crate::timing::LAST_MINUTE;

/// Also makes the `view` of this player's table fit a tournament.
pub fn describe(group: &Group, view: &mut View) -> GroupView {
    let charter = group.charter();
    let (progress, left) = match group.round() {
        None => (Progress::Lobby, 0),
        Some(_) if group.open_round().is_some() => {
            (Progress::Playing, group.games_end_in() - LAST_MINUTE)
        }
        Some(_) if group.is_over() => (Progress::Over, 0),
        Some(_) => (Progress::LastGames, group.games_end_in()),
    };
    let is_screen = group.room.purpose() == Purpose::Observer;
    let is_between_rounds = matches!(progress, Progress::Lobby | Progress::Over);
    let next = charter.map(|it| it.format).filter(|_| is_between_rounds);
    let format = next.unwrap_or(group.format());
    fit_table(group, view, format);
    view.can.change_settings = is_between_rounds && group.is_host(group.me());
    GroupView {
        progress,
        seconds_left: left.div_ceil(SECOND) as u32,
        format,
        is_host: group.is_host(group.me()),
        is_screen,
        knows_host: charter.is_some(),
        host_plays: charter.is_some_and(|it| it.host_plays),
        trusts_names: group.trusts_names(),
        is_locked: charter.is_some_and(|it| it.locked_to.is_some()),
        bar: group.bar(group.me()).filter(|_| !is_screen),
        entries: group.entries.clone(),
        games: live_games(group),
    }
}

fn fit_table(group: &Group, view: &mut View, format: Format) {
    (view.settings.kind, view.settings.turn_limit) = (format.kind, format.turn_limit);
    if view.seat.is_none() {
        view.board = Board::new(format.kind);
    }
    for person in &mut view.people {
        (person.name, person.is_owner) = (group.name_of(person.id), person.id == group.owner);
    }
    // A table knows its players only by their generated names.
    let rename = |result: &mut GameResult| {
        if let Some((_, ids)) = view.played_by.iter().find(|it| it.0 == result.game) {
            [result.x, result.o] = ids.map(|id| group.name_of(id));
        }
    };
    view.last.iter_mut().for_each(rename);
    for news in &mut view.news {
        match news {
            News::Result(result) | News::Corrected(result) => rename(result),
            News::Dropped { x, o } | News::Resumed { x, o } | News::Unscored { x, o } => {
                (x.name, o.name) = (group.name_of(x.id), group.name_of(o.id));
            }
            _ => {}
        }
    }
    view.arrivals = group.entrants.iter().map(|it| it.id).collect();
    (view.next_game_in, view.invitation) = (None, None);
    view.can = Allowed {
        play: view.can.play,
        resign: view.can.resign && view.board.ply() > 0,
        offer_draw: view.can.offer_draw,
        answer: view.can.answer,
        queue: group.entrant(group.me()).is_some_and(|it| it.is_paused),
        ..Allowed::default()
    };
}

fn live_games(group: &Group) -> Vec<LiveGame> {
    // An owner holds every table, and is shown no more of them than any other player.
    let shown = match group.room.purpose() {
        Purpose::Observer => usize::MAX,
        _ => usize::from(group.is_waiting(group.me())),
    };
    let mut ranked: Vec<(usize, LiveGame)> = Vec::new();
    for table in group.tables.iter().take(shown).map(|it| &it.table) {
        let best = group
            .entries
            .iter()
            .position(|it| table.seats(it.standing.id));
        let (rank, game) = (
            best.unwrap_or(usize::MAX),
            LiveGame {
                players: table.players(),
                board: table.game.board.clone(),
            },
        );
        ranked.push((rank, game));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, game)| game).collect()
}
