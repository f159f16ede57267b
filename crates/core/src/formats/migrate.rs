//! From each storage format to the next.

use noughts_games::rules::{Board, Mark};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bytes::{append, take};
use super::freeze::Freeze;
use super::{storage1 as v1, storage2 as v2, storage3 as v3};
use crate::identity::{Identity, PlayerId};
use crate::table::charter::is_host;

pub fn saved_1_to_2(
    v1::Saved {
        player,
        moves,
        state,
    }: v1::Saved,
) -> v2::Saved {
    let me = Identity::new(&player.secret).id().0;
    let members = state.iter().flat_map(|it| &it.members);
    let score = members.filter(|it| it.id == me).map(|it| it.score).next();
    let room = state.map(|state| {
        let mut room = state_1_to_2(state);
        room.memory.ledger = room.state.roster.ledger.clone();
        room.memory.own_game = own_game(&room.state, me, &moves);
        room
    });
    v2::Saved {
        player,
        score: score.unwrap_or_default(),
        room,
    }
}

fn state_1_to_2(state: v1::State) -> v2::Room {
    let mut clocks = v2::Countdowns {
        turn_left: state.game.clock_ms.into(),
        over_for: state.game.over_ms.into(),
        away_for: [0; 2],
    };
    // Only ids were kept, which are the first half of a key. A player who has gone is not known.
    let mut players = [[0; 32]; 2];
    for member in &state.members {
        if let v1::Place::Seated { mark, .. } = member.place {
            players[mark as usize][..16].copy_from_slice(&member.id);
            clocks.away_for[mark as usize] = member.away.map_or(0, |it| it.for_ms.into());
        }
    }
    let roster = roster_1_to_2(&state);
    let game = state.game;
    let record = game.paired.then(|| v2::Record {
        terms: v2::Terms {
            id: game.id,
            number: state.started,
            kind: v2::Kind::Classic,
            players,
        },
        moves: game.moves,
        signatures: None,
        forfeit: (game.forfeit).map(|v1::Forfeit { loser, reason }| v2::Forfeit {
            loser,
            reason,
            admission: None,
        }),
    });
    let table = v2::Table {
        game: record,
        round: state.started,
        grace_used: game.grace_used,
        last: state.last,
        ..v2::Table::default()
    };
    v2::Room {
        version: v2::Version {
            epoch: state.epoch,
            seq: state.seq,
        },
        state: v2::State { roster, table },
        clocks,
        memory: v2::Memory::default(),
        hall: None,
    }
}

fn roster_1_to_2(state: &v1::State) -> v2::Roster {
    let has_score = |member: &v1::Member| member.score != v1::Score::default();
    let member = |member: &v1::Member| v2::Member {
        id: member.id,
        key: None,
        name: member.name.clone(),
        place: member.place,
        away: member.away.map(|away| {
            let others = state.members.iter().filter_map(|it| it.away);
            v2::Away {
                order: others.filter(|it| it.for_ms > away.for_ms).count() as u32,
                said_goodbye: away.said_goodbye,
                is_witnessed: true,
                has_lapsed: false,
            }
        }),
        readiness: v2::Readiness::Ready,
        has_moved: has_score(member)
            || matches!(member.place, v1::Place::Seated { mark, .. } if state.game.moves.len() > mark as usize),
        granted: member.granted,
    };
    let reset = state.game.reset_by.clone().map(|name| {
        let by = state.members.iter().find(|it| it.name == name);
        let id = by.map_or(state.owner, |it| it.id);
        v2::Event {
            id: state.game.id as u32,
            news: v2::News::Reset(v2::Named { id, name }),
        }
    });
    let scorers = state.members.iter().filter(|it| has_score(it));
    v2::Roster {
        owner: state.owner,
        members: state.members.iter().map(member).collect(),
        settings: v2::Settings {
            winner_stays: state.winner_stays,
            turn_limit: state.turn_limit,
            kind: v2::Kind::Classic,
        },
        tickets: state.tickets,
        ledger: v2::Ledger {
            finished: state.finished,
            last: state.last.as_ref().map(|last| last.game),
            scores: scorers.map(|it| (it.id, it.score)).collect(),
            forgotten: state.forgotten,
        },
        is_server_lost: false,
        events: reset.into_iter().collect(),
        is_tournament: false,
    }
}

