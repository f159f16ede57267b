//! Release 1's state: one value for everything, with its countdowns inside.

use crate::authority::Version;
use crate::formats::Freeze;
use crate::formats::migrate::state_1_to_2;
pub use crate::formats::storage1::State;
use crate::formats::storage1::{Away, Forfeit, Game, Member};
use crate::room::{self, Countdowns, GameResult, News, Place, Table};
use crate::timing::Millis;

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
            id: member.id.freeze(),
            name: member.name.shortened().freeze(),
            place: match member.place {
                Place::Seated { .. } | Place::Queued { .. } if is_outgrown => Place::Watching,
                place => place,
            }
            .freeze(),
            score: roster.ledger.score(member.id).freeze(),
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
            News::Reset(by) => Some(by.name.shortened().freeze()),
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
            owner: roster.owner.freeze(),
            members: roster.members.iter().map(member).collect(),
            game: Game {
                id: table.id().freeze(),
                moves: (table.board()).map_or(Vec::new(), |board| board.freeze().moves),
                paired: table.game.is_some(),
                forfeit: forfeit.map(|it| Forfeit {
                    loser: it.loser.freeze(),
                    reason: it.reason.freeze(),
                }),
                clock_ms: short(clocks.turn_left),
                grace_used: table.grace_used,
                over_ms: short(clocks.over_for),
                reset_by: reset_by.filter(|_| table.ply() == 0),
            },
            winner_stays: roster.settings.winner_stays,
            turn_limit: roster.settings.turn_limit.freeze(),
            last: last.as_ref().map(|last| {
                GameResult {
                    x: last.x.shortened(),
                    o: last.o.shortened(),
                    ..*last
                }
                .freeze()
            }),
            finished: roster.ledger.finished,
            started: round,
            forgotten: strangers
                .fold(roster.ledger.forgotten, |sum, (_, it)| sum.plus(*it))
                .freeze(),
            tickets: roster.tickets,
        }
    }

    pub fn convert(self) -> Option<(Version, room::State, Countdowns)> {
        let room = state_1_to_2(self);
        let (version, clocks) = Freeze::thaw((room.version, room.clocks))?;
        Some((version, Freeze::thaw(room.state)?, clocks))
    }
}
