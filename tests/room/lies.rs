//! What the simulator's dishonest page sends. It has its own key, and everything that it was sent.

use noughts_authority::Version;
use noughts_core::formats::Item;
use noughts_core::identity::{Identity, Name};
use noughts_core::protocol::{Message, Packet};
use noughts_core::results::{
    Backing, Claim, Forfeit, GameId, Ledger, Motion, Proposal, Reason, Record, Score, Signer, Vouch,
};
use noughts_core::room::{Exchange, Stage};
use noughts_core::table::{Offer, Request};
use noughts_games::rules::Mark;
use noughts_transport::Signal;

use crate::authority::packet;
use crate::dishonesty::coup;
use crate::storm::make_a_move;
use crate::world::{FORGED, Who, World, encode, ice};

pub fn tell_a_lie(world: &mut World, liar: Who) {
    if world.tabs[liar].shown.view.people.is_empty() || world.state(liar).table.game.is_none() {
        return;
    }
    let victim = world.rng.usize(..world.tabs.len());
    let game = world.game(liar);
    let other_game = GameId(game.terms.id.0 ^ (1 << 40));
    let Version { epoch, seq } = world.version(liar);
    let next = Version {
        epoch,
        seq: seq + 1,
    };
    let mut state = world.node(liar).replica().whole();
    let kind = world.rng.u32(..14);
    let lie = match (
        kind,
        (4..10)
            .contains(&kind)
            .then(|| forge(world, liar))
            .flatten(),
    ) {
        (0, _) if world.liar == Some(liar) => {
            state.roster.as_mut().unwrap().members[0].name = Name::tidy(FORGED).unwrap();
            encode(Message::State(next, state))
        }
        (1, _) if world.liar == Some(liar) => encode(Message::Full { seq: u32::MAX }),
        (2, _) => packet(
            Request::ClaimWin(other_game),
            u32::MAX >> world.rng.u32(..4),
        ),
        (3, _) if game.board.ply() > 0 && !game.is_over() => {
            let Some(slander) = slander(world, liar, game) else {
                return;
            };
            packet(Request::Game(Box::new(slander)), 0)
        }
        (4 | 5, Some(forgery)) => {
            state.table.as_mut().unwrap().game = Some(forgery);
            encode(Message::State(next, state))
        }
        (6, Some(forgery)) => {
            state.ended = vec![forgery];
            encode(Message::Change(next, state))
        }
        (7, Some(forgery)) => packet(Request::Game(Box::new(forgery)), 0),
        (8, Some(mut game)) => {
            let Some(offer) = Offer::of(world.state(liar), world.tabs[liar].id) else {
                return;
            };
            game.terms.id = other_game;
            packet(
                Request::Resume(Box::new(Offer {
                    game,
                    round: 1 << 29,
                    ..offer
                })),
                0,
            )
        }
        // Nobody believes its results after this, so it must have none that others lack.
        (9, Some(forgery)) if world.node(liar).replica().room().results().size() == 0 => {
            let (after, records) = (None, vec![forgery]);
            encode(Packet::History(Box::new(Exchange::Have {
                after,
                records,
                vouches: vec![],
            })))
        }
        (10, _) => {
            let (wins, finished) = (u32::MAX, u32::MAX);
            let others = world.tabs.iter().filter(|it| it.id != world.tabs[liar].id);
            let scores = others
                .map(|it| {
                    (
                        it.id,
                        Score {
                            wins,
                            ..Score::default()
                        },
                    )
                })
                .collect();
            packet(
                Request::Ledger(Ledger {
                    finished,
                    scores,
                    ..Ledger::default()
                }),
                0,
            )
        }
        (11, _) => {
            let bait = Signal::Handshake(world.rng.u32(1..3), ice::public(liar));
            return world.network.inject(world.now, liar, victim, bait);
        }
        (12, _) => {
            // Its opponent's proposal, in its own hand.
            let (signer, motion) = (
                world.signer(liar),
                world.rng.choice([Motion::Draw, Motion::TakeBack]),
            );
            let theirs = game.terms.mark_of(world.tabs[liar].id).map(Mark::other);
            let Some(forged) = theirs.and_then(|it| Proposal::sign(&game, &signer, it, motion?))
            else {
                return;
            };
            let offer = Offer::of(world.state(liar), world.tabs[liar].id);
            match (forged.accepted(&game, &signer), offer) {
                (Some(game), _) if game.is_over() => packet(Request::Game(Box::new(game)), 0),
                (Some(mut game), Some(offer)) => {
                    if let Some(signatures) = game.signatures.as_mut().filter(|_| world.rng.bool())
                    {
                        signatures[forged.by as usize] = None;
                    }
                    let round = game.terms.number;
                    packet(
                        Request::Resume(Box::new(Offer {
                            game,
                            round,
                            ..offer
                        })),
                        0,
                    )
                }
                _ => return,
            }
        }
        (13, _) => return vouch_for_a_friend(world, liar, victim),
        _ => return,
    };
    world.inject(liar, victim, lie);
}

