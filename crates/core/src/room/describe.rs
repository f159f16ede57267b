//! Works out the [`View`] of a room.

use noughts_authority::Node;
use noughts_authority::timing::{Millis, SECOND};
use noughts_games::rules::{Board, Mark};

use super::held::Room;
use super::shared_room::SharedRoom;
use super::view::{Allowed, Claimant, Connection, Countdown, Person, Stage, Standing, View};
use super::{by_link, invitation};
use crate::identity::PlayerId;
use crate::results::{GameId, GameResult, Motion, Pair, Reason, Score, Series};
use crate::table::{Member, News, Numbered, Pace, Place, Readiness, Request, Settings, State};
use crate::timing::{PAUSE, PLAY_AGAIN_AFTER};

impl View {
    pub fn of(node: &Node<dyn SharedRoom>) -> View {
        let room = node.replica().room();
        let (state, clocks) = (room.state(), room.clocks());
        let connection = node.connection();
        let outside = View {
            connection,
            name: room.name().as_str().to_owned(),
            settings: expected_settings(state.roster.settings, node.pending()),
            news: room.player().inbox.news(),
            has_unread_news: room.player().inbox.has_unread(),
            last: room.given_up(),
            first_move: room.memory().first_move,
            ..View::default()
        };
        let is_outside = matches!(
            connection,
            Connection::Full | Connection::Left | Connection::Displaced
        );
        if node.version().epoch == 0 || is_outside {
            return outside;
        }
        let table = &state.table;
        let stage = match table.ending() {
            Some((winner, reason)) => Stage::Over { winner, reason },
            None if state.is_paired() => Stage::Turn(table.turn()),
            None => Stage::Waiting,
        };
        let turn_limit = state.roster.settings.turn_limit;
        let limit = turn_limit.seconds().filter(|_| table.pace == Pace::Live);
        let (player, claim) = (
            room.player(),
            state.member(room.me()).and_then(|it| it.claim.as_ref()),
        );
        let countdown = |limit| Countdown {
            seconds: seconds(clocks.turn_left),
            limit,
            running: state.is_clock_running() && connection == Connection::Live,
            other: turn_limit
                .is_for_whole_game()
                .then(|| seconds(clocks.other_left)),
        };
        let pause = seconds(PAUSE.saturating_sub(clocks.over_for));
        View {
            is_owner: node.is_owner(),
            seat: room.seat(),
            game: table.id(),
            board: (table.board().cloned())
                .filter(|_| stage != Stage::Waiting)
                .unwrap_or_else(|| Board::new(outside.settings.kind)),
            stage,
            sent: room.player().pending_move(state).map(|step| step.cell),
            clock: limit
                .filter(|_| matches!(stage, Stage::Turn(_)))
                .map(countdown),
            next_game_in: (table.is_over() && state.is_rotating()).then_some(pause),
            pair: pair(room),
            is_unsigned: table.is_unsigned(),
            is_declared: table.game.as_ref().is_some_and(|it| it.accused().is_some()),
            people: people(room),
            arrivals: state.roster.members.iter().map(|it| it.id).collect(),
            last: table.last.clone().filter(|last| is_borne_out(last, room)),
            played_by: played_by(room, &outside.news),
            can: allowed(room, connection),
            letter: by_link::write(room),
            is_move_unseen: room.memory().is_move_unseen,
            is_by_link: table.pace != Pace::Live,
            // A single one is an inviter's own.
            dealt: (table.game.iter().map(|it| it.terms.opening.dealt))
                .find(|&it| it > 1)
                .unwrap_or(0),
            has_begun: table.has_begun(),
            is_opening_refused: room.seat().is_some()
                && table
                    .game
                    .iter()
                    .any(|it| !it.is_over() && state.is_paired() && !player.agrees_to(it)),
            series: series(room),
            proposal: table.talks.open.as_deref().copied(),
            invitation: invitation::write(room, outside.settings),
            claimable: player
                .claimable(state)
                .map(|it| state.named(it.id))
                .collect(),
            claiming: claim.map(|it| state.named(it.old)),
            claimant: player.claim_to_answer(state).map(|it| Claimant {
                id: it.new.id(),
                was: state.named(it.old),
            }),
            ..outside
        }
    }
}

/// Rounded up.
fn seconds(ms: Millis) -> u32 {
    ms.div_ceil(SECOND) as u32
}

/// A forfeit and an unsigned game are the owner's word anyway. A line must have its record.
fn is_borne_out(result: &GameResult, room: &Room) -> bool {
    let mut copies = room.results().with_id(result.game);
    result.reason != Reason::Line
        || room.state().roster.ledger.last == Some(result.game)
        || copies.any(|copy| copy.ending() == Some((result.winner, Reason::Line)))
}

fn played_by(room: &Room, news: &[News]) -> Vec<(GameId, [PlayerId; 2])> {
    let table = &room.state().table;
    let told = news.iter().filter_map(|news| match news {
        News::Result(result) | News::Corrected(result) => Some(result),
        _ => None,
    });
    let players = |result: &GameResult| {
        let terms = room.results().with_id(result.game).next()?.terms;
        Some((terms.id, Mark::BOTH.map(|mark| terms.player(mark))))
    };
    told.chain(&table.last).filter_map(players).collect()
}

