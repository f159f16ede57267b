//! A game made with the library, among nodes that are wired straight to each other.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::VecDeque;

use noughts_authority::{
    Address, Context, Effect, Game, GameReplica, GameRequest, Identity, Input, LinkId, MAX_PLAYERS,
    Member, Node, Opening, Shared, Version,
};

/// Notes who said what, and objects to a zero only after noting it.
#[derive(Clone, Debug, Default, PartialEq)]
struct Log(Vec<(usize, u8)>);

impl Game for Log {
    type Action = u8;

    fn play(&mut self, context: Context, &said: &u8) -> Result<(), String> {
        self.0.push((context.player, said));
        if said == 0 {
            Err("not zero".into())
        } else {
            Ok(())
        }
    }
}

type Request = GameRequest<Log, u8>;

#[derive(Default)]
struct Room {
    now: u64,
    nodes: Vec<Node<GameReplica<Log>>>,
    inputs: VecDeque<(usize, Input<Request, Shared<Log>>)>,
    /// Nothing from the first reaches the second.
    cut: Option<(usize, usize)>,
}

impl Room {
    fn of(count: usize) -> Room {
        let mut room = Room::default();
        for new in 0..count {
            let identity = Identity::new(&[new as u8; 32]);
            let replica = Box::new(GameReplica::new(identity.id(), Shared::default(), || 0));
            let member = Member {
                room: "log".into(),
                identity,
                session: 1,
                name: String::new(),
                purpose: Default::default(),
            };
            room.nodes.push(Node::new(
                room.now,
                member,
                replica,
                Version::default(),
                None,
            ));
            room.inputs.push_back((new, Input::ServerAnswered));
            for (here, there) in (0..new).flat_map(|old| [(old, new), (new, old)]) {
                let [local, remote] = [here, there].map(|n| Address([n as u8; 16]));
                let opening = Opening {
                    local,
                    remote,
                    came_first: here < there,
                };
                room.inputs
                    .push_back((here, Input::Opened(LinkId(there as u32), opening)));
            }
            room.run(1_000);
        }
        room
    }

    fn run(&mut self, millis: u64) {
        for _ in 0..millis / 100 {
            while let Some((who, input)) = self.inputs.pop_front() {
                for effect in self.nodes[who].handle(self.now, input) {
                    match effect {
                        Effect::Send(LinkId(to), message)
                            if self.cut != Some((who, to as usize)) =>
                        {
                            self.inputs.push_back((
                                to as usize,
                                Input::Received(LinkId(who as u32), message),
                            ));
                        }
                        Effect::CheckServer => self.inputs.push_back((who, Input::ServerAnswered)),
                        _ => {}
                    }
                }
            }
            self.now += 100;
            self.inputs
                .extend((0..self.nodes.len()).map(|who| (who, Input::Tick)));
        }
    }

    fn ask(&mut self, who: usize, request: Request) {
        self.inputs.push_back((who, Input::Ask(request)));
        self.run(200);
    }

    /// With no goodbye.
    fn crash(&mut self, who: usize) {
        self.nodes[who].handle(self.now, Input::Displaced);
        self.inputs
            .extend((0..self.nodes.len()).map(|other| (other, Input::Closed(LinkId(who as u32)))));
        self.run(10_000);
    }

    fn seen_by(&self, who: usize) -> &Shared<Log> {
        self.nodes[who].replica().shared()
    }
}

#[test]
fn a_refused_action_is_undone_and_explained_until_the_next() {
    let mut room = Room::of(3);
    room.ask(1, Request::Play(1, 0));
    assert_eq!(room.seen_by(1).game.0, []);
    assert_eq!(
        room.seen_by(1).players[1].refusal.as_deref(),
        Some("not zero")
    );
    room.ask(1, Request::Play(2, 7));
    assert_eq!(room.seen_by(2).game.0, [(1, 7)]);
    assert_eq!(room.seen_by(1).players[1].refusal, None);
}

#[test]
fn an_action_that_the_heir_missed_is_brought_back_by_one_who_saw_it() {
    let mut room = Room::of(3);
    room.cut = Some((0, 1));
    room.ask(0, Request::Play(1, 5));
    assert_eq!(room.seen_by(1).game.0, []);
    room.crash(0);
    assert!(room.nodes[1].is_owner());
    for who in [1, 2] {
        let Shared { game, players, .. } = room.seen_by(who);
        assert_eq!(game.0, [(0, 5)]);
        assert_eq!(
            players.iter().map(|it| it.is_here).collect::<Vec<_>>(),
            [false, true, true]
        );
    }
}

#[test]
fn an_action_whose_answer_was_lost_with_the_owner_is_applied_once() {
    let mut room = Room::of(3);
    room.cut = Some((0, 2));
    room.ask(2, Request::Play(1, 5));
    assert_eq!(room.nodes[2].pending().len(), 1);
    room.crash(0);
    assert_eq!(room.seen_by(2).game.0, [(2, 5)]);
    assert!(room.nodes[2].pending().is_empty());
}

#[test]
fn an_owner_that_has_ruled_takes_nobody_elses_copy() {
    let (mut room, mut other) = (Room::of(2), Room::of(2));
    room.ask(0, Request::Play(1, 1));
    (1..=3).for_each(|number| other.ask(1, Request::Play(number, 9)));
    room.ask(1, Request::Restore(other.seen_by(1).clone()));
    assert_eq!(room.seen_by(0).game.0, [(0, 1)]);
}

#[test]
fn one_too_many_can_only_watch() {
    let mut room = Room::of(MAX_PLAYERS + 1);
    room.ask(MAX_PLAYERS, Request::Play(1, 9));
    room.ask(1, Request::Play(1, 4));
    assert_eq!(room.nodes[MAX_PLAYERS].replica().me(), None);
    assert_eq!(room.seen_by(0).game.0, [(1, 4)]);
}
