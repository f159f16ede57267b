//! The buttons under the board: what needs an answer now, and so is never in a sheet.

use noughts_core::room::{Connection, Stage, Standing};
use noughts_core::session::Arriving;

use super::intent::Intent;
use super::model::{Model, Phase, Studying};
use super::phrase::{Phrase, fill};
use super::question;
use super::sheet::Sheet;
use super::solo::{Solo, level_name};
use super::table::Table;
use super::{choice, handout, news};

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub intent: Intent,
    pub label: String,
    /// At most one on a screen is.
    pub is_loud: bool,
}

impl Action {
    pub(super) fn plain(intent: Intent, label: impl Into<String>) -> Action {
        Action {
            intent,
            label: label.into(),
            is_loud: false,
        }
    }

    pub(super) fn loud(intent: Intent, label: Phrase) -> Action {
        Action {
            is_loud: true,
            ..Action::plain(intent, label)
        }
    }
}

/// Gathers actions, the most pressing first.
#[derive(Default)]
struct Actions(Vec<Action>);

impl Actions {
    fn add(&mut self, applies: bool, intent: Intent, label: Phrase) {
        self.0.extend(applies.then(|| Action::plain(intent, label)));
    }

    /// It is loud unless an earlier one is.
    fn urge(&mut self, applies: bool, intent: Intent, label: Phrase) {
        self.0.extend(applies.then(|| Action {
            is_loud: self.0.iter().all(|it| !it.is_loud),
            ..Action::plain(intent, label)
        }));
    }
}

pub(super) fn of(model: &Model, table: &Table) -> Vec<Action> {
    match model.solo() {
        Some(solo) => in_solo(model, solo, table),
        None if model.is_outside() => outside(model),
        None => in_room(model, table),
    }
    .0
}

fn in_room(model: &Model, table: &Table) -> Actions {
    let (view, can, mut actions) = (model.view(), table.can, Actions::default());
    let is_over = matches!(table.stage, Stage::Over { .. });
    let (has_letter, send) = (view.letter.is_some(), Phrase("Send my move"));
    let is_by_post = handout::is_by_post(view);
    let can_resume = can.resume && !can.put_back && !can.claim_win;
    if view.claimant.is_some() {
        actions.urge(true, Intent::Vouch(true), Phrase("Yes, it's them"));
        actions.add(true, Intent::Vouch(false), Phrase("No"));
        return actions;
    }
    if can.answer {
        // Neither is loud, since a slip on one of them cannot be undone.
        actions.add(true, Intent::Decline, Phrase("Decline"));
        actions.add(true, Intent::Accept, Phrase("Accept"));
        return actions;
    }
    actions.urge(can.put_back, Intent::PutBack, Phrase("Put it back"));
    actions.urge(can_resume, Intent::Resume, Phrase("Resume game"));
    actions.urge(is_by_post, Intent::SendMove, send);
    actions.urge(can.claim_win, Intent::ClaimWin, Phrase("Claim the win"));
    actions.urge(can.free_seat, Intent::ClaimWin, Phrase("Free their seat"));
    actions.urge(can.play_again, Intent::PlayAgain, Phrase("Play again?"));
    actions.add(has_letter && !is_by_post, Intent::SendMove, send);
    let is_new_here = view.people.iter().any(|it| it.is_you && !it.has_moved);
    match view.claiming {
        Some(_) => actions.add(true, Intent::WithdrawClaim, Phrase("Never mind")),
        None => actions.add(
            is_new_here && !view.claimable.is_empty(),
            Intent::Open(Sheet::Claim),
            Phrase("I have played here"),
        ),
    }
    match model.room.group {
        // Whoever was sent a move is more likely to be its player than to want the table.
        None if view.is_by_link => actions.add(
            can.queue && view.claiming.is_none(),
            Intent::Queue,
            Phrase("Join the queue"),
        ),
        Some(_) => actions.urge(can.queue, Intent::Queue, Phrase("I'm back")),
        None => actions.urge(can.queue, Intent::Queue, Phrase("Join the queue")),
    }

    let has_group = model.room.made_group.is_some()
        && !model.is_mid_game()
        && question::invitation(model).is_none();
    actions.add(has_group, Intent::JoinGroup, Phrase("Join the group"));

    let has_news =
        view.has_unread_news && !can.resume && !news::sentences(view, |_| true).is_empty();
    actions.add(has_news, Intent::Read, Phrase("Got it"));

    let lacks_opponent = model.phase() == Phase::Invite || (is_over && !table.is_paired());
    if lacks_opponent {
        // Whoever was sent a generated link has a friend already.
        let is_guest = model.is_stood_up() && model.invitation.title.is_empty();
        let label = match is_guest {
            true => Phrase("Share the link"),
            false => Phrase("QR code"),
        };
        actions.urge(!is_guest, Intent::Invite, Phrase("Invite a friend"));
        actions.add(true, Intent::Open(Sheet::Invitation), label);
    }

    let is_next = |standing| matches!(standing, Standing::Queued { next: true, .. });
    let has_queue = view.people.iter().any(|person| is_next(person.standing));
    // These come with Play again?, so that the row does not change under a thumb.
    if can.play_again && can.change_settings {
        let could_rotate = has_queue && !view.settings.winner_stays;
        actions.add(could_rotate, Intent::TakeTurns, Phrase("Take turns"));
        let is_stale = choice::is_stalemate(model, table);
        actions.add(is_stale, Intent::TryAnotherGame, Phrase("Try another game"));
        let change = Intent::Open(Sheet::HouseRules);
        actions.add(actions.0.len() == 1, change, Phrase("Change game"));
    }
    // Where the next game is about to start, it is left to the menu.
    let has_time = model.room.group.is_none() && table.next_game_in.is_none();
    actions.add(
        has_time && table.can_review(),
        Intent::Review,
        Phrase("Review"),
    );
    actions.0.truncate(3);
    actions
}