fn pair(room: &Room) -> Option<Pair> {
    let State { roster, table } = room.state();
    let terms = table
        .game
        .as_ref()
        .filter(|it| it.is_over() || room.state().is_paired())?
        .terms;
    let [x, o] = Mark::BOTH.map(|mark| terms.player(mark));
    let pair = room.player().archive.pair().clone();
    // The ledger does not say who played whom, but that is plain if it has only these two.
    let is_theirs = roster
        .ledger
        .scores
        .iter()
        .all(|(id, _)| [x, o].contains(id));
    let unsigned = if is_theirs && roster.ledger.forgotten.is_blank() {
        roster.ledger.score(x)
    } else {
        Score::default()
    };
    Some(Pair {
        score: pair.score.plus(unsigned),
        ..pair
    })
}

fn series(room: &Room) -> Series {
    let series = room.player().archive.pair().series;
    match &room.state().table.game {
        Some(game) if game.is_over() && game.terms.first_to == series.first_to => series,
        Some(game) => series.going_into(game.terms.first_to),
        None => Series::default(),
    }
}

fn allowed(room: &Room, connection: Connection) -> Allowed {
    let game = room.state().table.id();
    let may = |request| room.may(&request);
    let may_play_again = room.seat().is_some() && may(Request::PlayAgain(game));
    let may_claim = may(Request::ClaimWin(game));
    let would_win = (room.seat()).is_some_and(|it| room.state().would_forfeit(it.other()));
    let has_seen_result = room.clocks().over_for >= PLAY_AGAIN_AFTER;
    Allowed {
        play: room.can_play(),
        play_again: may_play_again && has_seen_result,
        // The wait stands still on a page that is out of touch.
        play_again_soon: may_play_again && !has_seen_result && connection == Connection::Live,
        reset: may(Request::Reset(game)),
        put_back: may(Request::PutBack(game)),
        resume: room.player().resumable(room.state()).is_some(),
        resign: may(Request::Resign(game)),
        offer_draw: room.can_propose(Motion::Draw),
        take_back: room.can_propose(Motion::TakeBack),
        answer: room.proposal_to_answer().is_some(),
        claim_win: may_claim && would_win,
        free_seat: may_claim && !would_win,
        watch: may(Request::Watch),
        queue: may(Request::Queue),
        change_settings: may(Request::WinnerStays(true)),
    }
}

/// Keeps a checkbox from jumping back while its request is on the way.
fn expected_settings(mut settings: Settings, pending: &[Numbered]) -> Settings {
    for asked in pending {
        match asked.request {
            Request::WinnerStays(on) => settings.winner_stays = on,
            Request::TurnLimit(limit) => settings.turn_limit = limit,
            Request::Kind(kind) => settings.kind = kind,
            Request::Match(rule) => settings.adopt(rule),
            _ => {}
        }
    }
    settings
}

fn people(room: &Room) -> Vec<Person> {
    let state = room.state();
    let order = |member: &Member| match member.place {
        Place::Seated { mark, .. } => (0, u32::from(mark == Mark::O)),
        Place::Queued { ticket } => (1, ticket),
        Place::Watching | Place::Left => (2, 0),
    };
    let members = state.roster.members.iter();
    // Someone with several keys is listed under those in use, or else under their latest.
    let standing = |it: &Member| {
        (
            it.away.is_none() || it.mark().is_some(),
            it.away.map(|it| it.order),
        )
    };
    let is_superseded = |member: &Member| {
        let mut keys = room
            .results()
            .persons()
            .keys(member.id)
            .filter_map(|id| state.member(id));
        !standing(member).0
            && keys.any(|it| it.place != Place::Left && standing(it) > standing(member))
    };
    let mut listed: Vec<&Member> = members
        .filter(|it| it.place != Place::Left && !is_superseded(it))
        .collect();
    listed.sort_by_key(|member| order(member));
    let next_up = state.next_up();
    let mut place = 0;
    let describe = |member: &Member| Person {
        id: member.id,
        name: member.name.clone(),
        standing: match member.place {
            Place::Seated { mark, .. } => Standing::Playing(mark),
            Place::Queued { .. } => {
                place += 1;
                let next = next_up == Some(member.id);
                Standing::Queued { place, next }
            }
            Place::Watching | Place::Left => Standing::Watching,
        },
        score: room.score(member.id),
        is_awaited: member.mark().is_some()
            && member
                .away
                .is_some_and(|it| !it.is_witnessed || state.waits_for(member)),
        is_solo: member.readiness == Readiness::Solo && member.away.is_none(),
        is_moving: (member.mark()).is_some_and(|it| state.table.is_paused_for(it)),
        has_moved: member.has_moved,
        reaction: room.player().inbox.reaction_of(member.id),
        is_you: member.id == room.me(),
        is_owner: member.id == state.roster.owner,
        is_away: member.away.is_some(),
        seat_held: (member
            .mark()
            .and_then(|mark| room.clocks().seat_held(state, mark)))
        .map(seconds),
    };
    listed.into_iter().map(describe).collect()
}
