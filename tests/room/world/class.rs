//! The words in which a group's tests are told.

use noughts::screen::group::{self, GroupEffect, Parts, Report};
use noughts::screen::{GroupIntent, Intent, Model, Shown};
use noughts_core::identity::{Identity, Name, RoomName};
use noughts_core::room::Stage;
use noughts_core::room::group_view::{Entry, GroupView};
use noughts_core::session::{Command, LinkPayload};
use noughts_core::table::Request;
use noughts_core::table::charter::{Decree, GroupRequest};

use super::state::{Who, World};
use super::story::A;

const HOST_SECRET: [u8; 32] = [7; 32];

impl World {
    /// A's group, which this many pupils have joined.
    pub fn class(seed: u64, pupils: usize) -> World {
        let mut world = World::new(seed);
        world.add_device();
        world.start_page(A, Command::Exit);
        world.host(A);
        for _ in 0..pupils {
            world.join();
        }
        world.wait(3_000);
        world
    }

    pub fn host(&mut self, who: Who) {
        self.room = RoomName::of_group(Identity::new(&HOST_SECRET).id())
            .as_str()
            .into();
        self.command(who, Command::Host(HOST_SECRET));
        self.settle();
        self.reload(who);
        self.wait(100);
    }

    pub fn decree(&mut self, who: Who, decree: Decree) {
        self.ask_group(who, GroupRequest::Decree(decree));
    }

    pub fn ask_group(&mut self, who: Who, request: GroupRequest) {
        self.act(who, Request::Group(Box::new(request)));
    }

    pub fn type_name(&mut self, who: Who, name: &str) {
        self.act(who, Request::Rename(Name::tidy(name).unwrap()));
    }

    pub fn end_round(&mut self) {
        self.decree(A, Decree::End);
        self.wait(4_000);
    }

    /// The page as it would be after these taps, and what the last of them asks for.
    pub fn after_taps(&self, who: Who, taps: &[GroupIntent]) -> (Model, Option<GroupEffect>) {
        let mut model = Model::default();
        model.show(self.tabs[who].shown.clone());
        let tap = |_, it: &GroupIntent| group::apply(&mut model, Intent::Group(it.clone())).ok();
        let effect = taps.iter().fold(None, tap);
        (model, effect)
    }

    pub fn parts(&self, who: Who) -> Parts {
        group::parts_of(&self.after_taps(who, &[]).0)
    }

    /// What the host would download.
    pub fn report(&self, shown: Shown) -> Report {
        let (mut model, effect) =
            self.after_taps(A, &[GroupIntent::Show(shown), GroupIntent::Download]);
        match (effect, group::apply(&mut model, Intent::Confirm)) {
            (Some(GroupEffect::SaveCsv(report)), _) | (_, Ok(GroupEffect::SaveCsv(report))) => {
                report
            }
            _ => panic!("there is no file"),
        }
    }

    pub fn points(&self, screen: Who, who: Who) -> u32 {
        self.entry(screen, who).unwrap().standing.points
    }

    pub fn start_round(&mut self) {
        self.decree(A, Decree::Start);
        self.wait(500);
    }

    /// Unlike a reload, this lets someone else become the owner.
    pub fn host_steps_out(&mut self) {
        self.close(A);
        self.wait(2_000);
        self.open(A);
        self.wait(2_000);
    }

    pub fn add_screen(&mut self) -> Who {
        let who = self.add_device();
        self.open_with(who, LinkPayload::Screen);
        self.wait(200);
        who
    }

    pub fn group(&self, who: Who) -> &GroupView {
        self.tabs[who]
            .shown
            .group
            .as_ref()
            .expect("they are not in a group")
    }

    /// How `who` is listed on someone's screen.
    pub fn entry(&self, screen: Who, who: Who) -> Option<&Entry> {
        (self.group(screen).entries.iter()).find(|it| it.standing.id == self.tabs[who].id)
    }

    pub fn is_at_board(&self, who: Who) -> bool {
        let view = &self.tabs[who].shown.view;
        view.seat.is_some() && matches!(view.stage, Stage::Turn(_))
    }

    /// The two at this player's table, X first.
    pub fn table_of(&self, who: Who) -> [Who; 2] {
        let players = self.game(who).terms.players;
        players.map(|key| self.tabs.iter().position(|it| it.id == key.id()).unwrap())
    }

    pub fn play_at(&mut self, table: [Who; 2], cells: &[u8]) {
        for &index in cells {
            let mover = table.into_iter().find(|&who| self.view(who).can.play);
            self.click(mover.expect("nobody can move"), index);
        }
    }
}
