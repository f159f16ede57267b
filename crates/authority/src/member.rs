//! Who this peer is, and how it proves that.

use super::message::{Hello, Purpose, Status};
use crate::identity::{Address, Identity, Proof};

pub struct Member {
    pub room: String,
    pub identity: Identity,
    /// Must grow each time a page takes up this identity.
    pub session: u64,
    pub name: String,
    pub purpose: Purpose,
}

pub struct Greeter {
    pub member: Member,
    /// One signature serves every link from an address.
    proof: Option<(Address, Proof)>,
}

impl Greeter {
    pub fn new(member: Member) -> Greeter {
        let proof = None;
        Greeter { member, proof }
    }

    pub fn hello(&mut self, from: Address, status: Status, wants_reply: bool) -> Hello {
        let member = &self.member;
        self.proof.take_if(|(address, _)| *address != from);
        let sign = || {
            (
                from,
                member.identity.prove(&member.room, from, member.session),
            )
        };
        Hello {
            proof: self.proof.get_or_insert_with(sign).1.clone(),
            session: member.session,
            name: member.name.clone(),
            status,
            wants_reply,
            purpose: member.purpose,
        }
    }
}
