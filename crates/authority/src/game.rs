//! The simplest way in: a state, an action, and a function that validates and applies it.

use serde::{Deserialize, Serialize};

use crate::counter::{is_later, latest};
use crate::identity::PlayerId;
use crate::replica::{Attendance, Attending, Clocks, Replica, Sharing, Whereabouts};

/// The most people who can ever join one room.
pub const MAX_PLAYERS: usize = 32;
const NAME_CHARS: usize = 24;

/// The rules of a game. The type itself is the state, which starts as its `Default`, and which
/// every player is sent whole after each action, so it can hold no secrets.
///
/// `noughts_transport` re-exports all that this example imports. To be played in its `Room`, the
/// state and the action also derive serde's `Serialize` and `Deserialize`.
///
/// ```
/// use noughts_authority::{Context, Game, Player};
///
/// /// Players take turns to add 1 or 2, and whoever says 21 wins.
/// #[derive(Clone, Default, PartialEq)]
/// struct Race {
///     total: u8,
///     turn: usize,
/// }
///
/// impl Game for Race {
///     type Action = u8;
///
///     fn play(&mut self, context: Context, &step: &u8) -> Result<(), String> {
///         if context.player != self.turn {
///             return Err("It is not your turn.".into());
///         }
///         if !(1..=2).contains(&step) || self.total + step > 21 {
///             return Err("You cannot add that.".into());
///         }
///         self.total += step;
///         self.turn = (self.turn + 1) % context.players.len();
///         Ok(())
///     }
/// }
///
/// // The rules are a plain function, so a test needs no network.
/// let players = ["Ann", "Bob"].map(Player::named);
/// let by = |player| Context { player, players: &players, random: 0 };
/// let mut race = Race::default();
/// assert!(race.play(by(1), &2).is_err());
/// assert!(race.play(by(0), &2).is_ok());
/// assert_eq!((race.total, race.turn), (2, 1));
/// ```
pub trait Game: Clone + Default + PartialEq {
    /// What a player can ask to do.
    type Action: Clone + PartialEq;

    /// Validates an action and applies it. Only the owner runs this, once for each action. The
    /// action may be anything that a peer cares to send, so check it rather than panic.
    ///
    /// # Errors
    /// With a reason for that player to read. Whatever it had changed by then is undone.
    fn play(&mut self, context: Context, action: &Self::Action) -> Result<(), String>;
}

/// What the owner knows of an action besides the action itself.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    /// Who asked, as an index into `players`. It is proved, and cannot be forged.
    pub player: usize,
    /// Everyone who has ever joined, in order. People can join at any time, and nobody is removed.
    pub players: &'a [Player],
    /// Fresh random bits from the owner, for dice and the like.
    pub random: u64,
}

/// Someone who has joined a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Up to 24 characters, as they last gave it. Show it as text, never as markup.
    pub name: String,
    /// False while their page is closed or does not answer.
    pub is_here: bool,
    /// Why their last action was refused, until their next.
    pub refusal: Option<String>,
    id: PlayerId,
    /// The number of their last request that was ruled on, so that a repeat does nothing.
    last: u32,
    has_played: bool,
}

impl Player {
    /// One who is here, for testing a game's rules.
    pub fn named(name: &str) -> Player {
        Player {
            name: name.chars().take(NAME_CHARS).collect(),
            is_here: true,
            refusal: None,
            id: PlayerId([0; 16]),
            last: 0,
            has_played: false,
        }
    }
}

/// Everything that a room agrees on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shared<G> {
    /// The game's own state.
    pub game: G,
    /// Everyone who has ever joined, in order.
    pub players: Vec<Player>,
    /// How many actions have been applied, by which two copies are compared.
    actions: u64,
    /// The owner has applied none since it took over, so its copy may be behind someone's.
    is_unconfirmed: bool,
}

impl<G> Shared<G> {
    /// Someone's index into `players`.
    fn index_of(&self, id: PlayerId) -> Option<usize> {
        self.players.iter().position(|it| it.id == id)
    }
}

/// What a [`GameReplica`] asks of the owner.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum GameRequest<G, Action> {
    /// With a number later than any that this player has used.
    Play(u32, Action),
    /// The same, for a new name.
    Rename(u32, String),
    /// A copy in which more has happened than in a new owner's.
    Restore(Shared<G>),
}

/// A [`Game`] as a [`Replica`].
pub struct GameReplica<G> {
    me: PlayerId,
    shared: Shared<G>,
    /// What this peer held before a new owner sent it something older.
    ahead: Option<Shared<G>>,
    random: fn() -> u64,
    /// Of this player's last request.
    number: u32,
    has_played: bool,
}

impl<G: Game> GameReplica<G> {
    /// `shared` is what was stored, or the default.
    pub fn new(me: PlayerId, shared: Shared<G>, random: fn() -> u64) -> Self {
        GameReplica {
            me,
            shared,
            ahead: None,
            random,
            number: 0,
            has_played: false,
        }
    }