/// The table's game if `me` is playing it, with any move of theirs that the owner had yet to confirm.
fn own_game(
    v2::State { roster, table }: &v2::State,
    me: v1::PlayerId,
    moves: &[v1::Move],
) -> Option<v2::Offer> {
    let seated = |seat: Mark| {
        let is_there =
            |place| matches!(place, v1::Place::Seated { mark, .. } if mark as u8 == seat as u8);
        roster.members.iter().find(|it| is_there(it.place))
    };
    let players = [seated(Mark::X)?, seated(Mark::O)?];
    let seat = players.iter().position(|it| it.id == me)?;
    let mut game = table.game.clone()?;
    let ply = game.moves.len();
    let unconfirmed = moves
        .iter()
        .find(|it| (it.game, it.ply.into()) == (game.terms.id, ply));
    if let Some(step) = unconfirmed.filter(|_| ply % 2 == seat && game.forfeit.is_none()) {
        let (kind, moves) = (game.terms.kind, [&game.moves[..], &[step.cell]].concat());
        game.moves
            .extend(Board::thaw(v3::Board { kind, moves }).map(|_| step.cell));
    }
    Some(v2::Offer {
        game,
        round: table.round,
        names: players.map(|it| it.name.clone()),
        settings: roster.settings,
    })
}

pub fn saved_2_to_3(saved: v2::Saved, room: &str) -> v3::Saved {
    let v2::Player {
        secret,
        session,
        name,
        saved_at,
        in_use,
    } = saved.player;
    let id = Identity::new(&secret).id().0;
    let (memory, last_seen) = match saved.room {
        Some(room) => {
            let last_seen = v3::SavedRoom {
                version: room.version,
                state: state_2_to_3(room.state),
                clocks: v3::Countdowns {
                    turn_left: room.clocks.turn_left,
                    other_left: 0,
                    over_for: room.clocks.over_for,
                    away_for: room.clocks.away_for,
                },
                hall: room.hall.map(hall_2_to_3),
            };
            (room.memory, Some(last_seen))
        }
        None => Default::default(),
    };
    let members = last_seen
        .as_ref()
        .map_or(&[][..], |it| &it.state.roster.members);
    let has_played = saved.score != v2::Score::default()
        || memory
            .own_game
            .as_ref()
            .is_some_and(|it| !it.game.moves.is_empty())
        || members.iter().any(|it| it.id == id && it.has_moved)
        || is_host(PlayerId(id), room);
    let is_group = last_seen.as_ref().is_some_and(|it| it.hall.is_some());
    let own_game = memory.own_game.map(|it| v3::Offer {
        game: record_2_to_3(it.game),
        round: it.round,
        names: it.names,
        settings: settings_2_to_3(it.settings),
        pace: v3::Pace::Live,
        proposal: None,
    });
    let on_table = last_seen.iter().flat_map(|it| &it.state.table.game);
    let mut games = on_table.chain(own_game.iter().map(|it| &it.game));
    let is_carried_over = games.any(|it| it.signatures.is_none())
        || members.iter().any(|it| it.key.is_none())
        || !memory.ledger.scores.is_empty();
    v3::Saved {
        player: v3::Player {
            secret,
            id,
            session,
            // The nearest thing that storage 2 had.
            revision: saved_at,
            saved_at,
            in_use,
            has_played,
            has_had_company: has_played || is_group || members.len() > 1,
            is_elsewhere: false,
            name,
        },
        room: room.to_owned(),
        score: saved.score,
        memory: v3::Memory {
            own_game,
            interrupted: Vec::new(),
            ledger: memory.ledger,
            is_carried_over,
            // Those who have yet to reload cannot be met, so their absence must not count.
            seen: Vec::new(),
            break_ms: memory.break_ms,
            is_move_unseen: memory.is_move_unseen,
            first_move: None,
            first_moves: Vec::new(),
            vouch: None,
            told: None,
            group: None,
        },
        last_seen,
    }
}

fn state_2_to_3(v2::State { roster, table }: v2::State) -> v3::State {
    let undo = |v2::Undo { game, by }| v3::Undo {
        settings: settings_2_to_3(v2::Settings {
            kind: game.terms.kind,
            ..roster.settings
        }),
        game: record_2_to_3(game),
        by,
        left: [0; 2],
    };
    let table = v3::Table {
        game: table.game.map(record_2_to_3),
        round: table.round,
        grace_used: table.grace_used,
        last: widened(&table.last),
        undo: table.undo.map(undo),
        is_put_back: table.is_put_back,
        attestation: table.attestation,
        pace: v3::Pace::Live,
        talks: v3::Talks::default(),
    };
    let member = |it: v2::Member| v3::Member {
        id: it.id,
        key: it.key,
        name: it.name,
        place: it.place,
        away: it.away,
        readiness: it.readiness,
        has_moved: it.has_moved,
        granted: it.granted,
        first_move: None,
        claim: None,
    };
    let roster = v3::Roster {
        owner: roster.owner,
        members: roster.members.into_iter().map(member).collect(),
        settings: settings_2_to_3(roster.settings),
        tickets: roster.tickets,
        ledger: roster.ledger,
        is_server_lost: roster.is_server_lost,
        events: widened(&roster.events),
        is_tournament: roster.is_tournament,
    };
    v3::State { roster, table }
}

