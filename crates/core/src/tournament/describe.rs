//! Works out the [`GroupView`].

use noughts_authority::Purpose;
use noughts_authority::timing::SECOND;
use noughts_games::rules::{Board, Mark};

use super::held::Group;
use crate::results::GameResult;
use crate::room::group_view::{Entry, GroupView, LiveGame, Progress};
use crate::room::{Allowed, Stage, View};
use crate::table::charter::Format;
use crate::table::{Named, News};
use crate::timing::{LAST_MINUTE, RESULT_KEPT};

/// Also makes the `view` of this player's table fit a tournament.
pub fn describe(group: &Group, view: &mut View) -> GroupView {
    let (charter, book, is_host) = (group.charter(), group.book(), group.is_host(group.me()));
    let lesson = book.and_then(|it| it.lesson);
    let began_at = group.kept().map_or(0, |it| it.began_at);
    let is_another_lesson = lesson.is_some_and(|it| 0 < began_at && began_at < it.began_at);
    let (progress, left) = match group.round() {
        None => (Progress::Lobby, 0),
        Some(_) if group.open_round().is_some() => {
            (Progress::Playing, group.games_end_in() - LAST_MINUTE)
        }
        Some(_) if group.is_over() && is_another_lesson => (Progress::Lobby, 0),
        Some(_) if group.is_over() => (Progress::Over, 0),
        Some(_) if group.minutes.playoff.is_some() => (Progress::Playoff, 0),
        Some(_) => (Progress::LastGames, group.games_end_in()),
    };
    let is_screen = group.room.purpose() == Purpose::Observer;
    let is_between_rounds = matches!(progress, Progress::Lobby | Progress::Over);
    let next = charter.map(|it| it.format).filter(|_| is_between_rounds);
    let format = next.unwrap_or(group.format());
    if progress == Progress::Lobby || has_done_with_table(group) {
        (view.seat, view.last, view.stage) = (None, None, Stage::Waiting);
    }
    fit_table(group, view, format);
    view.can.change_settings = is_between_rounds && is_host;
    let is_locked = charter.is_some_and(|it| it.locked_to.is_some());
    let roll = &group.ranking.roll;
    let is_here = |it: &&Entry| !it.is_away && (!it.is_host || group.plays(it.standing.id));
    GroupView {
        progress,
        seconds_left: left.div_ceil(SECOND) as u32,
        format,
        extra_minutes: book.map_or(0, |it| it.extra_minutes),
        is_host,
        is_screen,
        knows_host: charter.is_some(),
        host_plays: charter.is_some_and(|it| it.host_plays),
        trusts_names: group.trusts_names(),
        is_locked,
        bar: group.bar(group.me()).filter(|_| !is_screen),
        name: book.and_then(|it| it.name.clone()),
        code: lesson.map(|it| it.code).filter(|_| !is_locked),
        // A pupil who opens the link at home does not open the group.
        keeps_door: is_host
            || (group.owner == group.me() && (group.has_met_host || !is_between_rounds)),
        is_paused: group.is_paused(),
        has_playoff: book.is_some_and(|it| it.has_playoff),
        playoff: (group.minutes.playoff).map(|it| it.map(|id| group.person(id))),
        you: (!is_screen).then(|| group.person(group.me())),
        seated: Mark::BOTH.map(|mark| Some(group.person(view.player(mark)?.id))),
        entries: match progress {
            Progress::Lobby => roll.iter().filter(is_here).cloned().collect(),
            _ => group.ranking.round.entries.clone(),
        },
        round: group.ranking.round.clone(),
        term: group.ranking.term.clone(),
        roll: roll.clone(),
        removed: (charter
            .iter()
            .flat_map(|it| &it.removed)
            .filter(|_| is_host)
            .map(|&id| group.named(id)))
        .collect(),
        claims: claims(group).filter(|_| is_host).collect(),
        games: live_games(group),
    }
}

/// A finished game stays on show only while this player's next may be about to begin.
fn has_done_with_table(group: &Group) -> bool {
    let finished = group.room.state().table.game.iter().find(|it| it.is_over());
    finished.is_some_and(|game| {
        let is_of_round = group
            .round()
            .is_some_and(|it| it.has_game(game.terms.number));
        !is_of_round || !group.plays(group.me()) || group.room.clocks().over_for >= RESULT_KEPT
    })
}

/// Who says that they are someone else, and whom.
fn claims(group: &Group) -> impl Iterator<Item = [Named; 2]> {
    let claims = group
        .entrants
        .iter()
        .filter(|it| !it.is_away)
        .filter_map(|it| Some([it.id, it.claims?]));
    let named = |id| Named {
        id,
        name: group.public_name(id),
    };
    claims
        .filter(|&[new, old]| group.person(new) != group.person(old))
        .map(move |it| it.map(named))
}

/// Those who have played and are not here, for someone who is nobody else yet.
fn claimable(group: &Group) -> Vec<Named> {
    let (me, results) = (group.me(), group.room.results());
    let is_new = !group.is_host(me)
        && group.entrant(me).is_some()
        && group.listed(me).is_none()
        && group.person(me) == me;
    let absent = group
        .ranking
        .roll
        .iter()
        .filter(|it| is_new && it.is_away && !it.is_host);
    let ids = absent.map(|it| it.standing.id);
    let mut named: Vec<Named> = (ids
        .filter(|&id| group.listed(id).is_some() || results.persons().has_signed(id))
        .map(|id| group.named(id)))
    .collect();
    named.sort_by(|a, b| a.name.as_str().cmp(b.name.as_str()));
    named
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
    view.claimable = claimable(group);
    view.claiming = claims(group)
        .find(|[new, _]| new.id == group.me())
        .map(|[_, old]| old);
    if let Some(clock) = &mut view.clock {
        clock.running &= !group.is_paused();
    }
    view.can = Allowed {
        play: view.can.play && !group.is_paused(),
        resign: view.can.resign && view.board.ply() > 0,
        offer_draw: view.can.offer_draw,
        answer: view.can.answer,
        queue: group.entrant(group.me()).is_some_and(|it| it.is_paused),
        ..Allowed::default()
    };
}

fn live_games(group: &Group) -> Vec<LiveGame> {
    // An owner holds every table, and is shown no more of them than any other player.
    let shown = match group.sees_every_table(group.me(), group.room.purpose()) {
        true => usize::MAX,
        false => usize::from(group.is_waiting(group.me())),
    };
    let mut ranked: Vec<(usize, LiveGame)> = Vec::new();
    for table in group.tables.iter().take(shown).map(|it| &it.table) {
        let players = table.players().map(|id| group.person(id));
        let mut entries = group.ranking.round.entries.iter();
        let best = entries.position(|it| players.contains(&it.standing.id));
        let (rank, game) = (
            best.unwrap_or(usize::MAX),
            LiveGame {
                players,
                board: table.game.board.clone(),
            },
        );
        ranked.push((rank, game));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, game)| game).collect()
}
