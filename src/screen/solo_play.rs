//! How the model changes at the page's own tables.

use noughts_core::formats::SoloGame;
use noughts_games::rules::{Cell, Kind};

use super::effect::Effect;
use super::model::{Hint, Model};
use super::solo::Solo;
use super::solos::Solos;

impl Model {
    /// `seed` must be random.
    pub fn new(seed: u64) -> Model {
        Model {
            solos: Solos::new(seed),
            ..Model::default()
        }
    }

    /// Takes the games that storage has on the tables, which another tab may have played on.
    pub fn restore_solos(&mut self, games: Vec<SoloGame>) -> Vec<Effect> {
        let before = self.table().board;
        for game in games {
            if let Some(table) = self.solos.table_of(&game) {
                table.restore(game);
            }
        }
        match self.table().board == before {
            true => Vec::new(),
            false => self.change_solo(&|_| {}),
        }
    }

    /// Takes in games that have left the tables. Each counts once, however often it comes.
    pub fn recall_solos(&mut self, games: &[SoloGame]) {
        for game in games {
            if let Some(table) = self.solos.table_of(game) {
                table.recall(game);
            }
        }
    }

    /// The browser has come to this place in its history, by a reload or by Back or Forward.
    pub fn turn_to(&mut self, bookmark: Option<usize>) -> Vec<Effect> {
        self.close();
        if bookmark == self.solos.bookmark() {
            return Vec::new();
        }
        self.switch_table(&|solos| solos.turn_to(bookmark))
    }

    /// `luck` picks among moves that are equally good.
    pub fn let_computer_play(&mut self, luck: u8) -> Vec<Effect> {
        match self.kind() {
            Kind::Classic => self.change_solo(&|solo| solo.let_computer_play(luck)),
            _ => Vec::new(),
        }
    }

    pub(super) fn hear_move(&mut self, question: &[u8], answer: Option<Cell>) -> Vec<Effect> {
        if self.solo().and_then(Solo::question).as_deref() != Some(question) {
            return Vec::new();
        }
        let Some(cell) = answer.filter(|&cell| self.table().board.check(cell).is_ok()) else {
            self.is_computer_stuck = true;
            return Vec::new();
        };
        self.change_solo(&|solo| solo.place(cell))
    }

    pub(super) fn switch_table(&mut self, switch: &dyn Fn(&mut Solos)) -> Vec<Effect> {
        switch(&mut self.solos);
        let mut effects = self.change_solo(&|_| {});
        effects.push(self.readiness());
        effects.extend(self.solo().map(|_| Effect::RecallSolos));
        effects
    }

    pub(super) fn change_solo(&mut self, change: &dyn Fn(&mut Solo)) -> Vec<Effect> {
        let mut effects = Vec::new();
        (self.refusal, self.aim, self.is_computer_stuck) = (None, None, false);
        self.hint = Hint::Unasked;
        if let Some(solo) = self.solos.current_mut() {
            change(solo);
            if solo.awaits_computer() {
                effects.push(solo.question().map_or(Effect::Think, Effect::Consult));
            }
            effects.extend(solo.take_unsaved().map(Effect::StoreSolo));
        }
        effects
    }
}
