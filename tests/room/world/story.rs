//! The words in which tests are told.

use noughts::game::{Cell, Mark};
use noughts::protocol::{GameId, Message, Move, Reason, State};
use noughts::room::{Action, Connection, Input, Person, Refusal, Room, Standing, View};

use super::{LATENCY, Who, World};

/// People, in order of arrival.
pub const A: Who = 0;
pub const B: Who = 1;
pub const C: Who = 2;
pub const D: Who = 3;
pub const E: Who = 4;

pub const X_WINS: &[u8] = &[0, 3, 1, 4, 2];
pub const O_WINS: &[u8] = &[0, 3, 1, 4, 8, 5];
pub const DRAW: &[u8] = &[0, 1, 2, 4, 3, 5, 7, 6, 8];

pub fn cell(index: u8) -> Cell {
    Cell::try_from(index).unwrap()
}

impl World {
    /// A room that `people` have joined one by one, and that has been calm for a while.
    pub fn with(people: usize) -> World {
        let mut world = World::new(1);
        for _ in 0..people {
            world.join();
        }
        world.wait(3_000);
        world
    }

    pub fn join(&mut self) -> Who {
        let who = self.add_device();
        self.open(who);
        self.wait(if who == A { 1_000 } else { 100 });
        who
    }

    /// Reuses the last device's place, so that thousands can pass through without slowing down.
    pub fn forget_the_departed(&mut self) {
        self.settle();
        self.devices.pop();
        self.wires.retain(|wire| wire.has_relay);
    }

    /// Long enough for a request and its answer.
    pub fn settle(&mut self) {
        self.wait(5 * LATENCY);
    }

    /// Does something, without waiting for the result.
    pub fn tap(&mut self, who: Who, action: Action) {
        if let Action::Play(cell) = action {
            let game = &self.state(who).game;
            let (game, ply) = (game.id, game.board.ply());
            self.oracle
                .note_click(self.devices[who].id, Move { game, ply, cell });
        }
        self.feed(who, Input::Local(action));
    }

    pub fn act(&mut self, who: Who, action: Action) {
        self.tap(who, action);
        self.settle();
    }

    /// For the actions that name the game on that person's screen.
    pub fn act_on_game(&mut self, who: Who, action: fn(GameId) -> Action) {
        self.act(who, action(self.view(who).game));
    }

    pub fn click(&mut self, who: Who, index: u8) {
        self.act(who, Action::Play(cell(index)));
    }

    /// Each move is made by whoever's turn it is.
    pub fn play(&mut self, cells: &[u8]) {
        for &index in cells {
            let can_play = |&who: &Who| self.view(who).can.play;
            let mover = self.running().find(can_play).expect("nobody can move");
            self.click(mover, index);
        }
    }

    /// Sends a packet that the sender's room did not write, checks that it changes nothing, and
    /// returns the reason.
    pub fn refusal_of(&mut self, from: Who, to: Who, packet: Vec<u8>) -> Refusal {
        let before = self.shared(to);
        self.devices[to].refusals.clear();
        self.inject(from, to, packet);
        self.settle();
        assert_eq!(self.shared(to), before);
        self.assert_everyone_agrees();
        *self.devices[to].refusals.first().expect("it was accepted")
    }

    /// The move that `who` would send for this cell.
    pub fn move_message(&self, who: Who, index: u8) -> Message {
        let game = &self.state(who).game;
        Message::Move(Move {
            game: game.id,
            ply: game.board.ply(),
            cell: cell(index),
        })
    }

    pub fn page(&self, who: Who) -> &Room {
        self.devices[who].page.as_ref().expect("the page is closed")
    }

    pub fn view(&self, who: Who) -> View {
        self.page(who).view()
    }

    pub fn state(&self, who: Who) -> &State {
        self.page(who).state()
    }

    pub fn running(&self) -> impl Iterator<Item = Who> {
        (0..self.devices.len()).filter(|&who| self.is_running(who))
    }

    pub fn owners(&self) -> Vec<Who> {
        let is_owner = |&who: &Who| self.page(who).is_owner();
        self.running().filter(is_owner).collect()
    }

    pub fn owner(&self) -> Who {
        let owners = self.owners();
        assert_eq!(owners.len(), 1, "the owners are {owners:?}");
        owners[0]
    }

    /// The board on a screen, such as `X...O....`.
    pub fn board(&self, who: Who) -> String {
        let board = self.view(who).board;
        let marks = Cell::all().map(|cell| board.mark(cell).map_or(".", Mark::as_str));
        marks.collect()
    }

    /// X and O, as the owner has them.
    pub fn seats(&self) -> [Option<Who>; 2] {
        let view = self.view(self.owner());
        Mark::BOTH.map(|mark| view.player(mark).map(|person| self.who(person)))
    }

    pub fn queue(&self) -> Vec<Who> {
        let people = self.view(self.owner()).people;
        let is_queued = |person: &&Person| matches!(person.standing, Standing::Queued { .. });
        let queued = people.iter().filter(is_queued);
        queued.map(|person| self.who(person)).collect()
    }

    /// How the owner lists someone.
    pub fn person(&self, who: Who) -> Person {
        let mut people = self.view(self.owner()).people.into_iter();
        people.find(|person| self.who(person) == who).unwrap()
    }

    /// Wins, draws and losses.
    pub fn score(&self, who: Who) -> [u32; 3] {
        let member = self.state(self.owner()).member(self.devices[who].id);
        let score = member.unwrap().score;
        [score.wins, score.draws, score.losses]
    }

    pub fn last_result(&self) -> Option<(Option<Mark>, Reason)> {
        let last = self.view(self.owner()).last;
        last.map(|last| (last.winner, last.reason))
    }

    pub fn seconds_left(&self, who: Who) -> u32 {
        self.view(who).clock.unwrap().seconds
    }

    pub fn assert_everyone_agrees(&self) {
        let truth = self.shared(self.owner());
        for who in self.running() {
            assert_eq!(self.view(who).connection, Connection::Live, "for P{who}");
            assert_eq!(self.shared(who), truth, "for P{who}");
        }
    }

    /// A page's state, without the times that each page runs for itself.
    pub fn shared(&self, who: Who) -> State {
        let mut state = self.state(who).clone();
        (state.game.clock_ms, state.game.over_ms) = (0, 0);
        for away in state.members.iter_mut().filter_map(|m| m.away.as_mut()) {
            away.for_ms = 0;
        }
        state
    }

    /// Who sends a `State` to whom while `events` happen.
    pub fn states_sent(&mut self, events: impl FnOnce(&mut World)) -> Vec<(Who, Who)> {
        let is_state = |(.., message): &(Who, Who, Message)| matches!(message, Message::State(_));
        let states = self.record(events).into_iter().filter(is_state);
        states.map(|(from, to, _)| (from, to)).collect()
    }

    pub fn record(&mut self, events: impl FnOnce(&mut World)) -> Vec<(Who, Who, Message)> {
        self.tape = Some(Vec::new());
        events(self);
        self.tape.take().unwrap()
    }

    fn who(&self, person: &Person) -> Who {
        let mut devices = self.devices.iter();
        devices.position(|device| device.id == person.id).unwrap()
    }
}
