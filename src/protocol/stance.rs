//! A [`Stance`] on the wire. It is in two parts, and some messages have fields between them.

use serde::{Deserialize, Serialize};

use crate::authority::{self, PastOwners, Reign, Stance, Summary, Version};
use crate::identity::PlayerId;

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

pub fn split(stance: &Stance) -> (Front, Back) {
    let (
        Summary {
            digest,
            countdown_ms,
        },
        Version { epoch, seq },
    ) = (stance.summary, stance.version);
    let role = match stance.role {
        authority::Role::Seeking => Role::Seeking,
        authority::Role::Following(Reign { owner, epoch }) => Role::Following { owner, epoch },
        authority::Role::Owning { senior } => Role::Owning {
            senior,
            countdown_ms,
        },
    };
    let front = Front {
        counter: stance.counter,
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
            past_owners: stance.past_owners.0,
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
) -> Stance {
    let (role, countdown_ms) = match role {
        Role::Seeking => (authority::Role::Seeking, 0),
        Role::Following { owner, epoch } => (authority::Role::Following(Reign { owner, epoch }), 0),
        Role::Owning {
            senior,
            countdown_ms,
        } => (authority::Role::Owning { senior }, countdown_ms),
    };
    Stance {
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
