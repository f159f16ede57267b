//! How the model follows the address bar, and hands out links of its own.

use noughts_core::formats::pack_letter;
use noughts_core::identity::{LinkError, RoomName};
use noughts_core::session::{Command, LinkPayload, Snapshot};

use super::effect::Effect;
use super::handout::Payload;
use super::intent::Topic;
use super::invitation::Invitation;
use super::model::Model;
use super::phrase::Phrase;
use super::sheet::Sheet;

impl Model {
    /// Moves to `room`, unless the page is there already and the link carries nothing more.
    pub fn enter(
        &mut self,
        room: &RoomName,
        invitation: Invitation,
        payload: Option<LinkPayload>,
    ) -> Vec<Effect> {
        let (room, is_new) = (room.as_str().to_owned(), invitation.is_new);
        let is_here = invitation.link == self.invitation.link;
        let command = match payload {
            None | Some(LinkPayload::Screen) if is_here => return Vec::new(),
            None => Command::Enter { room, is_new },
            Some(payload) => Command::Open { room, payload },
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
    pub fn hand_out(&mut self, payload: Payload, packed: &str) -> Vec<Effect> {
        let link = format!("{}?{}={packed}", self.invitation.link, payload.parameter());
        self.close();
        self.open(Sheet::Handout);
        self.handout = Some((payload, link.clone()));
        let message = Phrase("Your move at Noughts").text();
        match payload {
            Payload::Move if self.invitation.can_share => vec![Effect::Share { message, link }],
            Payload::Move => vec![Effect::Copy(link)],
            Payload::Device => Vec::new(),
        }
    }

    /// A link that could not be copied is shown, to be copied by hand.
    pub fn hear_clipboard(&mut self, has_copied: bool) {
        self.copied = Some(has_copied);
        if !has_copied && self.sheet.is_none() && self.room.group.is_none() {
            self.open(Sheet::Invitation);
        }
    }

    pub(super) fn pack(&self, payload: Payload) -> Option<Effect> {
        let bytes = match payload {
            Payload::Move => pack_letter(self.view().letter.as_ref()?),
            Payload::Device => self.room.departing.as_ref()?.link.pack(),
        };
        Some(Effect::Pack(payload, bytes))
    }

    /// The room's clock waits for a player who is at a table of their own.
    pub(super) fn readiness(&self) -> Effect {
        Effect::Send(Command::Solo(self.solo().is_some()))
    }

    fn forget_room(&mut self) {
        self.room = Snapshot::default();
        self.invitation = Invitation::default();
        (self.bad_link, self.question, self.declined) = (None, None, None);
        (self.has_had_company, self.sides, self.newcomer) = (false, [None; 2], None);
        (self.aim, self.wish, self.is_computer_stuck) = (None, None, false);
        self.has_invited = false;
        // These are about the browser, and the rest about the room.
        (self.dismissed).retain(|topic| matches!(topic, Topic::Storage | Topic::Damage));
        self.close();
        self.solos.turn_to(None);
    }
}
