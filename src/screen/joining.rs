//! The ways into a group: by its code, from the room that it was made from, and on arriving.

use noughts_core::identity::{CodeError, JoinCode, RoomName};
use noughts_core::room::Connection;
use noughts_core::session::{Command, Welcome};

use super::download;
use super::effect::Effect;
use super::intent::Intent;
use super::model::Model;
use super::phrase::{Phrase, translated};
use super::sheet::Sheet;

/// Why a code led nowhere.
pub enum DoorError {
    NoAnswer,
    /// With the server's reason, if it gave one.
    Closed(Option<String>),
}

impl Model {
    pub(super) fn try_code(&mut self, typed: &str) -> Vec<Effect> {
        let code = JoinCode::parse(typed);
        let is_new = std::mem::replace(&mut self.code, code.ok()) != code.ok();
        self.code_news = match code {
            Ok(_) => Phrase("Looking for the group…"),
            Err(CodeError::NotEightDigits) => Phrase("A join code has eight digits."),
            Err(CodeError::Mistyped) => Phrase("That code has a mistake in it. Check each digit."),
        }
        .text();
        code.into_iter()
            .filter(|_| is_new)
            .map(Effect::TryCode)
            .collect()
    }

    /// What came of `code`. The player may have tried another since, or given up.
    pub fn hear_door(
        &mut self,
        code: JoinCode,
        answer: Result<RoomName, DoorError>,
    ) -> Vec<Effect> {
        if self.code.take_if(|it| *it == code).is_none() {
            return Vec::new();
        }
        self.code_news = match answer {
            Ok(group) => return self.apply(Intent::Visit(group.as_str().into())),
            Err(DoorError::NoAnswer) => Phrase(
                "No group answers to that code. It may be locked, or from an earlier lesson.",
            )
            .text(),
            Err(DoorError::Closed(Some(reason))) => translated(&reason, 0),
            Err(DoorError::Closed(None)) => download::FAILED.text(),
        };
        Vec::new()
    }

    /// To the one that was made from this room.
    pub(super) fn join_group(&self) -> Vec<Effect> {
        let go = |host| {
            [
                Effect::Send(Command::Follow(host)),
                Effect::Follow(RoomName::of_group(host)),
            ]
        };
        self.room.made_group.into_iter().flat_map(go).collect()
    }

    /// Once the sheet that asked has gone.
    pub(super) fn end_of_welcome(&mut self) -> Option<Effect> {
        let has_ended =
            self.is_welcoming && !self.is_asked_name && self.sheet != Some(Sheet::Arrival);
        self.is_welcoming &= !has_ended;
        let id = self.welcomed.filter(|_| has_ended)?;
        Some(Effect::Send(Command::Welcomed(id)))
    }

    /// Once for each player, when the group has let them in. A latecomer finishes their game first.
    pub(super) fn welcome(&mut self) {
        let is_in = self.view().connection == Connection::Live
            && !self.is_mid_game()
            && (self.room.group.as_ref())
                .is_some_and(|it| it.roll.iter().any(|it| it.is_you && !it.is_away));
        let Some((id, welcome)) = self
            .room
            .welcome
            .filter(|it| is_in && Some(it.0) != self.welcomed)
        else {
            return;
        };
        (self.welcomed, self.is_welcoming) = (Some(id), true);
        self.close();
        match welcome {
            Welcome::Back => self.open(Sheet::Arrival),
            Welcome::New => {
                self.open(Sheet::Name);
                (self.is_asked_name, self.draft) = (true, 0);
            }
        }
    }
}
