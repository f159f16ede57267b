//! The words in which tests are told.

use noughts::screen::{Effect, Intent, Model, Payload, Screen, group};
use noughts_authority::{Hello, Node, Version};
use noughts_core::identity::Identity;
use noughts_core::protocol;
use noughts_core::protocol::{Message, Packet};
use noughts_core::results::{GameId, Reason, Record, Signer};
use noughts_core::room::{Connection, Deed, Person, SharedRoom, Standing, View};
use noughts_core::session::{Command, Dropped, Input, Local};
use noughts_core::storage::{players, rooms};
use noughts_core::table::{Move, Named, Request, State};
use noughts_games::rules::{Cell, Mark};
use noughts_transport::timing::FIRST_OFFER_AFTER;

use super::state::{LATENCY, Who, World};

/// People, in order of arrival.
pub const A: Who = 0;
pub const B: Who = 1;
pub const C: Who = 2;
pub const D: Who = 3;
pub const E: Who = 4;

/// Long enough for a page to ask its other tabs about a player still marked as in use, and join.
pub const AFTER_A_CRASH: u64 = 1_100;

pub const X_WINS: &[u8] = &[0, 3, 1, 4, 2];
pub const O_WINS: &[u8] = &[0, 3, 1, 4, 8, 5];
pub const DRAW: &[u8] = &[0, 1, 2, 4, 3, 5, 7, 6, 8];

pub fn cell(index: u8) -> Cell {
    Cell(index)
}

