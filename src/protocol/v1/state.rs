//! Release 1's state: one value for everything, with its countdowns inside.

use serde::{Deserialize, Serialize};

use crate::authority::Version;
use crate::game::{Board, Mark};
use crate::identity::{Name, PlayerId};
use crate::room::{
    self, Change, Countdowns, GameId, GameResult, Ledger, Place, Reason, Record, Roster, Score,
    Settings, Table,
};
use crate::timing::Millis;

#[derive(Serialize, Deserialize)]
pub struct State {
    epoch: u32,
    seq: u32,
    owner: PlayerId,
    members: Vec<Member>,
    game: Game,
    settings: Settings,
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
    board: Board,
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
    pub fn of(Version { epoch, seq }: Version, Change { state, clocks }: &Change) -> State {
        let room::State { roster, table } = state;
        let member = |member: &room::Member| Member {
            id: member.id,
            name: member.name.clone(),
            place: member.place,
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
        State {
            epoch,
            seq,
            owner: roster.owner,
            members: roster.members.iter().map(member).collect(),
            game: Game {
                id: table.id(),
                board: table.board(),
                paired: table.game.is_some(),
                forfeit: forfeit.map(|it| Forfeit {
                    loser: it.loser,
                    reason: it.reason,
                }),
                clock_ms: short(clocks.turn_left),
                grace_used: table.grace_used,
                over_ms: short(clocks.over_for),
                reset_by: table.reset_by.clone(),
            },
            settings: roster.settings,
            last: table.last.clone(),
            finished: roster.ledger.finished,
            started: table.started,
            forgotten: roster.ledger.forgotten,
            tickets: roster.tickets,
        }
    }

    pub fn convert(self) -> (Version, Change) {
        let mut ledger = Ledger {
            finished: self.finished,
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
                }
            });
            members.push(room::Member {
                id: member.id,
                name: member.name.clone(),
                place: member.place,
                away,
                granted: member.granted,
            });
        }
        let game = self.game;
        let record = game.paired.then_some(Record {
            id: game.id,
            players,
            board: game.board,
            forfeit: (game.forfeit)
                .map(|Forfeit { loser, reason }| room::Forfeit { loser, reason }),
        });
        let roster = Roster {
            owner: self.owner,
            members,
            settings: self.settings,
            tickets: self.tickets,
            ledger,
        };
        let table = Table {
            game: record,
            started: self.started,
            grace_used: game.grace_used,
            last: self.last,
            reset_by: game.reset_by,
        };
        let (epoch, seq, state) = (self.epoch, self.seq, room::State { roster, table });
        (Version { epoch, seq }, Change { state, clocks })
    }
}
