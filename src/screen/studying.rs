//! The room's side of the study, which has the screen while the page stays in its room.

use noughts_core::formats::pack_transcript;
use noughts_core::identity::{Name, RoomName};
use noughts_core::results::Transcript;
use noughts_core::room::Stage;
use noughts_core::session::Command;
use noughts_games::rules::Mark;

use super::effect::Effect;
use super::intent::Intent;
use super::message::{Order, Place, Report};
use super::model::{Model, Studying};
use super::phrase::Phrase;

impl Model {
    pub(super) fn study(&mut self, place: Place) -> Vec<Effect> {
        (self.studying, self.has_moved_on) = (Studying::Loading, false);
        vec![Effect::Study(Order::Open(place))]
    }

    /// The game that has just ended on the board.
    pub(super) fn review(&mut self) -> Vec<Effect> {
        let table = self.table();
        let Stage::Over { winner, reason } = table.stage else {
            return Vec::new();
        };
        let names = match (&self.view().last, self.solo()) {
            (Some(result), None) => [Some(result.x.clone()), Some(result.o.clone())],
            _ => Mark::BOTH.map(|mark| Name::tidy(&table.player(mark)?.who.name)),
        };
        let board = table.board;
        let game = pack_transcript(&Transcript {
            board,
            winner,
            reason,
            names,
        });
        self.study(Place::Review {
            game,
            you: table.seat,
        })
    }

    /// The address has a shared game in place of a room.
    pub fn open_shared(&mut self, game: Vec<u8>) -> Vec<Effect> {
        if self.shared.as_ref() == Some(&game) {
            return Vec::new();
        }
        let mut effects = self.forget_room();
        self.shared = Some(game.clone());
        effects.push(Effect::Send(Command::Exit));
        effects.extend(self.study(Place::Review { game, you: None }));
        effects
    }

    pub fn hear_study(&mut self, report: Report) -> Vec<Effect> {
        match report {
            Report::Depth(0) if !self.is_studying() => Vec::new(),
            Report::Depth(0) if self.shared.is_some() => vec![Effect::NewRoom],
            Report::Depth(0) => {
                self.studying = Studying::No;
                vec![self.readiness()]
            }
            // The player has done something else while it loaded.
            Report::Depth(_) if self.studying == Studying::No => vec![Effect::Study(Order::Close)],
            Report::Depth(depth) => {
                self.studying = Studying::Open(depth);
                vec![self.readiness()]
            }
            Report::Visit(room) => self.apply(Intent::Visit(room)),
            Report::Solo(kind, level) => self.apply(Intent::ResumeSolo(kind, level)),
            Report::Forgot(room) => {
                self.recent.retain(|it| it.room.as_str() != room);
                vec![Effect::Send(Command::Forgot(room))]
            }
        }
    }

    pub fn fail_to_study(&mut self) {
        if self.studying == Studying::Loading {
            self.studying = Studying::No;
            self.whisper = Some(Phrase(
                "That didn't load. Check your connection, and try again.",
            ));
        }
    }

    pub(super) fn visit(&mut self, room: &str) -> Vec<Effect> {
        match RoomName::parse(room, str::to_owned) {
            Ok(Some(room)) if !self.is_in(room.as_str()) => vec![Effect::GoTo(room)],
            _ => self.switch_table(&|solos| solos.turn_to(None)),
        }
    }
}
