//! What people have asked for and agreed to, as the scorekeeper saw them tap it.

use std::collections::{BTreeSet, HashMap};

use noughts_core::identity::PlayerId;
use noughts_core::results::{GameId, Motion};
use noughts_core::room::{Deed, View};
use noughts_games::rules::{Board, Kind, Mark};

use super::scorebook::{Game, moves};

struct Tap {
    game: GameId,
    by: Mark,
    motion: Motion,
    moves: Vec<u8>,
}

#[derive(Default)]
pub struct Consents {
    first_moves: Vec<(PlayerId, Kind, u8)>,
    proposals: Vec<Tap>,
    acceptances: Vec<Tap>,
    /// A new key, and an old one.
    claims: Vec<[PlayerId; 2]>,
    /// Those of them that an opponent of the old key has said yes to, each with that opponent.
    vouched: Vec<([PlayerId; 2], PlayerId)>,
}

impl Consents {
    pub fn note(&mut self, id: PlayerId, view: &View, deed: Deed, games: &HashMap<GameId, Game>) {
        let tap = |game, motion| {
            let (by, moves) = (view.seat.filter(|_| game == view.game)?, moves(view));
            Some(Tap {
                game,
                by,
                motion,
                moves,
            })
        };
        match deed {
            Deed::FirstMove(Some(it)) => self.first_moves.push((id, it.kind, it.cell.0)),
            Deed::Propose(game, motion) => self.proposals.extend(tap(game, motion)),
            Deed::Accept(game, motion) => self.acceptances.extend(tap(game, motion)),
            Deed::Claim(old) => self.claims.push([id, old]),
            Deed::Vouch(new, true) => {
                let has_played = |old| {
                    let is_theirs = |game: &Game| game.mark_of(old).and(game.mark_of(id)).is_some();
                    old != id && games.values().any(is_theirs)
                };
                let claims = self
                    .claims
                    .iter()
                    .filter(|it| it[0] == new && has_played(it[1]));
                self.vouched.extend(claims.map(|&it| (it, id)));
            }
            _ => {}
        }
    }

    /// Every key that may rightly be shown as the same person, this one included.
    pub fn keys_of(&self, id: PlayerId) -> BTreeSet<PlayerId> {
        let mut keys = BTreeSet::from([id]);
        for _ in &self.vouched {
            for (pair, _) in &self.vouched {
                if pair.iter().any(|it| keys.contains(it)) {
                    keys.extend(pair);
                }
            }
        }
        keys
    }

    /// Whether one of these keys has moved against whoever vouched for it. Only that makes a vouch
    /// stand for a key that has results.
    pub fn is_well_founded(
        &self,
        keys: &BTreeSet<PlayerId>,
        games: &HashMap<GameId, Game>,
    ) -> bool {
        let mut vouchers = self
            .vouched
            .iter()
            .filter(|([_, old], _)| keys.contains(old));
        vouchers.any(|&([_, old], voucher)| {
            let mut theirs = games.values().filter(|it| it.mark_of(voucher).is_some());
            theirs.any(|game| {
                let mut plies = game.opening.len()..game.confirmed.len();
                plies.any(|ply| game.mark_of(old) == Some(Mark::BOTH[ply % 2]))
            })
        })
    }

    /// The positions of `game` in which one player accepted what the other had proposed since that
    /// player's last move, each with its proposer.
    pub fn agreed(&self, game: GameId, motion: Motion) -> impl Iterator<Item = (Mark, &[u8])> {
        let is_about_it = move |it: &&Tap| (it.game, it.motion) == (game, motion);
        self.acceptances
            .iter()
            .filter(is_about_it)
            .filter_map(move |yes| {
                let is_answered = |ask: &Tap| {
                    let has_only_moved_on = yes.moves.len() == ask.moves.len() + 1
                        && ask.by == Mark::BOTH[ask.moves.len() % 2];
                    ask.by != yes.by
                        && yes.moves.starts_with(&ask.moves)
                        && (yes.moves == ask.moves || has_only_moved_on)
                };
                let mut asks = self.proposals.iter().filter(is_about_it);
                asks.any(is_answered)
                    .then_some((yes.by.other(), &yes.moves[..]))
            })
    }

    /// How these two may have come to start from these moves, which nobody clicked in this game.
    pub fn explain(
        &self,
        kind: Kind,
        players: [PlayerId; 2],
        opening: &[u8],
        games: &HashMap<GameId, Game>,
    ) -> Option<&'static str> {
        let is_in_book = |it: Board| {
            it.moves()
                .iter()
                .map(|cell| cell.0)
                .eq(opening.iter().copied())
        };
        if Board::fair_openings(kind).any(is_in_book) {
            return Some("fair openings");
        }
        if matches!(opening, &[cell] if self.first_moves.contains(&(players[0], kind, cell))) {
            return Some("challenges");
        }
        games.iter().find_map(|(&id, game)| {
            let earlier = game.players.filter(|_| game.kind == Some(kind))?;
            let is_taken_back = |(asker, moves): (Mark, &[u8])| {
                let undone = if Mark::BOTH[moves.len() % 2] == asker {
                    2
                } else {
                    1
                };
                moves
                    .len()
                    .checked_sub(undone)
                    .is_some_and(|kept| moves[..kept] == *opening)
            };
            let are_the_same_people =
                (0..2).all(|it| self.keys_of(earlier[it]).contains(&players[it]));
            match earlier == players {
                true => {
                    (self.agreed(id, Motion::TakeBack).any(is_taken_back)).then_some("take-backs")
                }
                false => {
                    (are_the_same_people && game.has_reached(opening)).then_some("games carried on")
                }
            }
        })
    }
}