/// Stores its claim to be the victim, with the word of a key that has played nobody.
fn vouch_for_a_friend(world: &mut World, liar: Who, victim: Who) {
    let (signer, old) = (world.signer(liar), world.tabs[victim].id);
    if liar != victim && world.rng.u32(..8) == 0 {
        let accomplice = Signer {
            identity: Identity::new(&[9; 32]),
            room: world.room.clone(),
        };
        let (room, vouch) = (
            world.room.clone(),
            Vouch::sign(&accomplice, Claim::sign(&signer, old)),
        );
        world.close(liar);
        let vouch = Box::new(vouch);
        world.plant_items(liar, [Item::Vouch { room, vouch }]);
        world.open(liar);
    }
}

/// The table's game, with something in it that the liar's own key cannot vouch for.
fn forge(world: &mut World, liar: Who) -> Option<Record> {
    let (mut game, signer) = (world.game(liar), world.signer(liar));
    let own = game.terms.mark_of(world.tabs[liar].id);
    game.forfeit = None;
    if world.rng.u32(..4) == 0 {
        let victim = own.map_or(Mark::O, Mark::other);
        game.concede(&signer, victim, Reason::Resigned);
        return Some(game);
    }
    // One move for each side, or the rest of the game.
    let mut has_forged = false;
    for _ in 0..world.rng.choice([2, 9]).unwrap() {
        let free = game
            .board
            .cells()
            .filter_map(|cell| game.board.play(cell).ok());
        let Some(board) = world.rng.choice(free.collect::<Vec<_>>()) else {
            break;
        };
        let mark = game.board.turn();
        game.board = board;
        if own == Some(mark) || world.rng.bool() {
            game.sign(&signer, mark);
        }
        has_forged |= own != Some(mark);
    }
    has_forged.then_some(game)
}

/// A player can declare that their opponent has left. Anyone else lacks the winner's signature.
fn slander(world: &mut World, liar: Who, game: Record) -> Option<Record> {
    let (signer, id) = (world.signer(liar), world.tabs[liar].id);
    if let Some(own) = game.terms.mark_of(id) {
        world.scorekeeper.note_slander(game.terms.id);
        return game.declared(&signer, own.other(), Reason::Left, None);
    }
    let (loser, reason) = (game.board.turn(), Reason::Time);
    let mut slander = game.declared(&signer, loser, reason, Some(game.warrant(&signer, id)))?;
    if world.rng.bool() {
        let backing = Backing::Bare;
        slander.forfeit = Some(Forfeit {
            loser,
            reason,
            backing,
        });
    }
    Some(slander)
}

/// The owner watches both players move, and is then told that one of them ran out of time.
pub fn attempt_a_slander(world: &mut World, liar: Who) {
    let (owner, before) = (world.owner(), world.view(world.owner()));
    for _ in 0..2 {
        make_a_move(world);
        world.wait(100);
    }
    let view = world.view(owner);
    if view.game == before.game
        && view.board.ply() == before.board.ply() + 2
        && matches!(view.stage, Stage::Turn(_))
    {
        let slander = world.claimed(&world.game(owner), view.board.turn(), Reason::Time);
        world.inject(liar, owner, packet(Request::Game(Box::new(slander)), 0));
        world.wait(100);
        assert_eq!(
            world.view(owner).stage,
            view.stage,
            "the owner believed a false forfeit"
        );
        world.scorekeeper.reach("refused slanders");
    }
}

/// The liar makes the best claim there is, while someone reloads or arrives and hears it first.
/// The owner has been here all along, and must stay.
pub fn attempt_a_coup(world: &mut World, liar: Who) {
    let owner = world.owner();
    let bystander = world.running().find(|&who| who != liar && who != owner);
    let dupe = bystander
        .filter(|_| world.rng.bool())
        .unwrap_or_else(|| world.add_device());
    world.partition(dupe, owner);
    world.reload(dupe);
    world.wait(100);
    for victim in 0..world.tabs.len() {
        world.inject(liar, victim, coup());
    }
    let delay = world.rng.choice([100, 2_500]).unwrap();
    world.wait(delay);
    world.repair();
    for _ in 0..40 {
        world.wait(100);
        assert!(
            world.tabs[owner].shown.view.is_owner,
            "one member unseated the owner"
        );
    }
}
