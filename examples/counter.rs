//! Owner-authoritative replication at its smallest: three peers share one counter.
//!
//! Run it with `cargo run --example counter`. The game runs on the very same [`Node`].

use std::collections::VecDeque;

use noughts_authority::{
    Address, Attending, Clocks, Effect, Identity, Input, LinkId, Member, Message, Node, Opening,
    PlayerId, Replica, Sharing, Version,
};

const NAMES: [&str; 3] = ["Ann", "Bob", "Cat"];

struct Counter(u32);

/// "Add one to this number." Naming the number makes the request safe to repeat.
#[derive(Clone, Debug, PartialEq)]
struct AddOneTo(u32);

impl Replica for Counter {
    type Request = AddOneTo;
    type Change = u32;
    type Reason = &'static str;

    fn decide(&self, _who: PlayerId, request: &AddOneTo) -> Result<u32, &'static str> {
        (request.0 == self.0)
            .then_some(self.0 + 1)
            .ok_or("the counter has moved on")
    }

    fn apply(&mut self, value: u32) {
        self.0 = value;
    }

    fn whole(&self) -> u32 {
        self.0
    }
}

// A counter has no clocks, is the same for everyone and does not care who is here.
impl Clocks for Counter {}
impl Sharing for Counter {}
impl Attending for Counter {}

/// A stand-in for the server and WebRTC. Every peer knows peer `n` as link `n`.
struct Network {
    now: u64,
    peers: Vec<Node<Counter>>,
    inputs: VecDeque<(usize, Input<AddOneTo, u32>)>,
}

impl Network {
    fn join(&mut self) {
        let new = self.peers.len();
        let member = Member {
            room: "example".into(),
            identity: Identity::new(&[new as u8; 32]),
            session: 1,
            name: NAMES[new].into(),
            purpose: Default::default(),
        };
        let counter = Box::new(Counter(0));
        let peer = Node::new(self.now, member, counter, Version::default(), None);
        self.peers.push(peer);
        self.inputs.push_back((new, Input::ServerAnswered));
        for (here, there) in (0..new).flat_map(|old| [(old, new), (new, old)]) {
            let [local, remote] = [here, there].map(|n| Address([n as u8; 16]));
            let opening = Opening {
                local,
                remote,
                came_first: here < there,
            };
            self.inputs
                .push_back((here, Input::Opened(LinkId(there as u32), opening)));
        }
    }

    /// Feeds the peers their inputs, and each other's messages, while one second passes.
    fn run(&mut self, title: &str) {
        println!("\n{title}");
        for _ in 0..10 {
            while let Some((who, input)) = self.inputs.pop_front() {
                for effect in self.peers[who].handle(self.now, input) {
                    self.carry_out(who, effect);
                }
            }
            self.now += 100;
            self.inputs
                .extend((0..self.peers.len()).map(|who| (who, Input::Tick)));
        }
        for (name, peer) in NAMES
            .iter()
            .zip(&self.peers)
            .filter(|(_, it)| it.deadline().is_some())
        {
            let role = if peer.is_owner() { "owns" } else { "follows" };
            println!("  = {name} {role}, and has {}", peer.replica().0);
        }
    }

    fn carry_out(&mut self, who: usize, effect: Effect<AddOneTo, u32, &'static str>) {
        match effect {
            Effect::Send(LinkId(to), message) => {
                let (from, receiver) = (NAMES[who], NAMES[to as usize]);
                match &message {
                    Message::Request(request) => println!("  {from} asks {receiver}: {request:?}"),
                    Message::State(_, value) | Message::Change(_, value) => {
                        println!("  {from} tells {receiver}: it is {value}")
                    }
                    _ => {}
                }
                self.inputs
                    .push_back((to as usize, Input::Received(LinkId(who as u32), message)));
            }
            Effect::Refused(refusal) => println!("  {} refuses: {refusal:?}", NAMES[who]),
            Effect::CheckServer => self.inputs.push_back((who, Input::ServerAnswered)),
            Effect::Close(_) => {}
        }
    }
}

fn main() {
    let (ann, bob, cat) = (0, 1, 2);
    let mut network = Network {
        now: 0,
        peers: Vec::new(),
        inputs: VecDeque::new(),
    };
    network.join();
    network.run("Ann finds nobody there, so she becomes the owner.");
    network.join();
    network.join();
    network.run("Bob and Cat arrive, follow her and are sent the state.");

    network
        .inputs
        .extend([bob, cat].map(|who| (who, Input::Ask(AddOneTo(0)))));
    network.run("Both ask at once. The owner takes requests in the order that they arrive.");

    network.inputs.push_back((cat, Input::Ask(AddOneTo(1))));
    network
        .inputs
        .push_back((ann, Input::Goodbye { leaving: true }));
    network.run("Ann goes with Cat's next request on its way. Bob takes over, and Cat asks again.");
    assert!(network.peers[bob].is_owner() && network.peers[cat].replica().0 == 2);
}
