//! One table of a group, as the two-person room that the ordinary rules can be run on.

use noughts_games::rules::Mark;

use crate::identity::{Name, PlayerId};
use crate::results::{Proposal, Record};
use crate::room::Room;
use crate::table::charter::Format;
use crate::table::hall::Match;
use crate::table::{Draft, Member, Place, State, Table};

pub struct Sitting {
    /// Its clocks run on between changes.
    pub table: Match,
    pub state: State,
}

impl Match {
    /// A game just put on a table, with a whole turn on its clock.
    pub fn of(game: Record, format: Format) -> Match {
        let mut table = Match {
            game,
            away: [None; 2],
            clocks: Default::default(),
            grace_used: false,
            is_server_lost: false,
            attestation: None,
            warrants: [None; 2],
            pauses: Default::default(),
            talks: Default::default(),
            is_closed: false,
        };
        let limit = format.turn_limit.millis();
        (table.clocks.turn_left, table.clocks.other_left) = (limit, limit);
        table
    }

    pub fn players(&self) -> [PlayerId; 2] {
        Mark::BOTH.map(|mark| self.game.terms.player(mark))
    }

    pub fn seats(&self, id: PlayerId) -> bool {
        self.game.terms.mark_of(id).is_some()
    }
}

impl Sitting {
    pub fn of(table: Match, format: Format) -> Sitting {
        let Match { game, away, .. } = &table;
        let member = |mark: Mark| {
            let key = game.terms.players[mark as usize];
            Member {
                place: Place::Seated { mark, ticket: 0 },
                away: away[mark as usize],
                has_moved: game.board.ply() > 0,
                ..Member::new(key.id(), Some(key), Name::of(key.id()))
            }
        };
        let x = game.terms.players[0];
        let mut state = State::founded_by(x, Name::of(x.id()), true);
        let roster = &mut state.roster;
        roster.members = Mark::BOTH.map(member).into();
        (roster.settings.kind, roster.settings.turn_limit) = (game.terms.kind, format.turn_limit);
        (roster.is_tournament, roster.is_server_lost) = (true, table.is_server_lost);
        state.table = Table {
            game: Some(game.clone()),
            round: game.terms.number,
            grace_used: table.grace_used,
            last: state.result_of(game),
            attestation: table.attestation.into_iter().collect(),
            warrants: table.warrants,
            pauses: table.pauses,
            talks: table.talks.clone(),
            ..Table::default()
        };
        Sitting { table, state }
    }

    /// What was proposed at `before` and has been turned down. A match carries no news to say so.
    pub fn declined_since(&self, before: &Table) -> Option<Proposal> {
        let now = &self.state.table;
        // A new owner may never have heard of it.
        let was_heard = now.id() == before.id() && now.talks.made_at == before.talks.made_at;
        let is_declined = was_heard && now.talks.open.is_none() && !now.is_over();
        before
            .talks
            .open
            .as_deref()
            .copied()
            .filter(|_| is_declined)
    }

    /// The table after `edit`, and whatever follows from it. Where an ordinary room would free a
    /// seat or start another game, it closes.
    pub fn after(&self, owner: &Room, edit: impl FnOnce(&mut Draft)) -> Match {
        let (before, id) = (&self.table, self.state.table.id());
        let (results, signer) = (owner.results(), &owner.player().signer);
        let mut draft = Draft::of(self.state.clone(), before.clocks, results, signer, id.0);
        edit(&mut draft);
        draft.settle();
        let change = draft.differences_from(&self.state);
        let state = change.applied_to(&self.state);
        let game = state.table.game.clone().filter(|it| it.terms.id == id);
        Match {
            is_closed: !state.is_paired() || game.as_ref().is_none_or(Record::is_over),
            game: game.unwrap_or_else(|| before.game.clone()),
            away: before.players().map(|id| state.member(id)?.away),
            clocks: change.clocks,
            grace_used: state.table.grace_used,
            is_server_lost: state.roster.is_server_lost,
            attestation: state.table.attestation.into_iter().find(|it| it.game == id),
            warrants: state.table.warrants,
            pauses: state.table.pauses,
            talks: state.table.talks,
        }
    }
}
