//! How the model follows the address bar, and hands out links of its own.

use super::effect::Effect;
use super::handout::Parcel;
use super::invitation::Invitation;
use super::model::Model;
use super::phrase::Phrase;
use crate::endpoint::{Cargo, Command, Snapshot};
use crate::formats::pack_letter;
use crate::identity::{LinkError, RoomName};

impl Model {
    /// Moves to `room`, unless the page is there already and the link carries nothing more.
    pub fn enter(
        &mut self,
        room: &RoomName,
        invitation: Invitation,
        cargo: Option<Cargo>,
    ) -> Vec<Effect> {
        let (room, is_new) = (room.as_str().to_owned(), invitation.is_new);
        let is_here = invitation.link == self.invitation.link;
        let command = match cargo {
            None | Some(Cargo::Screen) if is_here => return Vec::new(),
            None => Command::Enter { room, is_new },
            Some(cargo) => Command::Open { room, cargo },
        };
        if !is_here {
            self.forget_room();
            self.invitation = invitation;
        }
        vec![self.readiness(), Effect::Send(command)]
    }

    /// The address has changed to one that names no room.
    pub fn refuse_link(&mut self, error: LinkError) -> Vec<Effect> {
        self.forget_room();
        self.bad_link = Some(error);
        vec![Effect::Send(Command::Exit)]
    }

    /// Shows the link that carries `packed`, which is in base64, and sends a move on its way.
    pub fn hand_out(&mut self, parcel: Parcel, packed: &str) -> Vec<Effect> {
        let link = format!("{}?{}={packed}", self.invitation.link, parcel.parameter());
        (self.handout, self.copied) = (Some((parcel, link.clone())), None);
        self.is_moving |= parcel == Parcel::Player;
        let message = Phrase("Your move at Noughts").text();
        let mut effects = vec![Effect::ShowHandout];
        effects.extend(match parcel {
            Parcel::Move if self.invitation.can_share => Some(Effect::Share { message, link }),
            Parcel::Move => Some(Effect::Copy(link)),
            Parcel::Player => None,
        });
        effects
    }

    pub(super) fn pack(&self, parcel: Parcel) -> Option<Effect> {
        let bytes = match parcel {
            Parcel::Move => pack_letter(self.view().letter.as_ref()?),
            Parcel::Player => self.room.pass.as_ref()?.pack(),
        };
        Some(Effect::Pack(parcel, bytes))
    }

    /// The room's clock waits for a player who is at a table of their own.
    pub(super) fn readiness(&self) -> Effect {
        Effect::Send(Command::Solo(self.solo().is_some()))
    }

    fn forget_room(&mut self) {
        self.room = Snapshot::default();
        self.invitation = Invitation::default();
        (self.bad_link, self.question, self.copied) = (None, None, None);
        (self.has_had_company, self.sides, self.newcomer) = (false, [None; 2], None);
        (self.aim, self.wish, self.is_computer_stuck) = (None, None, false);
        (self.handout, self.is_moving, self.declined) = (None, false, None);
        self.solos.turn_to(None);
    }
}
