//! Asking before something costly, and what comes of the answer.

use noughts_core::session::Command;
use noughts_core::table::Request;
use noughts_core::table::charter::{Decree, GroupRequest};

use super::effect::Effect;
use super::intent::Intent;
use super::model::{Model, Question};
use super::question::Asked;
use super::solo::Solo;

impl Model {
    pub(super) fn would_walk_out(&self, intent: &Intent) -> bool {
        self.is_mid_game()
            && match intent {
                Intent::Leave | Intent::NewRoom | Intent::HostGroup | Intent::JoinGroup => true,
                // With the opponent away no clock is running, and the seat is kept.
                Intent::Visit(room) => !self.is_in(room) && self.opponent().is_some(),
                Intent::Solo(_) | Intent::ResumeSolo(..) => {
                    self.solo().is_none() && self.opponent().is_some()
                }
                _ => false,
            }
    }

    fn take_question(&mut self) -> Option<Asked> {
        let asked = Asked::of(self);
        self.question = None;
        asked
    }

    pub(super) fn confirm(&mut self) -> Vec<Effect> {
        let ask = |request| Effect::Send(Command::Ask(request));
        let Some(asked) = self.take_question() else {
            return Vec::new();
        };
        vec![match asked {
            Asked::Own(Question::ResetSolo) => return self.change_solo(&Solo::restart),
            Asked::Own(Question::WalkOut(_, intent)) => {
                let is_for_solo = matches!(intent, Intent::Solo(_) | Intent::ResumeSolo(..));
                let leave = is_for_solo.then_some(Effect::Send(Command::Leave));
                return leave.into_iter().chain(self.carry_out(intent)).collect();
            }
            Asked::Own(Question::Reset(game)) => ask(Request::Reset(game)),
            Asked::Own(Question::Resign(game)) => ask(Request::Resign(game)),
            Asked::Own(Question::EndRound) => {
                ask(Request::Group(Box::new(GroupRequest::Decree(Decree::End))))
            }
            Asked::HandOver(_) => Effect::Send(Command::HandOver(true)),
            Asked::Twin(twin) => Effect::Send(Command::ContinueAs(twin.id)),
            Asked::Invitation(_) => return self.join_group(),
        }]
    }

    pub(super) fn cancel(&mut self) -> Option<Effect> {
        match self.take_question()? {
            Asked::Own(_) => None,
            Asked::HandOver(_) => Some(Effect::Send(Command::HandOver(false))),
            Asked::Twin(_) => Some(Effect::Send(Command::StayInQueue)),
            Asked::Invitation(from) => {
                self.declined = Some(from.id);
                None
            }
        }
    }

    pub(super) fn put_question(&mut self, question: Option<Question>) -> Vec<Effect> {
        self.question = question;
        Vec::new()
    }
}
