//! What another page can send: packets, and then what a room or a link makes of them.

use noughts_authority::{Address, Arrival, Attendance, Member, Node, Purpose, Version};
use noughts_core::identity::{Identity, Name, PlayerId, RoomName};
use noughts_core::protocol::{Handover, Message, Packet, decode, encode};
use noughts_core::results::{Claim, Motion, Proposal, Signer, Vouch};
use noughts_core::room::{Exchange, Room, SharedRoom};
use noughts_core::table::charter::{Decree, GroupRequest};
use noughts_core::table::{FirstMove, MatchRule, Numbered, Offer, Reaction, Request};
use noughts_core::tournament::Group;
use noughts_games::rules::{Cell, Kind, Mark};
use noughts_transport::{
    ChannelEvent, ChannelId, ChannelOrder, Effect, Endpoint, Handshake, Outbox, Seal, Signal,
    SocketEvent,
};

use crate::{Target, tagged};

pub const TARGET: Target = Target {
    name: "wire",
    run,
    samples,
};

const HERE: Address = Address([1; 16]);
const THERE: Address = Address([2; 16]);

fn run(bytes: &[u8]) -> bool {
    match bytes {
        [0, packet @ ..] => to_a_room(packet, false),
        [1, packet @ ..] => to_a_room(packet, true),
        [2, signals @ ..] => postcard::from_bytes(signals).map(to_a_link).is_ok(),
        _ => Seal::new("room", [0; 16])
            .open(THERE, HERE, bytes)
            .is_some(),
    }
}

fn identity(n: u8) -> Identity {
    thread_local!(static ALL: [Identity; 2] = [[1; 32], [2; 32]].each_ref().map(Identity::new));
    ALL.with(|all| all[usize::from(n)].clone())
}

/// As its owner has it, once a second person has come.
fn room(is_group: bool) -> Box<dyn SharedRoom> {
    let (identity, guest) = (identity(0), identity(1));
    let (id, name) = (identity.id(), RoomName::of_group(identity.id()));
    let signer = Signer {
        identity,
        room: name.as_str().into(),
    };
    let room = Room::new(signer, Name::of(id), Purpose::TakePart, 0);
    let mut room: Box<dyn SharedRoom> = match is_group {
        true => Box::new(Group::new(room, 0, None, 0, Box::new(|| 0))),
        false => Box::new(room),
    };
    govern(&mut *room, &guest, false);
    room
}

fn govern(room: &mut dyn SharedRoom, guest: &Identity, is_resuming: bool) {
    let arrival = Arrival {
        id: guest.id(),
        name: "",
        key: guest.key(),
        purpose: Purpose::TakePart,
    };
    let (followers, heard) = (vec![arrival], room.awaits());
    let attendance = Attendance {
        followers,
        heard,
        is_resuming,
        has_server: true,
        ..Attendance::default()
    };
    if let Some(change) = room.govern(&attendance) {
        room.apply(change);
    }
}

/// A state is taken in as from an owner whom this page then succeeds.
fn to_a_room(bytes: &[u8], is_group: bool) -> bool {
    let Ok(packet) = decode(bytes) else {
        return false;
    };
    assert_eq!(decode(&encode(&packet)).as_ref(), Ok(&packet));
    let Packet::Message(message) = packet else {
        return true;
    };
    let (mut room, guest) = (room(is_group), identity(1));
    let change = match *message {
        Message::Request(asked) => room.decide(guest.id(), &asked),
        Message::State(_, change) | Message::Change(_, change) => {
            room.verify(&change).map(|()| change)
        }
        _ => return true,
    };
    if let Ok(change) = change {
        room.apply(change);
        for is_resuming in [true, false, false] {
            govern(&mut *room, &guest, is_resuming);
            room.elapse(40_000, true);
            _ = (room.due_in(true), room.owed(true));
        }
        let state = room.room().state();
        assert!(state.is_valid(), "{state:?}");
    }
    true
}

