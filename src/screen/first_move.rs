//! The live board of someone who has yet to find an opponent.

use noughts_core::room::Deed;
use noughts_core::session::Command;
use noughts_core::table::{FirstMove, Settings};
use noughts_games::engine::Level;
use noughts_games::rules::Cell;

use super::effect::Effect;
use super::model::{Model, Phase};
use super::phrase::Phrase;

impl Model {
    pub(super) fn is_board_live(&self) -> bool {
        let view = self.view();
        self.phase() == Phase::Invite
            && self.room.group.is_none()
            && (view.seat.is_some() || view.people.is_empty())
    }

    pub(super) fn has_fair_opening(&self) -> bool {
        let (kind, settings) = (self.kind(), self.view().settings);
        !Settings { kind, ..settings }.book().is_empty()
    }

    /// A second tap on the same cell takes it off again.
    pub(super) fn tap_first_move(&mut self, cell: Cell) -> Vec<Effect> {
        if self.has_fair_opening() {
            self.refusal = Some((
                cell,
                Phrase("Fair openings is on, so the first moves are dealt."),
            ));
            return Vec::new();
        }
        let first_move = (self.first_move() != Some(cell)).then_some(FirstMove {
            kind: self.kind(),
            cell,
        });
        vec![Effect::Send(Command::Do(Deed::FirstMove(first_move)))]
    }

    /// The first move is theirs to answer, unless that table has a game to finish.
    pub(super) fn start_solo(&mut self, level: Option<Level>) -> Vec<Effect> {
        let (kind, first_move) = (self.kind(), self.table().hint);
        let mut effects = self.switch_table(&|solos| solos.open(kind, level));
        if let Some(cell) = first_move.filter(|_| self.solo().is_some_and(|it| it.is_free())) {
            effects.retain(|it| !matches!(it, Effect::Think | Effect::Consult(_)));
            effects.extend(self.change_solo(&|solo| solo.open_with(cell)));
            effects.push(Effect::Send(Command::Do(Deed::FirstMove(None))));
        }
        effects
    }
}
