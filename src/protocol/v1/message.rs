//! Release 1's messages, which are kinds 0 to 9.

use serde::{Deserialize, Serialize};

use super::state::State;
use crate::authority::{self, PastOwners, Reign, Summary, Version};
use crate::identity::{Name, PlayerId, Proof};
use crate::room::{Change, GameId, Move, Numbered, Request, TurnLimit};

type Current = authority::Message<Numbered, Change>;

#[derive(Serialize, Deserialize)]
pub enum Message {
    Hello {
        proof: Proof,
        session: u64,
        name: Name,
        stance: Stance,
        wants_reply: bool,
    },
    Stance(Stance),
    Ping(u32, Stance),
    Pong(u32, Stance, Option<Move>),
    Goodbye {
        leaving: bool,
    },
    State(State),
    Full {
        seq: u32,
    },
    Move(Move),
    Reset {
        game: GameId,
        finished: bool,
    },
    Request {
        counter: u32,
        wish: Wish,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Stance {
    counter: u64,
    role: Role,
    finished: u32,
    started: u32,
    epoch: u32,
    ply: u8,
    seq: u32,
}

#[derive(Serialize, Deserialize)]
enum Role {
    Seeking,
    Following { owner: PlayerId, epoch: u32 },
    Owning { senior: bool, clock_ms: u32 },
}

#[derive(Serialize, Deserialize)]
pub enum Wish {
    Rename(Name),
    Watch,
    Queue,
    WinnerStays(bool),
    TurnLimit(TurnLimit),
    Resign(GameId),
    ClaimWin(GameId),
}

impl Stance {
    fn of(stance: &authority::Stance) -> Stance {
        let Summary {
            progress: [finished, started],
            steps: ply,
            countdown_ms: clock_ms,
            ..
        } = stance.summary;
        let Version { epoch, seq } = stance.version;
        let role = match stance.role {
            authority::Role::Seeking => Role::Seeking,
            authority::Role::Following(Reign { owner, epoch }) => Role::Following { owner, epoch },
            authority::Role::Owning { senior } => Role::Owning { senior, clock_ms },
        };
        Stance {
            counter: stance.counter,
            role,
            finished,
            started,
            epoch,
            ply,
            seq,
        }
    }

    fn convert(self) -> authority::Stance {
        let Stance {
            counter,
            epoch,
            seq,
            ..
        } = self;
        let (role, countdown_ms) = match self.role {
            Role::Seeking => (authority::Role::Seeking, 0),
            Role::Following { owner, epoch } => {
                (authority::Role::Following(Reign { owner, epoch }), 0)
            }
            Role::Owning { senior, clock_ms } => (authority::Role::Owning { senior }, clock_ms),
        };
        let summary = Summary {
            digest: 0,
            progress: [self.finished, self.started],
            steps: self.ply,
            countdown_ms,
        };
        authority::Stance {
            counter,
            role,
            version: Version { epoch, seq },
            summary,
            past_owners: PastOwners::default(),
        }
    }
}

impl Message {
    /// `None` for what release 1 has no words for.
    pub fn of(message: &Current) -> Option<Message> {
        Some(match message {
            Current::Hello(hello) => Message::Hello {
                proof: hello.proof.clone(),
                session: hello.session,
                name: hello.name.shortened(),
                stance: Stance::of(&hello.stance),
                wants_reply: hello.wants_reply,
            },
            Current::Stance(stance) => Message::Stance(Stance::of(stance)),
            Current::Ping { number, stance } => Message::Ping(*number, Stance::of(stance)),
            Current::Pong {
                number,
                stance,
                pending,
            } => {
                let pending = pending.as_ref().and_then(|asked| match asked.request {
                    Request::Move(step) => Some(step),
                    _ => None,
                });
                Message::Pong(*number, Stance::of(stance), pending)
            }
            &Current::Goodbye { leaving } => Message::Goodbye { leaving },
            Current::State(version, change) => {
                Message::State(State::of(*version, &change.state()?, &change.clocks))
            }
            Current::Change(..) => return None,
            &Current::Full { seq } => Message::Full { seq },
            Current::Request(asked) => Message::of_request(asked)?,
        })
    }

    fn of_request(
        &Numbered {
            counter,
            ref request,
        }: &Numbered,
    ) -> Option<Message> {
        let reset = |game, finished| Some(Message::Reset { game, finished });
        let wish = match *request {
            Request::Move(step) => return Some(Message::Move(step)),
            Request::PlayAgain(game) => return reset(game, true),
            Request::Reset(game) => return reset(game, false),
            Request::Resign(game) => Wish::Resign(game),
            Request::ClaimWin(game) => Wish::ClaimWin(game),
            Request::Rename(ref name) => Wish::Rename(name.shortened()),
            Request::Watch => Wish::Watch,
            Request::Queue => Wish::Queue,
            Request::WinnerStays(on) => Wish::WinnerStays(on),
            Request::TurnLimit(limit) => Wish::TurnLimit(limit),
            _ => return None,
        };
        Some(Message::Request { counter, wish })
    }

    /// `None` if it holds a game that does not replay.
    pub fn convert(self) -> Option<Current> {
        let request = |counter, request| Current::Request(Numbered { counter, request });
        Some(match self {
            Message::Hello {
                proof,
                session,
                name,
                stance,
                wants_reply,
            } => {
                let stance = stance.convert();
                Current::Hello(Box::new(authority::Hello {
                    proof,
                    session,
                    name,
                    stance,
                    wants_reply,
                    is_legacy: true,
                    purpose: Default::default(),
                }))
            }
            Message::Stance(stance) => Current::Stance(stance.convert()),
            Message::Ping(number, stance) => Current::Ping {
                number,
                stance: stance.convert(),
            },
            Message::Pong(number, stance, pending) => {
                let pending = pending.map(|step| Request::Move(step).numbered(0));
                Current::Pong {
                    number,
                    stance: stance.convert(),
                    pending,
                }
            }
            Message::Goodbye { leaving } => Current::Goodbye { leaving },
            Message::State(state) => {
                let (version, state, clocks) = state.convert()?;
                Current::State(version, Change::to(state, clocks))
            }
            Message::Full { seq } => Current::Full { seq },
            Message::Move(step) => request(0, Request::Move(step)),
            Message::Reset {
                game,
                finished: true,
            } => request(0, Request::PlayAgain(game)),
            Message::Reset {
                game,
                finished: false,
            } => request(0, Request::Reset(game)),
            Message::Request { counter, wish } => request(counter, wish.convert()),
        })
    }
}

impl Wish {
    fn convert(self) -> Request {
        match self {
            Wish::Rename(name) => Request::Rename(name),
            Wish::Watch => Request::Watch,
            Wish::Queue => Request::Queue,
            Wish::WinnerStays(on) => Request::WinnerStays(on),
            Wish::TurnLimit(limit) => Request::TurnLimit(limit),
            Wish::Resign(game) => Request::Resign(game),
            Wish::ClaimWin(game) => Request::ClaimWin(game),
        }
    }
}
