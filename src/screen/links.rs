//! How the model follows the address bar, and hands out links of its own.

use noughts_core::formats::{pack_invitation, pack_letter};
use noughts_core::identity::{LinkError, Name, RoomName};
use noughts_core::room::Deed;
use noughts_core::session::{Command, LinkPayload, Snapshot};
use noughts_core::storage::Setting;

use super::effect::Effect;
use super::intent::Topic;
use super::invitation::{self, Invitation};
use super::message::Order;
use super::model::{Model, Studying};
use super::payload::Payload;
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
            None | Some(LinkPayload::Screen | LinkPayload::Invitation(_)) if is_here => {
                return Vec::new();
            }
            None => Command::Enter { room, is_new },
            Some(payload) => Command::Open { room, payload },
        };
        let mut effects = Vec::new();
        if !is_here {
            effects = self.forget_room();
            self.invitation = invitation;
        }
        effects.extend([self.readiness(), Effect::Send(command)]);
        effects
    }

    /// The address has changed to one that names no room.
    pub fn refuse_link(&mut self, error: LinkError) -> Vec<Effect> {
        let mut effects = self.forget_room();
        self.bad_link = Some(error);
        effects.push(Effect::Send(Command::Exit));
        effects
    }

    /// By the share sheet where there is one, and otherwise by the clipboard.
    pub(super) fn send(&mut self, payload: Payload) -> Vec<Effect> {
        let Some(link) = self.link(payload) else {
            return Vec::new();
        };
        let mut effects = Vec::new();
        let mut message = invitation::message(&self.view().name, &self.you());
        if payload == Payload::Move {
            message = Phrase("Your move at Noughts").text();
            effects.push(Effect::Send(Command::Do(Deed::Send)));
            self.hand_out(payload);
        }
        effects.push(match self.invitation.can_share {
            true => Effect::Share { message, link },
            false => Effect::Copy(link),
        });
        // Afterwards, so that inviting is still one tap.
        let is_nameless = Name::tidy(&self.view().name).is_some_and(|it| it.is_generated());
        if is_nameless
            && self.room.group.is_none()
            && !std::mem::replace(&mut self.is_introduced, true)
        {
            self.open(Sheet::Name);
            (self.introducing, self.draft) = (Some(payload), 0);
            effects.push(Effect::switch(Setting::Introduced, true));
        }
        effects
    }

    pub(super) fn hand_out(&mut self, payload: Payload) {
        self.close();
        self.open(Sheet::Handout);
        self.handout = self.link(payload).map(|link| (payload, link));
    }

    /// A link that could not be copied is shown, to be copied by hand.
    pub fn hear_clipboard(&mut self, has_copied: bool) {
        self.copied = Some(has_copied);
        let is_in_sight =
            self.sheet.is_some() && self.introducing.take_if(|_| !has_copied).is_none();
        if !has_copied && !is_in_sight && self.room.group.is_none() {
            self.open(match self.handout {
                Some(_) => Sheet::Handout,
                None => Sheet::Invitation,
            });
        }
    }

    /// An invitation with no game to carry is the room's own link.
    pub(super) fn link(&self, payload: Payload) -> Option<String> {
        let (view, room) = (self.view(), self.invitation.link.clone());
        let bytes = match (payload, &view.invitation) {
            (Payload::Invitation, None) => return Some(room),
            (Payload::Invitation, Some(invitation)) => pack_invitation(invitation),
            (Payload::Move, _) => pack_letter(view.letter.as_ref()?),
            (Payload::Device, _) => self.room.departing.as_ref()?.link.pack(),
        };
        Some(room + &payload.spell(&bytes))
    }

    /// The room's clock waits for a player who is at a table of their own. A tournament's does not.
    pub(super) fn readiness(&self) -> Effect {
        let is_studying = self.is_studying() && self.room.group.is_none();
        Effect::Send(Command::Solo(self.solo().is_some() || is_studying))
    }

    pub(super) fn forget_room(&mut self) -> Vec<Effect> {
        self.room = Snapshot::default();
        self.invitation = Invitation::default();
        (self.bad_link, self.question, self.declined) = (None, None, None);
        (self.has_had_company, self.sides, self.newcomer) = (false, [None; 2], None);
        (self.aim, self.wish, self.is_computer_stuck) = (None, None, false);
        (self.has_invited, self.is_hesitating, self.has_had_opponent) = (false, false, false);
        // These are about the browser, and the rest about the room.
        (self.dismissed).retain(|topic| matches!(topic, Topic::Storage | Topic::Damage));
        self.close();
        self.solos.turn_to(None);
        let closing = self.is_studying().then_some(Effect::Study(Order::Close));
        (self.studying, self.shared) = (Studying::No, None);
        closing.into_iter().collect()
    }
}
