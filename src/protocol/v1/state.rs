//! Release 1's state: one value for everything, with its countdowns inside.

use serde::{Deserialize, Serialize};

use crate::authority::Version;
use crate::game::{Board, Cell, Kind, Mark};
use crate::identity::{Key, Name, PlayerId};
use crate::room::{
    self, Countdowns, Event, GameId, GameResult, Ledger, Named, News, Place, Reason, Record,
    Roster, Score, Settings, Table, Terms, TurnLimit,
};
use crate::timing::Millis;

#[derive(Serialize, Deserialize)]
pub struct State {
    epoch: u32,
    seq: u32,
    owner: PlayerId,
    members: Vec<Member>,
    game: Game,
    winner_stays: bool,
    turn_limit: TurnLimit,
    last: Option<GameResult>,
    finished: u32,
    started: u32,
    forgotten: Score,
    tickets: u32,
}

#[derive(Serialize, Deserialize)]
struct Member {
    id: PlayerId,
    name: Name,
    place: Place,
    score: Score,
    away: Option<Away>,
    granted: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Away {
    for_ms: u32,
    said_goodbye: bool,
}

#[derive(Serialize, Deserialize)]
struct Game {
    id: GameId,
    moves: Vec<Cell>,
    paired: bool,
    forfeit: Option<Forfeit>,
    clock_ms: u32,
    grace_used: bool,
    over_ms: u32,
    reset_by: Option<Name>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Forfeit {
    loser: Mark,
    reason: Reason,
}

fn short(ms: Millis) -> u32 {
    ms.try_into().unwrap_or(u32::MAX)
}

impl State {
    pub fn of(Version { epoch, seq }: Version, state: &room::State, clocks: &Countdowns) -> State {
        let room::State { roster, table } = state;
        // With everyone watching an empty table, an old page has nothing to score.
        let (is_outgrown, empty) = (state.has_outgrown_release_1(), Table::default());
        let (round, last) = (table.round, &table.last);
        let table = if is_outgrown { &empty } else { table };
        let member = |member: &room::Member| Member {
            id: member.id,
            name: member.name.shortened(),
            place: match member.place {
                Place::Seated { .. } | Place::Queued { .. } if is_outgrown => Place::Watching,
                place => place,
            },
            score: roster.ledger.score(member.id),
            away: member.away.map(|away| {
                // Of those without a seat, only who has been away longest matters.
                let others = roster.members.iter().filter_map(|it| it.away);
                let later = others.filter(|it| it.order > away.order).count() as u32;
                let away_for = |mark| short(clocks.away_for[mark as usize]);
                Away {
                    for_ms: member.mark().map_or(later, away_for),
                    said_goodbye: away.said_goodbye,
                }
            }),
            granted: member.granted,
        };
        let forfeit = table.game.as_ref().and_then(|game| game.forfeit);
        let reset_by = roster.events.last().and_then(|event| match &event.news {
            News::Reset(by) => Some(by.name.shortened()),
            _ => None,
        });
        // An old page's scores must add up, whoever is missing from its list.
        let strangers = roster
            .ledger
            .scores
            .iter()
            .filter(|(id, _)| state.member(*id).is_none());
        State {
            epoch,
            seq,
            owner: roster.owner,
            members: roster.members.iter().map(member).collect(),
            game: Game {
                id: table.id(),
                moves: (table.board()).map_or(Vec::new(), |board| board.moves().to_vec()),
                paired: table.game.is_some(),
                forfeit: forfeit.map(|it| Forfeit {
                    loser: it.loser,
                    reason: it.reason,
                }),
                clock_ms: short(clocks.turn_left),
                grace_used: table.grace_used,
                over_ms: short(clocks.over_for),
                reset_by: reset_by.filter(|_| table.ply() == 0),
            },
            winner_stays: roster.settings.winner_stays,
            turn_limit: roster.settings.turn_limit,
            last: last.as_ref().map(|last| GameResult {
                x: last.x.shortened(),
                o: last.o.shortened(),
                ..*last
            }),
            finished: roster.ledger.finished,
            started: round,
            forgotten: strangers.fold(roster.ledger.forgotten, |sum, (_, it)| sum.plus(*it)),
            tickets: roster.tickets,
        }
    }

    pub fn convert(self) -> Option<(Version, room::State, Countdowns)> {
        let board = Board::replay(Kind::Classic, &self.game.moves).ok()?;
        let mut ledger = Ledger {
            finished: self.finished,
            last: self.last.as_ref().map(|last| last.game),
            scores: Vec::new(),
            forgotten: self.forgotten,
        };
        let mut clocks = Countdowns {
            turn_left: self.game.clock_ms.into(),
            over_for: self.game.over_ms.into(),
            away_for: [0; 2],
        };
        // A player who has gone from a finished game is no longer known.
        let mut players = [PlayerId([0; 16]); 2];
        let mut members = Vec::new();
        for member in &self.members {
            ledger.credit(member.id, member.score);
            if let Place::Seated { mark, .. } = member.place {
                players[mark as usize] = member.id;
                clocks.away_for[mark as usize] = member.away.map_or(0, |it| it.for_ms.into());
            }
            let away = member.away.map(|away| {
                let others = self.members.iter().filter_map(|it| it.away);
                room::Away {
                    order: others.filter(|it| it.for_ms > away.for_ms).count() as u32,
                    said_goodbye: away.said_goodbye,
                    is_witnessed: true,
                    has_lapsed: false,
                }
            });
            let has_moved = |mark| board.ply() > mark as u8;
            members.push(room::Member {
                place: member.place,
                away,
                has_moved: !member.score.is_blank()
                    || matches!(member.place, Place::Seated { mark, .. } if has_moved(mark)),
                granted: member.granted,
                ..room::Member::new(member.id, None, member.name.clone())
            });
        }
        let game = self.game;
        let terms = Terms {
            id: game.id,
            number: self.started,
            kind: Kind::Classic,
            players: players.map(Key::unknown),
        };
        let record = game.paired.then_some(Record {
            terms,
            board,
            signatures: None,
            forfeit: (game.forfeit).map(|Forfeit { loser, reason }| room::Forfeit {
                loser,
                reason,
                admission: None,
            }),
        });
        let reset = game.reset_by.map(|name| {
            let id = members
                .iter()
                .find(|it| it.name == name)
                .map_or(self.owner, |it| it.id);
            Event {
                id: game.id.0 as u32,
                news: News::Reset(Named { id, name }),
            }
        });
        let roster = Roster {
            owner: self.owner,
            members,
            settings: Settings {
                winner_stays: self.winner_stays,
                turn_limit: self.turn_limit,
                kind: Kind::Classic,
            },
            tickets: self.tickets,
            ledger,
            is_server_lost: false,
            events: reset.into_iter().collect(),
            is_tournament: false,
        };
        let table = Table {
            game: record,
            round: self.started,
            grace_used: game.grace_used,
            last: self.last,
            ..Table::default()
        };
        let (epoch, seq) = (self.epoch, self.seq);
        Some((
            Version { epoch, seq },
            room::State { roster, table },
            clocks,
        ))
    }
}