/// The bytes of a packet to a current page.
pub fn encode(packet: impl Into<Packet>) -> Vec<u8> {
    protocol::encode(&packet.into())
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
        let until_direct = FIRST_OFFER_AFTER + 100;
        self.wait(if who == A { 1_000 } else { until_direct });
        who
    }

    /// Reuses the last device's place, so that thousands can pass through without slowing down.
    pub fn forget_the_departed(&mut self) {
        self.settle();
        self.tabs.pop();
    }

    /// Opens the page with no room, which makes one up and lists the others, and closes it again.
    pub fn visit_first_page(&mut self, who: Who, times: usize) {
        for _ in 0..times {
            let room = format!("made-up-{}", self.rng.u64(..));
            self.start_page(who, Command::Enter { room, is_new: true });
            rooms::recent(&self.tabs[who].browser.store(), 10);
            self.settle();
            self.close(who);
        }
    }

    /// Long enough for a request and its answer.
    pub fn settle(&mut self) {
        self.wait(5 * LATENCY);
    }

    /// Asks for something, without waiting for the result.
    pub fn tap(&mut self, who: Who, request: Request) {
        self.command(who, Command::Ask(request));
    }

    pub fn command(&mut self, who: Who, command: Command) {
        let id = self.tabs[who].id;
        match command {
            Command::Leave => self.scorekeeper.note_leave(self.now, who, id),
            Command::Ask(Request::Resign(_)) => self.scorekeeper.note_resignation(who, id),
            Command::Ask(Request::Reset(_)) => {
                self.scorekeeper.note_reset(&self.tabs[who].shown.view)
            }
            Command::Do(deed) => self
                .scorekeeper
                .note_deed(id, &self.tabs[who].shown.view, deed),
            _ => {}
        }
        self.feed(who, Input::Local(Local::Command(command)));
    }

    pub fn act(&mut self, who: Who, request: Request) {
        self.tap(who, request);
        self.settle();
    }

    /// For the requests that name the game on that person's screen.
    pub fn act_on_game(&mut self, who: Who, request: fn(GameId) -> Request) {
        self.act(who, request(self.view(who).game));
    }

    pub fn perform(&mut self, who: Who, deed: Deed) {
        self.command(who, Command::Do(deed));
        self.settle();
    }

    /// Taps a button as the page would, and returns what it puts on the clipboard.
    pub fn press(&mut self, who: Who, intent: Intent) -> Option<String> {
        let (mut model, mut copied) = (Model::default(), None);
        model.show(self.tabs[who].shown.clone());
        for effect in model.apply(intent) {
            match effect {
                Effect::Send(command) => self.command(who, command),
                Effect::Copy(link) => copied = Some(link),
                _ => {}
            }
        }
        self.settle();
        copied
    }

    /// Opens what [`press`](Self::press) has copied.
    pub fn open_sent(&mut self, who: Who, link: &str) {
        let (payload, bytes) = Payload::split(link).1.expect("it carries nothing");
        self.open_with(who, payload.holding(bytes));
        self.wait(1_500);
    }

    /// The labels of the buttons under the board.
    pub fn actions(&self, who: Who) -> Vec<String> {
        self.screen(who)
            .actions
            .into_iter()
            .map(|it| it.label)
            .collect()
    }

    pub fn leave(&mut self, who: Who) {
        self.command(who, Command::Leave);
        self.settle();
    }

    pub fn tap_cell(&mut self, who: Who, index: u8) {
        self.scorekeeper
            .note_click(&self.tabs[who].shown.view, index);
        self.tap(who, self.move_at(who, index));
    }

    pub fn click(&mut self, who: Who, index: u8) {
        self.tap_cell(who, index);
        self.settle();
    }

    /// Each move is made by whoever's turn it is.
    pub fn play(&mut self, cells: &[u8]) {
        for &index in cells {
            let can_play = |&who: &Who| self.view(who).can.play;
            let mover = self.running().find(can_play).expect("nobody can move");
            self.click(mover, index);
        }
    }

    /// Has both players move once and clears the board, so that their next moves are timed.
    pub fn warm_up(&mut self) {
        self.play(&[0, 1]);
        self.act_on_game(A, Request::Reset);
    }

    /// Sends a packet that the sender's room did not write, checks that it changes nothing, and
    /// returns the reason.
    pub fn refusal_of(&mut self, from: Who, to: Who, packet: Vec<u8>) -> Dropped {
        let before = self.state(to).clone();
        self.tabs[to].dropped.clear();
        self.inject(from, to, packet);
        self.settle();
        assert_eq!(*self.state(to), before);
        self.assert_everyone_agrees();
        *self.tabs[to].dropped.first().expect("it was accepted")
    }

    /// The request that a click on this cell makes.
    pub fn move_at(&self, who: Who, index: u8) -> Request {
        let view = &self.tabs[who].shown.view;
        let (game, ply, cell) = (view.game, view.board.ply(), cell(index));
        Request::Move(Move { game, ply, cell })
    }

    /// The table's game with this cell played and signed by `who`, whether or not it is their turn.
    pub fn signed_move(&self, who: Who, index: u8) -> Record {
        let mut game = self.game(who);
        let mark = game.board.turn();
        game.board = game.board.play(cell(index)).unwrap();
        game.sign(&self.signer(who), mark);
        game
    }

    /// The packet that `who` would send for this cell.
    pub fn move_packet(&self, who: Who, index: u8) -> Vec<u8> {
        let request = Request::Game(Box::new(self.signed_move(who, index)));
        encode(Message::Request(request.numbered(0)))
    }

    /// Opens a page, and freezes it before anyone has heard the `Hello` that this returns.
    pub fn hello_of(&mut self, who: Who) -> Hello {
        self.open(who);
        let hello = loop {
            let said = self.record(|world| world.deliver_next());
            if let Some((.., Message::Hello(hello))) = said.into_iter().find(|it| it.0 == who) {
                break *hello;
            }
        };
        self.freeze(who);
        self.network.recall(who);
        hello
    }

    /// The means to sign as whoever this tab last was, taken from its storage.
    pub fn signer(&self, who: Who) -> Signer {
        let tab = &self.tabs[who];
        let saved = players::load(&tab.browser.store(), &players::key_for(&self.room, tab.id));
        let identity = Identity::new(&saved.unwrap().player.secret);
        Signer {
            identity,
            room: self.room.clone(),
        }
    }

    /// `game` with a forfeit that its winner has declared, as only an owner should.
    pub fn claimed(&self, game: &Record, loser: Mark, reason: Reason) -> Record {
        let winner = game.terms.player(loser.other());
        let signer = self.signer(self.tabs.iter().position(|it| it.id == winner).unwrap());
        game.declared(&signer, loser, reason, None).unwrap()
    }

    /// The game at the table, as this page has it.
    pub fn game(&self, who: Who) -> Record {
        self.state(who).table.game.clone().unwrap()
    }

    /// Wins, draws and losses, on someone's screen.
    pub fn score_on(&self, screen: Who, who: Who) -> [u32; 3] {
        let mut people = self.view(screen).people.into_iter();
        let score = people
            .find(|it| it.id == self.tabs[who].id)
            .expect("they are not listed")
            .score;
        [score.wins, score.draws, score.losses]
    }

    /// How someone is named in the news.
    pub fn named(&self, who: Who) -> Named {
        let name = noughts_core::identity::Name::tidy(&format!("P{who}")).unwrap();
        Named {
            id: self.tabs[who].id,
            name,
        }
    }

    pub fn node(&self, who: Who) -> &Node<dyn SharedRoom> {
        let page = self.tabs[who].page.as_ref().expect("the page is closed");
        page.node().expect("the page is not in the room")
    }

    pub fn view(&self, who: Who) -> View {
        self.tabs[who].shown.view.clone()
    }

    /// The lines under the headline, without the marks that isolate names.
    pub fn note(&self, who: Who) -> String {
        let screen = self.screen(who);
        screen.headline.note.replace(['\u{2068}', '\u{2069}'], "")
    }

    pub fn notice(&self, who: Who) -> String {
        self.screen(who)
            .notice
            .map(|it| it.text)
            .unwrap_or_default()
    }

    pub fn screen(&self, who: Who) -> Screen {
        let (mut model, shown) = (Model::default(), &self.tabs[who].shown);
        model.show(shown.clone());
        match shown.group {
            Some(_) => group::screen_of(&model),
            None => Screen::of(&model),
        }
    }

    pub fn state(&self, who: Who) -> &State {
        self.node(who).replica().room().state()
    }

    pub fn version(&self, who: Who) -> Version {
        self.node(who).version()
    }

    pub fn running(&self) -> impl Iterator<Item = Who> {
        (0..self.tabs.len()).filter(|&who| self.is_running(who))
    }

    pub fn owners(&self) -> Vec<Who> {
        let is_owner = |&who: &Who| self.tabs[who].shown.view.is_owner;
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
        let marks = board
            .cells()
            .map(|cell| board.mark(cell).map_or(".", Mark::as_str));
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
        self.score_on(self.owner(), who)
    }

    pub fn last_result(&self) -> Option<(Option<Mark>, Reason)> {
        let last = self.view(self.owner()).last;
        last.map(|last| (last.winner, last.reason))
    }

    pub fn seconds_left(&self, who: Who) -> u32 {
        self.view(who).clock.unwrap().seconds
    }

    pub fn assert_everyone_agrees(&self) {
        let shared = |who| {
            let View {
                game,
                board,
                stage,
                people,
                last,
                series,
                proposal,
                ..
            } = self.view(who);
            let people = people
                .into_iter()
                .map(|it| (it.name, it.standing, it.score, it.is_away));
            (
                game,
                board,
                stage,
                last,
                (series, proposal),
                people.collect::<Vec<_>>(),
                self.state(who).roster.settings,
            )
        };
        let truth = shared(self.owner());
        for who in self.running() {
            assert_eq!(self.view(who).connection, Connection::Live, "for P{who}");
            assert_eq!(shared(who), truth, "for P{who}");
        }
    }

    /// Who sends a state, or a change to it, to whom while `events` happen.
    pub fn states_sent(&mut self, events: impl FnOnce(&mut World)) -> Vec<(Who, Who)> {
        let is_state = |(.., message): &(Who, Who, Message)| {
            matches!(message, Message::State(..) | Message::Change(..))
        };
        let states = self.record(events).into_iter().filter(is_state);
        states.map(|(from, to, _)| (from, to)).collect()
    }

    pub fn record(&mut self, events: impl FnOnce(&mut World)) -> Vec<(Who, Who, Message)> {
        self.tape = Some(Vec::new());
        events(self);
        self.tape.take().unwrap()
    }

    fn who(&self, person: &Person) -> Who {
        let mut tabs = self.tabs.iter();
        tabs.position(|device| device.id == person.id).unwrap()
    }
}
