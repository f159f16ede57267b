//! What the players and an owner sign for a game, and how that is checked.

use noughts_games::rules::{Cell, Mark};
use serde::Serialize;

use super::record::{Backing, Forfeit, Reason, Record, Ruling, Terms, TermsVersion};
use crate::identity::{Identity, Key, PlayerId, RoomName, Signature};

/// One player in one room.
pub struct Signer {
    pub identity: Identity,
    pub room: String,
}

impl Record {
    /// Adds the signer's word for the game so far. It must be their seat, and their turn unless
    /// they are only sitting down.
    pub fn sign(&mut self, signer: &Signer, mark: Mark) {
        let statement = self.of_moves(&signer.room, mark);
        if let Some(signatures) = &mut self.signatures {
            signatures[mark as usize] = Some(signer.identity.sign(&statement));
        }
    }

    pub fn concede(&mut self, signer: &Signer, loser: Mark, reason: Reason) {
        let admission = self.of_admission(&signer.room, reason);
        let backing = Backing::Admitted(signer.identity.sign(&admission));
        self.forfeit = Some(Forfeit {
            loser,
            reason,
            backing,
        });
    }

    /// A player's leave for `owner` to declare a forfeit in their favour.
    pub fn warrant(&self, signer: &Signer, owner: PlayerId) -> Signature {
        signer.identity.sign(&self.of_warrant(&signer.room, owner))
    }

    pub fn is_warrant(&self, room: &str, by: Mark, owner: PlayerId, warrant: &Signature) -> bool {
        self.key(by)
            .has_signed(&self.of_warrant(room, owner), warrant)
    }

    /// This game with a forfeit that the signer declares, if they are its winner or have the
    /// winner's `warrant`.
    pub fn declared(
        &self,
        signer: &Signer,
        loser: Mark,
        reason: Reason,
        warrant: Option<Signature>,
    ) -> Option<Record> {
        let owner = signer.identity.key();
        let signature = (signer.identity).sign(&self.of_ruling(&signer.room, loser, reason));
        let backing = match warrant {
            _ if !self.is_signed() => Backing::Bare,
            _ if owner == self.key(loser.other()) => Backing::Claimed(signature),
            warrant => Backing::Ruled(Box::new(Ruling {
                owner,
                signature,
                warrant: warrant?,
            })),
        };
        let forfeit = Forfeit {
            loser,
            reason,
            backing,
        };
        self.could_end_in(&forfeit).then(|| Record {
            forfeit: Some(forfeit),
            ..self.clone()
        })
    }

    /// Whether the players really did all this in `room`. What `known` already proves is not
    /// checked again, so a move costs one signature.
    pub fn is_genuine(&self, room: &str, known: &[Option<&Record>]) -> bool {
        let Some(signatures) = self.signatures else {
            return false;
        };
        let known = || known.iter().flatten().filter(|it| it.terms == self.terms);
        let is_proved = |mark: Mark| {
            let Some(signature) = signatures[mark as usize] else {
                return !self.has_moved(mark);
            };
            let is_same = |it: &&Record| {
                it.signatures
                    .is_some_and(|its| its[mark as usize] == Some(signature))
                    && it.signed_moves(mark) == self.signed_moves(mark)
            };
            known().any(is_same)
                || self
                    .key(mark)
                    .has_signed(&self.of_moves(room, mark), &signature)
        };
        self.terms.player(Mark::X) != self.terms.player(Mark::O)
            && (self.terms.version != TermsVersion::First || RoomName::may_be_old(room))
            && Mark::BOTH.into_iter().all(is_proved)
            && (self.forfeit.iter()).all(|it| self.could_end_in(it) && self.is_backed(room, it))
    }

    fn could_end_in(&self, forfeit: &Forfeit) -> bool {
        let is_excused =
            forfeit.reason == Reason::Called && self.terms.version == TermsVersion::First;
        (self.has_sat_down(forfeit.loser) || is_excused)
            && self.board.ply() > 0
            && self.board.outcome().is_none()
    }

    fn is_backed(&self, room: &str, forfeit: &Forfeit) -> bool {
        let (loser, winner, reason) = (forfeit.loser, forfeit.loser.other(), forfeit.reason);
        let can_be_declared = match reason {
            Reason::Time => loser == self.board.turn(),
            Reason::Left => true,
            Reason::Called => RoomName::is_group(room),
            Reason::Line | Reason::Resigned => false,
        };
        let ruling = self.of_ruling(room, loser, reason);
        match &forfeit.backing {
            Backing::Admitted(signature) => {
                matches!(reason, Reason::Left | Reason::Resigned)
                    && self
                        .key(loser)
                        .has_signed(&self.of_admission(room, reason), signature)
            }
            _ if !can_be_declared => false,
            Backing::Bare => self.terms.version == TermsVersion::First,
            Backing::Claimed(signature) => self.key(winner).has_signed(&ruling, signature),
            Backing::Ruled(it) => {
                it.owner.has_signed(&ruling, &it.signature)
                    && self.is_warrant(room, winner, it.owner.id(), &it.warrant)
            }
        }
    }

    fn key(&self, mark: Mark) -> Key {
        self.terms.players[mark as usize]
    }

    fn signed_moves(&self, mark: Mark) -> &[Cell] {
        let moves = self.board.moves();
        let is_last_theirs = self.board.turn() == mark;
        match self.has_moved(mark) {
            true => &moves[..moves.len() - usize::from(is_last_theirs)],
            false => &[],
        }
    }

    // The statements. Stored signatures are over these bytes, so they can never change.

    fn of_moves(&self, room: &str, mark: Mark) -> Vec<u8> {
        self.statement("game", room, (self.signed_moves(mark), None::<Reason>))
    }

    fn of_admission(&self, room: &str, reason: Reason) -> Vec<u8> {
        self.statement("game", room, (self.board.moves(), Some(reason)))
    }

    fn of_ruling(&self, room: &str, loser: Mark, reason: Reason) -> Vec<u8> {
        self.statement("ruling", room, (self.board.moves(), loser, reason))
    }

    fn of_warrant(&self, room: &str, owner: PlayerId) -> Vec<u8> {
        self.statement("warrant", room, owner)
    }

    fn statement(&self, subject: &str, room: &str, rest: impl Serialize) -> Vec<u8> {
        let Terms {
            id,
            number,
            kind,
            players,
            version,
        } = self.terms;
        let prefix = match version {
            TermsVersion::First => format!("noughts {subject}"),
            TermsVersion::Second => format!("noughts 2 {subject}"),
        };
        let statement = (room, id, number, kind, players, rest);
        postcard::to_extend(&statement, prefix.into_bytes()).unwrap_or_default()
    }
}
