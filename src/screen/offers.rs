//! Which of the controls that come and go are there now, and which choices are in force.

use noughts_core::room::{Connection, Stage, Standing};
use noughts_core::session::Arriving;

use super::choice;
use super::intent::Intent;
use super::model::{Model, Phase};
use super::solo::Solo;
use super::table::Table;

#[derive(Clone, Debug, PartialEq)]
pub struct Offers {
    offered: Vec<Intent>,
    chosen: Vec<Intent>,
}

impl Offers {
    pub(super) fn of(model: &Model, table: &Table) -> Offers {
        let view = model.view();
        let is_solo = model.solo().is_some();
        let has_friend = is_solo && model.opponent().is_some();
        let is_displaced = !is_solo && view.connection == Connection::Displaced;
        let has_left = !is_solo && view.connection == Connection::Left;
        let is_queued = |standing| matches!(standing, Standing::Queued { next: true, .. });
        let could_take_turns = !is_solo
            && table.seat.is_some()
            && matches!(table.stage, Stage::Over { .. })
            && view.can.change_settings
            && !view.settings.winner_stays
            && view.people.iter().any(|person| is_queued(person.standing));
        let next_level = model.solo().and_then(Solo::next_level);
        let invites = !(model.phase() == Phase::Invite && model.is_stood_up());
        let has_letter = !is_solo && view.letter.is_some();
        let is_by_post = has_letter && view.clock.is_none();
        let can_play_again = table.can.play_again && !has_friend;
        let can_resume = table.can.resume && !table.can.put_back && !table.can.claim_win;
        let offered = [
            (Intent::PlayAgain, can_play_again && !is_by_post),
            (Intent::PlayAgainAside, can_play_again && is_by_post),
            (
                Intent::Reset,
                table.can.reset && !model.is_computer_stuck && !can_resume,
            ),
            (Intent::Resign, table.can.resign),
            (Intent::Confirm, true),
            (Intent::Cancel, true),
            (Intent::ClaimWin, table.can.claim_win && !is_by_post),
            (Intent::ClaimWinAside, table.can.claim_win && is_by_post),
            (Intent::SendMove, is_by_post),
            (Intent::SendMoveAside, has_letter && !is_by_post),
            (
                Intent::UseAnotherDevice,
                !view.name.is_empty() && !model.is_outside(),
            ),
            (
                Intent::ContinueHere,
                !is_solo && model.room.arriving == Some(Arriving::Offered),
            ),
            (Intent::OpenRoom, !is_solo && model.room.arriving.is_some()),
            (Intent::CopyHandout, true),
            (Intent::CloseHandout, true),
            (Intent::HostGroup, true),
            (Intent::Watch, view.can.watch),
            (Intent::Queue, view.can.queue),
            (Intent::Leave, !is_solo && !model.is_outside()),
            (Intent::Rejoin, has_left || is_displaced),
            (Intent::JoinAsNew, is_displaced),
            (Intent::PutBack, table.can.put_back),
            (Intent::Resume, can_resume),
            (Intent::BackUp, !model.warnings().is_refused),
            (Intent::BackUpNow, model.warnings().is_refused),
            (Intent::ToggleReactions, true),
            (Intent::NewRoom, true),
            (Intent::Reload, view.outdated),
            (Intent::Copy, true),
            (Intent::Invite, invites),
            (Intent::Share, model.invitation.can_share),
            (Intent::TakeTurns, could_take_turns),
            (Intent::NextLevel, next_level.is_some() && !has_friend),
            (
                Intent::Undo,
                model.solo().is_some_and(Solo::can_undo) && !has_friend,
            ),
            (Intent::ThinkAgain, model.is_computer_stuck && !has_friend),
            (Intent::TryAnotherGame, choice::is_stalemate(model, table)),
            (Intent::GotIt, true),
            (Intent::Dismiss, true),
            (
                Intent::ShowAllRooms,
                model.rooms_listed().len() < model.recent.len(),
            ),
            (Intent::JoinFriend, has_friend),
            (Intent::EndSolo, is_solo && !has_friend),
        ];
        let level = model.solo().and_then(|solo| solo.computer());
        let chosen = [
            (Intent::TurnLimit(view.settings.turn_limit), true),
            (Intent::WinnerStays(true), view.settings.winner_stays),
            (Intent::Choose(model.kind()), true),
            (Intent::Solo(level), is_solo),
            (Intent::ToggleSound, !model.muted),
        ];
        Offers {
            offered: those_that_apply(&offered),
            chosen: those_that_apply(&chosen),
        }
    }

    pub fn has(&self, intent: &Intent) -> bool {
        // Their buttons come and go with the notice that they are in.
        matches!(intent, Intent::ContinueAs(_)) || self.offered.contains(intent)
    }

    /// Overrules what is `offered`, and adds to what is `chosen`.
    pub(super) fn amend(&mut self, offered: &[(Intent, bool)], chosen: &[(Intent, bool)]) {
        self.offered
            .retain(|intent| offered.iter().all(|it| it.0 != *intent));
        self.offered.extend(those_that_apply(offered));
        self.chosen.extend(those_that_apply(chosen));
    }

    pub fn is_chosen(&self, intent: &Intent) -> bool {
        self.chosen.contains(intent)
    }
}

fn those_that_apply(intents: &[(Intent, bool)]) -> Vec<Intent> {
    let applying = intents.iter().filter(|(_, applies)| *applies);
    applying.map(|(intent, _)| intent.clone()).collect()
}