fn in_solo(model: &Model, solo: &Solo, table: &Table) -> Actions {
    let mut actions = Actions::default();
    let (has_friend, is_stuck) = (model.opponent().is_some(), model.is_computer_stuck);
    actions.urge(has_friend, Intent::JoinFriend, Phrase("Join them"));
    actions.urge(is_stuck, Intent::ThinkAgain, Phrase("Try again"));
    actions.urge(solo.is_over(), Intent::PlayAgain, Phrase("Play again?"));
    actions.0.extend(solo.next_level().map(|level| {
        let label = fill(Phrase("Try {0}"), &[&level_name(solo.kind(), level)]);
        Action::plain(Intent::NextLevel, label)
    }));
    let is_stale = choice::is_stalemate(model, table);
    actions.add(is_stale, Intent::TryAnotherGame, Phrase("Try another game"));
    actions.add(solo.can_undo(), Intent::Undo, Phrase("Undo move"));
    actions.0.truncate(2);
    // Two on one screen have a name each to change, which leaves Review to the menu.
    if solo.computer().is_some() {
        actions.add(solo.is_over(), Intent::Review, Phrase("Review"));
        actions.add(!solo.is_over(), Intent::Hint, Phrase("Hint"));
    }
    actions
}

fn outside(model: &Model) -> Actions {
    let (arriving, mut actions) = (model.room.arriving, Actions::default());
    let is_offered = arriving == Some(Arriving::Offered);
    let is_displaced = model.view().connection == Connection::Displaced;
    let has_left = model.view().connection == Connection::Left;
    actions.urge(is_offered, Intent::ContinueHere, Phrase("Continue here"));
    actions.urge(is_displaced || has_left, Intent::Rejoin, Phrase("Rejoin"));
    let has_failed = model.shared.is_some() && model.studying == Studying::No;
    actions.urge(has_failed, Intent::Reload, Phrase("Try again"));
    let open = Phrase("Just open the room");
    actions.add(arriving.is_some(), Intent::OpenRoom, open);
    let join = Phrase("Join as a second player");
    actions.add(is_displaced, Intent::JoinAsNew, join);
    actions.add(true, Intent::NewRoom, Phrase("New room"));
    actions.add(
        has_left,
        Intent::Open(Sheet::Computer),
        Phrase("Play the computer"),
    );
    actions
}
