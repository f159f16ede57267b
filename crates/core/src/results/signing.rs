//! What the players and an owner sign for a game, and how that is checked.

use noughts_games::rules::{Cell, Mark};
use serde::Serialize;

use super::record::{Backing, Forfeit, Opening, Reason, Record, Ruling, Terms, TermsVersion};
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

    /// The signer's offer of a draw, which holds until the other player has moved.
    pub(super) fn offer_draw(&self, signer: &Signer, by: Mark) -> Signature {
        signer.identity.sign(&self.of_draw_offer(&signer.room, by))
    }

    pub(super) fn is_draw_offer(&self, room: &str, by: Mark, offer: &Signature) -> bool {
        self.key(by)
            .has_signed(&self.of_draw_offer(room, by), offer)
    }

    pub(super) fn accept_draw(&mut self, signer: &Signer, offered_by: Mark, offer: Signature) {
        let acceptance = self.of_admission(&signer.room, Reason::Agreed);
        self.forfeit = Some(Forfeit {
            loser: offered_by,
            reason: Reason::Agreed,
            backing: Backing::Agreed(Box::new([offer, signer.identity.sign(&acceptance)])),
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
                return self.signed_moves(mark) == self.opening();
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
            && self.has_sound_opening()
            && Mark::BOTH.into_iter().all(is_proved)
            && (self.forfeit.iter()).all(|it| self.could_end_in(it) && self.is_backed(room, it))
    }

    fn has_sound_opening(&self) -> bool {
        let Opening {
            moves,
            dealt,
            follows,
        } = self.terms.opening;
        if self.terms.version == TermsVersion::First {
            // Its signatures cover neither.
            return (self.terms.opening, self.terms.first_to) == Default::default();
        }
        let has_outlasted_it = self.board.ply() > moves || self.board.outcome().is_none();
        (dealt..=self.board.ply()).contains(&moves)
            && (dealt == moves || follows.is_some())
            && has_outlasted_it
    }

    fn could_end_in(&self, forfeit: &Forfeit) -> bool {
        let is_excused =
            forfeit.reason == Reason::Called && self.terms.version == TermsVersion::First;
        (self.has_sat_down(forfeit.loser) || is_excused)
            && self.has_begun()
            && self.board.outcome().is_none()
    }

    fn is_backed(&self, room: &str, forfeit: &Forfeit) -> bool {
        let (loser, winner, reason) = (forfeit.loser, forfeit.loser.other(), forfeit.reason);
        let can_be_declared = match reason {
            Reason::Time => loser == self.board.turn(),
            Reason::Left => true,
            Reason::Called => RoomName::is_group(room),
            Reason::Line | Reason::Resigned | Reason::Agreed => false,
        };
        let ruling = self.of_ruling(room, loser, reason);
        match &forfeit.backing {
            Backing::Admitted(signature) => {
                matches!(reason, Reason::Left | Reason::Resigned)
                    && self
                        .key(loser)
                        .has_signed(&self.of_admission(room, reason), signature)
            }
            Backing::Agreed(signatures) => {
                let [offer, acceptance] = &**signatures;
                reason == Reason::Agreed
                    && self.is_draw_offer(room, loser, offer)
                    && (self.key(winner)).has_signed(&self.of_admission(room, reason), acceptance)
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
        let (moves, opening) = (self.board.moves(), self.opening().len());
        &moves[..opening.max(self.plies_through(mark).into())]
    }

    // The statements. Stored signatures are over these bytes, so they can never change.

    fn of_moves(&self, room: &str, mark: Mark) -> Vec<u8> {
        self.statement("game", room, (self.signed_moves(mark), None::<Reason>))
    }

    fn of_admission(&self, room: &str, reason: Reason) -> Vec<u8> {
        self.statement("game", room, (self.board.moves(), Some(reason)))
    }

    fn of_draw_offer(&self, room: &str, by: Mark) -> Vec<u8> {
        self.statement("draw", room, self.signed_moves(by.other()))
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
            first_to,
            opening,
        } = self.terms;
        let terms = (room, id, number, kind, players);
        match version {
            TermsVersion::First => {
                postcard::to_extend(&(terms, rest), format!("noughts {subject}").into_bytes())
            }
            TermsVersion::Second => postcard::to_extend(
                &(terms, first_to, opening, rest),
                format!("noughts 2 {subject}").into_bytes(),
            ),
        }
        .unwrap_or_default()
    }
}
