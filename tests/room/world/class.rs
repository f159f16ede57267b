//! The words in which a group's tests are told.

use noughts_core::identity::{Identity, RoomName};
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
        self.act(who, Request::Group(Box::new(GroupRequest::Decree(decree))));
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
