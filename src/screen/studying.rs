//! The room's side of the study, which has the screen while the page stays in its room.

use noughts_core::formats::pack_transcript;
use noughts_core::identity::{Name, RoomName};
use noughts_core::protocol::Slide;
use noughts_core::results::Transcript;
use noughts_core::room::Stage;
use noughts_core::session::Command;
use noughts_games::rules::Mark;

use super::download::Download;
use super::effect::Effect;
use super::intent::Intent;
use super::message::{Order, Place, Report};
use super::model::{Model, Studying};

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
                let is_projected = matches!(self.room.slide, Some(Slide::Review(..)));
                let taking_off = is_projected.then_some(Effect::Send(Command::Project(None)));
                taking_off.into_iter().chain([self.readiness()]).collect()
            }
            // The player has done something else while it loaded.
            Report::Depth(_) if self.studying == Studying::No => vec![Effect::Study(Order::Close)],
            Report::Depth(depth) => {
                self.studying = Studying::Open(depth);
                vec![self.readiness()]
            }
            Report::Ply(ply) => match &self.room.slide {
                Some(Slide::Review(game, _)) if !self.is_big_screen() => {
                    vec![Effect::Send(Command::Project(Some(Slide::Review(
                        game.clone(),
                        ply,
                    ))))]
                }
                _ => Vec::new(),
            },
            Report::Visit(room) => self.apply(Intent::Visit(room)),
            Report::Solo(kind, level) => self.apply(Intent::ResumeSolo(kind, level)),
            Report::Forgot(room) => {
                self.recent.retain(|it| it.room.as_str() != room);
                vec![Effect::Send(Command::Forgot(room))]
            }
        }
    }

    /// A big screen shows the review that the host has open, at the same move.
    pub(super) fn follow_slide(&mut self, before: Option<Slide>) -> Vec<Effect> {
        if before == self.room.slide || !self.is_big_screen() {
            return Vec::new();
        }
        let Some(Slide::Review(game, ply)) = self.room.slide.clone() else {
            let closing = self.is_studying().then_some(Effect::Study(Order::Close));
            self.studying = Studying::No;
            return closing.into_iter().collect();
        };
        let mut effects = match before {
            Some(Slide::Review(same, _)) if same == game && self.studying != Studying::No => {
                Vec::new()
            }
            _ if self.is_studying() => vec![Effect::Study(Order::Open(Place::Review {
                game,
                you: None,
            }))],
            _ => self.study(Place::Review { game, you: None }),
        };
        effects.push(Effect::Study(Order::Show(ply)));
        effects
    }

    fn is_big_screen(&self) -> bool {
        self.room.group.as_ref().is_some_and(|it| it.is_screen)
    }

    pub fn fail_to_study(&mut self) {
        if self.studying == Studying::Loading {
            self.studying = Studying::No;
            self.hear_download(Download::Failed);
        }
    }

    pub(super) fn visit(&mut self, room: &str) -> Vec<Effect> {
        match RoomName::parse(room, str::to_owned) {
            Ok(Some(room)) if !self.is_in(room.as_str()) => vec![Effect::GoTo(room)],
            _ => self.switch_table(&|solos| solos.turn_to(None)),
        }
    }
}
