//! A [`Status`] on the wire. It is in two parts, and some messages have fields between them.

use noughts_authority::{PastOwners, PlayerId, Status, Summary, Term, Version};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Front {
    counter: u64,
    role: Role,
    reserved: [u32; 2],
    epoch: u32,
    also_reserved: u8,
    seq: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Back {
    digest: u32,
    past_owners: u64,
}

#[derive(Serialize, Deserialize)]
enum Role {
    Seeking,
    Following { owner: PlayerId, epoch: u32 },
    Owning { senior: bool, countdown_ms: u32 },
}

pub fn split(status: &Status) -> (Front, Back) {
    let (
        Summary {
            digest,
            countdown_ms,
        },
        Version { epoch, seq },
    ) = (status.summary, status.version);
    let role = match status.role {
        noughts_authority::Role::Seeking => Role::Seeking,
        noughts_authority::Role::Following(Term { owner, epoch }) => {
            Role::Following { owner, epoch }
        }
        noughts_authority::Role::Owning { senior } => Role::Owning {
            senior,
            countdown_ms,
        },
    };
    let front = Front {
        counter: status.counter,
        role,
        reserved: [0; 2],
        epoch,
        also_reserved: 0,
        seq,
    };
    (
        front,
        Back {
            digest,
            past_owners: status.past_owners.0,
        },
    )
}

pub fn join(
    Front {
        counter,
        role,
        epoch,
        seq,
        ..
    }: Front,
    back: Back,
) -> Status {
    let (role, countdown_ms) = match role {
        Role::Seeking => (noughts_authority::Role::Seeking, 0),
        Role::Following { owner, epoch } => {
            (noughts_authority::Role::Following(Term { owner, epoch }), 0)
        }
        Role::Owning {
            senior,
            countdown_ms,
        } => (noughts_authority::Role::Owning { senior }, countdown_ms),
    };
    Status {
        counter,
        role,
        version: Version { epoch, seq },
        summary: Summary {
            digest: back.digest,
            countdown_ms,
        },
        past_owners: PastOwners(back.past_owners),
    }
}
