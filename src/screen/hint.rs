//! A hint in a game against the computer: the move that Hard would make.

use noughts_games::engine::{Level, classic};
use noughts_games::rules::{Cell, Kind};

use super::download::Download;
use super::effect::Effect;
use super::model::{Hint, Model};
use super::phrase::Phrase;
use super::solo::Solo;

impl Model {
    pub(super) fn ask_for_hint(&mut self) -> Vec<Effect> {
        let table = self.table();
        match self.solo().filter(|_| table.can.play) {
            None => self.whisper = Some(Phrase("It isn't your turn.")),
            Some(_) if self.hint != Hint::Unasked => {}
            Some(solo) if solo.kind() == Kind::Classic => {
                let best = classic::best_moves(&table.board, Level::Hard);
                return self.give_hint(best.first().copied());
            }
            Some(solo) => {
                let question = solo.question_for(Level::Hard);
                self.hint = Hint::Asked;
                return vec![Effect::Consult(question)];
            }
        }
        Vec::new()
    }

    /// The worker's answer to `question`, or `None` if it failed. The game may have moved on.
    pub fn hear_computer(&mut self, question: &[u8], answer: Option<Cell>) -> Vec<Effect> {
        let for_hint = self.solo().map(|solo| solo.question_for(Level::Hard));
        match self.hint == Hint::Asked && for_hint.as_deref() == Some(question) {
            true => self.give_hint(answer),
            false => self.hear_move(question, answer),
        }
    }

    fn give_hint(&mut self, cell: Option<Cell>) -> Vec<Effect> {
        let Some(cell) = cell else {
            self.hint = Hint::Unasked;
            self.hear_download(Download::Failed);
            return Vec::new();
        };
        let effects = self.change_solo(&Solo::note_help);
        self.hint = Hint::Given(cell);
        effects
    }
}