fn settings_2_to_3(settings: v2::Settings) -> v3::Settings {
    v3::Settings {
        winner_stays: settings.winner_stays,
        turn_limit: widened(&settings.turn_limit),
        kind: settings.kind,
        first_to: 0,
        fair_openings: false,
    }
}

/// For a type that differs only in that its enums have more variants at their ends, so that the
/// same bytes mean the same.
fn widened<Wider: DeserializeOwned>(value: &impl Serialize) -> Wider {
    take(&mut &append(Vec::new(), value)[..]).expect("a wider type reads what a narrower one wrote")
}

/// Its tables and queue were always stored empty. Nobody counts as seen, as in a room.
fn hall_2_to_3(v2::SavedHall { hall, approvals }: v2::SavedHall) -> v3::SavedHall {
    let away = |entrant| v2::Entrant {
        is_away: true,
        ..entrant
    };
    let signed = |it: v2::SignedCharter| v3::SignedCharter {
        charter: widened(&(it.charter, v3::Book::default())),
        host: it.host,
        signature: it.signature,
    };
    // There is no telling whether the page saw all of a round that it has as over.
    let minutes = hall.finished.map(|round| v3::Minutes {
        round,
        games: Some(0),
        idle: hall
            .entrants
            .iter()
            .map(|it| it.id)
            .filter(|&id| hall.charter.as_ref().is_none_or(|it| it.host[..16] != id))
            .collect(),
        ..v3::Minutes::default()
    });
    let hall = v3::Hall {
        whole_from: hall.whole_from,
        minutes,
        charter: hall.charter.map(signed),
        elapsed: hall.elapsed,
        finished: hall.finished,
        entrants: hall.entrants.into_iter().map(away).collect(),
    };
    v3::SavedHall { hall, approvals }
}

pub fn record_2_to_3(record: v2::Record) -> v3::Record {
    let v2::Terms {
        id,
        number,
        kind,
        players,
    } = record.terms;
    let version = v3::TermsVersion::First;
    v3::Record {
        terms: v3::Terms {
            version,
            first_to: 0,
            opening: v3::Opening::default(),
            id,
            number,
            kind,
            players,
        },
        moves: record.moves,
        signatures: record.signatures,
        forfeit: record.forfeit.map(forfeit_2_to_3),
    }
}

pub fn forfeit_2_to_3(
    v2::Forfeit {
        loser,
        reason,
        admission,
    }: v2::Forfeit,
) -> v3::Forfeit {
    let backing = admission.map_or(v3::Backing::Bare, v3::Backing::Admitted);
    v3::Forfeit {
        loser,
        reason: widened(&reason),
        backing,
    }
}

/// Storage 2 had a line of text for each table, with a letter for each earlier result and then a
/// character for each move, and a line for each of two names. `first_id` tells its games from any others.
pub fn solos_2_to_3(text: &str, first_id: u64) -> Vec<v3::Item> {
    use v3::{Kind::*, Level::*, SoloResult::*};
    const FIRST_CELL: u32 = 0x100;
    let (mut items, mut lines) = (Vec::new(), text.split('\n'));
    let tables = [Classic, Ultimate, Five, Vanishing]
        .into_iter()
        .flat_map(|kind| [Some(Easy), Some(Medium), Some(Hard), None].map(|it| (kind, it)));
    for (table, ((kind, computer), line)) in (0..).zip(tables.zip(&mut lines)) {
        let game = |number: u32, moves, bare_result| v3::SoloGame {
            id: first_id.wrapping_add(table << 32 | u64::from(number)),
            number,
            revision: 0,
            computer,
            left: [v3::Mark::X, v3::Mark::O][number as usize % 2],
            board: v3::Board { kind, moves },
            bare_result,
            is_helped: false,
            played_at: 0,
        };
        let (mut number, mut moves) = (0, Vec::new());
        for c in line.chars() {
            let result = [('L', LeftWon), ('R', RightWon), ('D', Draw)]
                .into_iter()
                .find(|it| it.0 == c);
            if let Some((_, result)) = result {
                items.push(v3::Item::SoloGame(game(number, Vec::new(), Some(result))));
                number += 1;
            } else if let Ok(cell) = u8::try_from(u32::from(c).wrapping_sub(FIRST_CELL)) {
                moves.push(cell);
                if Board::thaw(v3::Board {
                    kind,
                    moves: moves.clone(),
                })
                .is_none()
                {
                    moves.pop();
                }
            }
        }
        if number > 0 || !moves.is_empty() {
            items.push(v3::Item::SoloTable(game(number, moves, None)));
        }
    }
    for (name, value) in ["left", "right"]
        .into_iter()
        .zip(lines)
        .filter(|it| !it.1.is_empty())
    {
        items.push(v3::Item::Setting {
            name: name.into(),
            value: value.into(),
        });
    }
    items
}