/// Signals and frames from a stranger, who has made this page an offer.
fn to_a_link((signals, frames): (Vec<Signal>, Vec<Vec<u8>>)) {
    let (identity, purpose) = (identity(0), Purpose::TakePart);
    let member = Member {
        room: "room".into(),
        identity,
        session: 1,
        name: String::new(),
        purpose,
    };
    let node = Node::new(0, member, room(false), Version::default(), None);
    let (mut endpoint, out) = (Endpoint::new("room", node), &mut Outbox::new(0));
    endpoint.on_socket(out, SocketEvent::Assigned(HERE));
    let offer = Signal::Handshake(1, Handshake::Offer(String::new()));
    for signal in [Signal::Packet(Vec::new()), offer]
        .into_iter()
        .chain(signals)
    {
        endpoint.on_socket(out, SocketEvent::Signal(THERE, signal));
    }
    for event in [ChannelEvent::Opened]
        .into_iter()
        .chain(frames.into_iter().map(ChannelEvent::Frame))
    {
        endpoint.on_channel(out, ChannelId(1), event);
    }
    while endpoint.receive(out).is_some() {}
    endpoint.poll(out, |_, _| true);
    for effect in out.take_effects() {
        if let Effect::Channel(_, ChannelOrder::Handshake(Handshake::IceCandidate(json))) = effect {
            let candidate: serde_json::Value = serde_json::from_str(&json).unwrap();
            let host = candidate["candidate"]
                .as_str()
                .unwrap()
                .split(' ')
                .nth(4)
                .unwrap();
            let is_private = host
                .parse()
                .is_ok_and(|it: std::net::Ipv4Addr| it.is_private());
            assert!(
                is_private || host.ends_with(".local"),
                "it would try {host}"
            );
        }
    }
}

fn samples() -> Vec<Vec<u8>> {
    let (table, mut group, guest) = (room(false), room(true), identity(1));
    group.wish(Request::Group(Box::new(GroupRequest::Decree(
        Decree::Start,
    ))));
    let offer = Offer::of(table.room().state(), guest.id()).unwrap();
    let signer = |n| Signer {
        identity: identity(n),
        room: RoomName::of_group(identity(0).id()).as_str().into(),
    };
    let claim = Claim::sign(&signer(1), PlayerId([3; 16]));
    let draw = Proposal::sign(&offer.game, &signer(1), Mark::O, Motion::Draw).unwrap();
    let requests = [
        Request::Claim(Box::new(claim)),
        Request::Propose(offer.game.terms.id, Box::new(draw)),
        Request::Match(MatchRule::FirstTo(2)),
        Request::FirstMove(Some(FirstMove {
            kind: Kind::Classic,
            cell: Cell(4),
        })),
        Request::Rename(Name::of(guest.id())),
        Request::Reset(offer.game.terms.id),
        Request::Pause(offer.game.terms.id, true),
        Request::Game(Box::new(offer.game.clone())),
        Request::Resume(Box::new(offer.clone())),
        Request::Ledger(Default::default()),
    ];
    let asked = requests.map(|it| it.numbered(1)).into_iter();
    let asked: Vec<Numbered> = asked.chain(group.owed(true)).collect();
    let states = [table.whole(), group.whole()].map(|it| Message::State(Version::default(), it));
    let messages = asked.into_iter().map(Message::Request).chain(states);
    let others = [
        Packet::History(Box::new(Exchange::Have {
            after: None,
            records: vec![offer.game],
            vouches: vec![Vouch::sign(&signer(0), claim)],
        })),
        Packet::Reaction(Reaction::First),
        Packet::Handover(Handover::Ask([1; 32], vec![2; 41])),
    ];
    let packets: Vec<_> = messages
        .map(Packet::from)
        .chain(others)
        .map(|it| encode(&it))
        .collect();
    let candidate = r#"{"candidate":"candidate:1 1 udp 9 192.168.1.2 5 typ host"}"#;
    let signals = vec![
        Signal::Handshake(1, Handshake::IceCandidate(candidate.into())),
        Signal::Handshake(1, Handshake::Answer("c=IN IP4 1.2.3.4\r\na=mid:0".into())),
        Signal::Packet(packets[0].clone()),
    ];
    let link = postcard::to_allocvec(&(signals, vec![vec![0_u8, 1, 0, 0, 0, 2, 0]])).unwrap();
    let both = packets.iter().flat_map(|it| [tagged(0, it), tagged(1, it)]);
    both.chain([tagged(2, link)]).collect()
}

/// libFuzzer found this. It is built here, so that it keeps up with the wire format.
#[test]
fn a_state_in_which_one_member_has_anothers_key_does_no_harm() {
    for (thief, victim) in [(0, 1), (1, 0)] {
        let mut state = room(false).whole();
        let members = &mut state.roster.as_mut().unwrap().members;
        members[thief].key = members[victim].key;
        let packet = encode(&Packet::from(Message::State(Version::default(), state)));
        assert!(run(&tagged(0, &packet)) && run(&tagged(1, &packet)));
    }
}
