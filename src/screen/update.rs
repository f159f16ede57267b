//! How the model changes, and what the browser must do about it.

use super::intent::Intent;
use super::invitation::Invitation;
use super::model::{Model, Question};
use super::solo::Solo;
use crate::endpoint::{Command, Snapshot};
use crate::identity::{LinkError, RoomName};
use crate::room::{Move, Request, View};

pub enum Effect {
    Send(Command),
    /// Call [`Model::let_computer_play`] after a pause.
    Think,
    /// Put this link on the clipboard, and set [`Model::copied`].
    Copy(String),
    Share(String),
    StoreMuted(bool),
    NewRoom,
    Reload,
    FocusBoard,
}

impl Model {
    pub fn apply(&mut self, intent: Intent) -> Vec<Effect> {
        // Their buttons vanish or lie far from the board, which is where play goes on.
        let returns_to_board = matches!(
            intent,
            Intent::PlayAgain | Intent::Solo(_) | Intent::JoinFriend | Intent::Rejoin
        );
        let focus = returns_to_board.then_some(Effect::FocusBoard);
        self.carry_out(intent).into_iter().chain(focus).collect()
    }

    fn carry_out(&mut self, intent: Intent) -> Option<Effect> {
        let (game, is_solo) = (self.view().game, self.solo.is_some());
        let send = |command| Some(Effect::Send(command));
        let ask = |request| send(Command::Ask(request));
        match intent {
            Intent::Play(cell) if is_solo => return self.change_solo(&|solo| solo.play(cell)),
            Intent::PlayAgain | Intent::Reset if is_solo => {
                return self.change_solo(&Solo::restart);
            }
            Intent::Play(cell) => {
                let ply = self.view().board.ply();
                return ask(Request::Move(Move { game, ply, cell }));
            }
            Intent::PlayAgain => return ask(Request::PlayAgain(game)),
            Intent::Reset => self.question = Some(Question::Reset(game)),
            Intent::Resign => self.question = Some(Question::Resign(game)),
            Intent::Confirm => {
                return ask(match self.question.take()? {
                    Question::Reset(game) => Request::Reset(game),
                    Question::Resign(game) => Request::Resign(game),
                });
            }
            Intent::Cancel => self.question = None,
            Intent::ClaimWin => return ask(Request::ClaimWin(game)),
            Intent::Rename(name) => return ask(Request::Rename(name)),
            Intent::Watch => return ask(Request::Watch),
            Intent::Queue => return ask(Request::Queue),
            Intent::WinnerStays(on) => return ask(Request::WinnerStays(on)),
            Intent::TurnLimit(limit) => return ask(Request::TurnLimit(limit)),
            Intent::Leave => return send(Command::Leave),
            Intent::Rejoin => return send(Command::Rejoin),
            Intent::JoinAsNew => return send(Command::JoinAsNew),
            Intent::ContinueAsOtherTab => {
                return self
                    .room
                    .others
                    .first()
                    .and_then(|it| send(Command::ContinueAs(it.id)));
            }
            Intent::NewRoom => return Some(Effect::NewRoom),
            Intent::Reload => return Some(Effect::Reload),
            Intent::Copy => return Some(Effect::Copy(self.invitation.link.clone())),
            Intent::Share => return Some(Effect::Share(self.invitation.link.clone())),
            Intent::Solo(level) => self.solo = Some(Solo::new(level)),
            Intent::JoinFriend | Intent::EndSolo => self.solo = None,
            Intent::ToggleSound => {
                self.muted = !self.muted;
                return Some(Effect::StoreMuted(self.muted));
            }
        }
        None
    }

    /// Takes in the latest from the room, and withdraws a question about a game that has ended.
    pub fn show(&mut self, room: Snapshot) {
        let View { can, game, .. } = room.view;
        self.room = room;
        self.question.take_if(|question| match *question {
            Question::Reset(asked) => !can.reset || asked != game,
            Question::Resign(asked) => !can.resign || asked != game,
        });
    }

    /// Moves to `room`, unless the page is there already.
    pub fn enter(&mut self, room: &RoomName, invitation: Invitation) -> Vec<Effect> {
        if invitation.link == self.invitation.link {
            return Vec::new();
        }
        let (room, is_new) = (room.as_str().to_owned(), invitation.is_new);
        self.forget_room();
        self.invitation = invitation;
        vec![Effect::Send(Command::Enter { room, is_new })]
    }

    /// The address has changed to one that names no room.
    pub fn refuse_link(&mut self, error: LinkError) -> Vec<Effect> {
        self.forget_room();
        self.bad_link = Some(error);
        vec![Effect::Send(Command::Exit)]
    }

    fn forget_room(&mut self) {
        *self = Model {
            muted: self.muted,
            ..Model::default()
        };
    }

    /// `luck` picks among moves that are equally good.
    pub fn let_computer_play(&mut self, luck: u8) {
        if let Some(solo) = &mut self.solo {
            solo.let_computer_play(luck);
        }
    }

    fn change_solo(&mut self, change: &dyn Fn(&mut Solo)) -> Option<Effect> {
        let solo = self.solo.as_mut()?;
        let was_thinking = solo.awaits_computer();
        change(solo);
        (solo.awaits_computer() && !was_thinking).then_some(Effect::Think)
    }
}
