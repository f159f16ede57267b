//! What the player can ask for: when each thing is on offer, and what asking does.

use gloo_timers::callback::Timeout;
use noughts::game::{Cell, Level};
use noughts::protocol::TurnLimit;
use noughts::room::{Action, Connection};

use super::model::Model;
use super::page::Page;
use super::solo::Solo;
use super::{address, device, keys};
use crate::net;
use noughts::endpoint::Command;

/// Long enough to watch one's own mark being drawn.
const COMPUTER_PAUSE_MS: u32 = 500;
const COPY_NOTICE_MS: u32 = 3_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Play(Cell),
    PlayAgain,
    Reset,
    Resign,
    /// The answers to the question that Reset and Resign ask.
    Confirm,
    Cancel,
    ClaimWin,
    Watch,
    Queue,
    TurnLimit(TurnLimit),
    Leave,
    Rejoin,
    JoinAsNew,
    ContinueAsOtherTab,
    NewRoom,
    Reload,
    Copy,
    Share,
    /// Against the computer, or with `None` against someone alongside.
    Solo(Option<Level>),
    /// Two ways out of a solo game: with someone waiting in the room, and without.
    JoinFriend,
    EndSolo,
    ToggleSound,
}

impl Intent {
    /// Whether its button is shown.
    pub fn is_offered(self, model: &Model) -> bool {
        let view = model.view();
        let can = model.shown_room().map(|view| view.can).unwrap_or_default();
        let solo = model.solo.as_ref();
        match self {
            Intent::PlayAgain if Intent::JoinFriend.is_offered(model) => false,
            Intent::PlayAgain => solo.map_or(can.play_again, Solo::is_over),
            Intent::Reset => solo.map_or(can.reset, |solo| !solo.is_over() && solo.board.ply() > 0),
            Intent::Resign => can.resign,
            Intent::ClaimWin => can.claim_win,
            Intent::Watch => view.can.watch,
            Intent::Queue => view.can.queue,
            Intent::Leave => model.shown_room().is_some(),
            Intent::Rejoin => {
                solo.is_none()
                    && matches!(view.connection, Connection::Left | Connection::Displaced)
            }
            Intent::JoinAsNew => solo.is_none() && view.connection == Connection::Displaced,
            Intent::JoinFriend => solo.is_some() && model.opponent().is_some(),
            Intent::EndSolo => solo.is_some() && model.opponent().is_none(),
            Intent::Share => model.invitation.can_share,
            _ => true,
        }
    }

    pub fn is_locked(self, model: &Model) -> bool {
        matches!(self, Intent::TurnLimit(_)) && !model.view().can.change_settings
    }

    pub fn is_chosen(self, model: &Model) -> bool {
        match (self, &model.solo) {
            (Intent::TurnLimit(limit), _) => model.view().settings.turn_limit == limit,
            (Intent::Solo(level), Some(solo)) => solo.computer == level,
            (Intent::ToggleSound, _) => !model.muted,
            _ => false,
        }
    }

    pub fn carry_out(self, page: Page) {
        let (game, is_solo) = {
            let model = page.peek();
            (model.view().game, model.solo.is_some())
        };
        match self {
            Intent::Play(cell) if is_solo => change_solo(page, &|solo| solo.play(cell)),
            Intent::PlayAgain | Intent::Reset if is_solo => change_solo(page, &Solo::restart),
            Intent::Play(cell) => act(Action::Play(cell)),
            Intent::PlayAgain => act(Action::PlayAgain(game)),
            Intent::Reset => page.update(|model| model.question = Some(Action::Reset(game))),
            Intent::Resign => page.update(|model| model.question = Some(Action::Resign(game))),
            Intent::Confirm | Intent::Cancel => page.update(|model| {
                if let (Some(action), Intent::Confirm) = (model.question.take(), self) {
                    act(action);
                }
            }),
            Intent::ClaimWin => act(Action::ClaimWin(game)),
            Intent::Watch => act(Action::Watch),
            Intent::Queue => act(Action::Queue),
            Intent::TurnLimit(limit) => act(Action::TurnLimit(limit)),
            Intent::Leave => act(Action::Leave),
            Intent::Rejoin => net::send(Command::Rejoin),
            Intent::JoinAsNew => net::send(Command::JoinAsNew),
            Intent::ContinueAsOtherTab => net::send(Command::ContinueAsOtherTab),
            Intent::NewRoom => address::open_new_room(page),
            Intent::Reload => _ = leptos::prelude::location().reload(),
            Intent::Copy => copy_link(page),
            Intent::Share => device::share(&page.peek().invitation.link),
            Intent::Solo(level) => page.update(|model| model.solo = Some(Solo::new(level))),
            Intent::JoinFriend | Intent::EndSolo => page.update(|model| model.solo = None),
            Intent::ToggleSound => page.update(Model::toggle_sound),
        }
        // Their buttons vanish or lie far from the board, which is where play goes on.
        if let Intent::PlayAgain | Intent::Solo(_) | Intent::JoinFriend | Intent::Rejoin = self {
            keys::focus_cell(0);
        }
    }
}

pub fn act(action: Action) {
    net::send(Command::Act(action));
}

fn change_solo(page: Page, change: &dyn Fn(&mut Solo)) {
    page.update(|model| {
        let Some(solo) = &mut model.solo else { return };
        let was_thinking = solo.awaits_computer();
        change(solo);
        if solo.awaits_computer() && !was_thinking {
            let [luck] = net::random();
            let reply = move || change_solo(page, &|solo| solo.let_computer_play(luck));
            Timeout::new(COMPUTER_PAUSE_MS, reply).forget();
        }
    });
}

fn copy_link(page: Page) {
    let report = move |copied| page.update(|model| model.copied = copied);
    let link = page.peek().invitation.link.clone();
    device::copy(&link, move |copied| {
        report(Some(copied));
        // A failure stays up, because it tells the player what to do instead.
        if copied {
            Timeout::new(COPY_NOTICE_MS, move || report(None)).forget();
        }
    });
}