    /// This peer's copy.
    pub fn shared(&self) -> &Shared<G> {
        &self.shared
    }

    /// This peer's index among the players, once it is one.
    pub fn me(&self) -> Option<usize> {
        self.shared.index_of(self.me)
    }

    /// The request for an action of this player's.
    pub fn play(&mut self, action: G::Action) -> GameRequest<G, G::Action> {
        self.has_played = true;
        GameRequest::Play(self.next_number(), action)
    }

    /// The request for a new name.
    pub fn rename(&mut self, name: String) -> GameRequest<G, G::Action> {
        GameRequest::Rename(self.next_number(), name)
    }

    fn next_number(&mut self) -> u32 {
        let granted = self.me().map_or(0, |me| self.shared.players[me].last);
        self.number = latest(self.number, granted).wrapping_add(1);
        self.number
    }
}

impl<G: Game> Replica for GameReplica<G> {
    type Request = GameRequest<G, G::Action>;
    type Change = Shared<G>;
    type Reason = &'static str;

    fn check(&self, who: PlayerId, request: &Self::Request) -> Result<(), Self::Reason> {
        let shared = &self.shared;
        let player = &shared.players[shared.index_of(who).ok_or("not a player")?];
        let is_new = match request {
            GameRequest::Play(number, _) | GameRequest::Rename(number, _) => {
                is_later(*number, player.last)
            }
            GameRequest::Restore(copy) => {
                shared.is_unconfirmed
                    && copy.actions > shared.actions
                    && copy.players.len() <= MAX_PLAYERS
            }
        };
        is_new.then_some(()).ok_or("stale")
    }

    fn decide(&self, who: PlayerId, request: &Self::Request) -> Result<Shared<G>, Self::Reason> {
        self.check(who, request)?;
        let (mut next, player) = (self.shared.clone(), self.shared.index_of(who).unwrap_or(0));
        match request {
            GameRequest::Play(number, action) => {
                let context = Context {
                    player,
                    players: &self.shared.players,
                    random: (self.random)(),
                };
                let refusal = next.game.play(context, action).err();
                if refusal.is_some() {
                    next.game = self.shared.game.clone();
                } else {
                    next.actions = next.actions.saturating_add(1);
                    next.is_unconfirmed = false;
                    next.players[player].has_played = true;
                }
                next.players[player].last = *number;
                next.players[player].refusal = refusal;
            }
            GameRequest::Rename(number, name) => {
                next.players[player].last = *number;
                next.players[player].name = Player::named(name).name;
            }
            GameRequest::Restore(copy) => {
                next = Shared {
                    is_unconfirmed: true,
                    ..copy.clone()
                }
            }
        }
        Ok(next)
    }

    fn apply(&mut self, change: Shared<G>) {
        let before = std::mem::replace(&mut self.shared, change);
        let copies = self.ahead.take().into_iter().chain([before]);
        let ahead =
            copies.filter(|it| self.shared.is_unconfirmed && it.actions > self.shared.actions);
        self.ahead = ahead.max_by_key(|it| it.actions);
    }

    fn whole(&self) -> Shared<G> {
        self.shared.clone()
    }
}

impl<G: Game> Clocks for GameReplica<G> {}

impl<G: Game> Sharing for GameReplica<G> {
    fn owed(&self, _is_idle: bool) -> Option<Self::Request> {
        let request = GameRequest::Restore(self.ahead.clone()?);
        self.check(self.me, &request).ok().map(|()| request)
    }
}

impl<G: Game> Attending for GameReplica<G> {
    fn govern(&self, attendance: &Attendance) -> Option<Shared<G>> {
        let mut next = self.shared.clone();
        next.is_unconfirmed |= attendance.is_resuming;
        let followers = attendance.followers.iter().map(|it| (it.id, it.name));
        for (id, name) in [(self.me, "")].into_iter().chain(followers) {
            if next.index_of(id).is_none() && next.players.len() < MAX_PLAYERS {
                let unnamed = format!("Player {}", next.players.len() + 1);
                next.players.push(Player {
                    id,
                    ..Player::named(if name.is_empty() { &unnamed } else { name })
                });
            }
        }
        for player in &mut next.players {
            player.is_here = match attendance.whereabouts(player.id) {
                Whereabouts::Coming => player.is_here,
                whereabouts => whereabouts == Whereabouts::Here || player.id == self.me,
            };
        }
        (next != self.shared).then_some(next)
    }

    fn seniority(&self, who: PlayerId) -> Option<usize> {
        self.shared.index_of(who)
    }

    fn expected(&self) -> Vec<PlayerId> {
        let here = self
            .shared
            .players
            .iter()
            .filter(|it| it.is_here && it.id != self.me);
        here.map(|it| it.id).collect()
    }

    /// Once both have played. An owner could say that of anyone else, but not of this player.
    fn trusts(&self, who: PlayerId) -> bool {
        let mut players = self.shared.players.iter();
        self.has_played && players.any(|it| it.id == who && it.has_played)
    }
}
