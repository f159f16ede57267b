//! A [`Game`] in the room that the page's link names.

use base64::prelude::{BASE64_STANDARD, Engine};
use noughts_authority::timing::{Millis, OVERSLEPT};
use noughts_authority::{
    self as authority, Connection, Game, GameReplica, Identity, Member, Node, Player, PlayerId,
    Purpose, Shared, Version,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::driver::{App, Sender, channel, run};
use super::js::{listen, random, wall_clock};
use super::standalone::Standalone;
use crate::endpoint::{Endpoint, Route};
use crate::io::{Effect, Input, Outbox};

/// This page's part in a room. Clone it into each event handler.
///
/// The room is the part of the link after `#`, and is made up if there is none. Each tab is one
/// player, and stays so through a reload. The first to come is the owner, and runs [`Game::play`]
/// for everyone. If they go, the next takes over.
///
/// ```no_run
/// use noughts_transport::browser::{Room, View};
/// use noughts_transport::{Context, Game};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
/// struct Tally(u32);
///
/// impl Game for Tally {
///     type Action = ();
///
///     fn play(&mut self, _: Context, _: &()) -> Result<(), String> {
///         self.0 += 1;
///         Ok(())
///     }
/// }
///
/// let room = Room::join(|view: View<Tally>| println!("{} taps", view.game.0));
/// room.act(());
/// ```
pub struct Room<G: Game>(Sender<Wish<G::Action>>);

/// Everything there is to draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View<G> {
    /// The state as the owner last sent it. An action of this player's shows only once it is applied.
    pub game: G,
    /// Everyone who has ever joined, in order. It is empty until this page has.
    pub players: Vec<Player>,
    /// This player's index into `players`, once they are in.
    pub me: Option<usize>,
    /// [`Connection::Live`] while this is the room as it really is. It is `Joining` at first,
    /// `Reconnecting` while the owner is out of reach, and `Displaced` if a copy of this tab took over.
    pub connection: Connection,
    /// An action of this player's is on its way to the owner.
    pub is_waiting: bool,
    /// Whether this page is the one that runs the rules.
    pub is_owner: bool,
    /// Whether packets go directly, or through the server.
    pub route: Route,
    /// What to send to a friend.
    pub link: String,
}

impl<G> View<G> {
    /// Why this player's last action was refused, until their next.
    pub fn refusal(&self) -> Option<&str> {
        self.players.get(self.me?)?.refusal.as_deref()
    }
}

enum Wish<Action> {
    Play(Action),
    Rename(String),
}

impl<G> Room<G>
where
    G: Game + Serialize + DeserializeOwned + 'static,
    G::Action: Serialize + DeserializeOwned,
{
    /// Call it once. `show` is called soon afterwards, and whenever the view changes.
    ///
    /// # Panics
    /// Outside a browser's window.
    pub fn join(show: impl Fn(View<G>) + 'static) -> Room<G> {
        let window = web_sys::window().expect("a room needs a browser's window");
        let location = window.location();
        let room = match room_in_link() {
            typed if !typed.is_empty() => typed,
            _ => format!("{:020x}", u128::from_le_bytes(random()) >> 48),
        };
        _ = location.replace(&format!("#{room}"));
        let (joined, link) = (room.clone(), location.href().unwrap_or_default());
        listen(&window, "hashchange", move |_| {
            if room_in_link() != joined {
                _ = location.reload();
            }
        });
        let (sender, inbox) = channel();
        let (out, show) = (Outbox::new(u64::from_le_bytes(random())), Box::new(show));
        let (endpoint, saved) = open(&room, 0);
        let page = Page {
            room,
            link,
            out,
            endpoint,
            saved,
            is_hidden: false,
            shown: None,
            show,
        };
        run(page, Standalone::new(sender.clone()), inbox);
        sender.send(Input::Tick);
        Room(sender)
    }

    /// Asks the owner to apply an action. Each call is ruled on once, in the order asked, even if the
    /// owner changes meanwhile. So a double tap is two actions: where that matters, put the turn's
    /// number in the action, and refuse an old one.
    ///
    /// It is dropped if this page is not yet in the room, or if 16 are waiting already.
    pub fn act(&self, action: G::Action) {
        self.0.send(Input::Local(Wish::Play(action)));
    }

    /// Changes this player's name, which starts as `Player 1`, `Player 2` and so on.
    pub fn rename(&self, name: &str) {
        self.0.send(Input::Local(Wish::Rename(name.into())));
    }
}

impl<G: Game> Clone for Room<G> {
    fn clone(&self) -> Self {
        Room(self.0.clone())
    }
}

/// In the one spelling that survives a chat app: its letters and digits, in lower case.
fn room_in_link() -> String {
    let hash = web_sys::window()
        .and_then(|it| it.location().hash().ok())
        .unwrap_or_default();
    let name = hash.split('?').next().unwrap_or_default();
    let name = js_sys::decode_uri_component(name).map_or(name.to_owned(), String::from);
    name.to_lowercase()
        .chars()
        .filter(|c| c.is_alphanumeric())
        .take(64)
        .collect()
}

/// What the tab remembers of its player. The state follows it.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Saved {
    secret: [u8; 32],
    session: u64,
    version: (u32, u32),
    owner: Option<PlayerId>,
}

struct Page<G: Game> {
    room: String,
    link: String,
    out: Outbox,
    endpoint: Endpoint<GameReplica<G>>,
    saved: Saved,
    is_hidden: bool,
    shown: Option<View<G>>,
    show: Box<dyn Fn(View<G>)>,
}

fn storage() -> Option<web_sys::Storage> {
    web_sys::window()?.session_storage().ok()?
}

fn key(room: &str) -> String {
    format!("noughts-room:{room}")
}

/// Takes up the tab's player and state, or makes a new player.
fn open<G>(room: &str, now: Millis) -> (Endpoint<GameReplica<G>>, Saved)
where
    G: Game + Serialize + DeserializeOwned,
    G::Action: Serialize + DeserializeOwned,
{
    let text = storage().and_then(|it| it.get_item(&key(room)).ok()?);
    let bytes = text
        .and_then(|it| BASE64_STANDARD.decode(it).ok())
        .unwrap_or_default();
    let fresh = Saved {
        secret: random(),
        session: 0,
        version: (0, 0),
        owner: None,
    };
    let (mut saved, rest) = postcard::take_from_bytes(&bytes).unwrap_or((fresh, &[]));
    // A state that no longer reads was stored by an earlier build of the game.
    let shared: Shared<G> = postcard::from_bytes(rest).unwrap_or_else(|_| {
        (saved.version, saved.owner) = ((0, 0), None);
        Shared::default()
    });
    saved.session = saved.session.saturating_add(1).max(wall_clock());
    let identity = Identity::new(&saved.secret);
    let replica = GameReplica::new(identity.id(), shared, || u64::from_le_bytes(random()));
    let member = Member {
        room: room.into(),
        identity,
        session: saved.session,
        name: String::new(),
        purpose: Purpose::TakePart,
    };
    let (epoch, seq) = saved.version;
    let node = Node::new(
        now,
        member,
        Box::new(replica),
        Version { epoch, seq },
        saved.owner,
    );
    (Endpoint::new(room, node), saved)
}

impl<G> App for Page<G>
where
    G: Game + Serialize + DeserializeOwned + 'static,
    G::Action: Serialize + DeserializeOwned,
{
    type Local = Wish<G::Action>;

    fn handle(&mut self, now: Millis, input: Input<Self::Local>) -> Vec<Effect> {
        self.out.set_time(now);
        if matches!(input, Input::Shown) && std::mem::take(&mut self.is_hidden) {
            (self.endpoint, self.saved) = open(&self.room, now);
        }
        let (out, endpoint) = (&mut self.out, &mut self.endpoint);
        let Some(due) = endpoint.deadline() else {
            return out.take_effects();
        };
        if now > due + OVERSLEPT {
            endpoint.wake(out);
        }
        match input {
            Input::Socket(event) => endpoint.on_socket(out, event),
            Input::Channel(id, event) => endpoint.on_channel(out, id, event),
            Input::Woke => endpoint.wake(out),
            Input::Hidden => {
                self.is_hidden = true;
                endpoint.feed(out, authority::Input::Goodbye { leaving: false });
            }
            Input::Local(wish) => {
                let replica = endpoint.node_mut().replica_mut();
                let request = match wish {
                    Wish::Play(action) => replica.play(action),
                    Wish::Rename(name) => replica.rename(name),
                };
                endpoint.feed(out, authority::Input::Ask(request));
            }
            Input::Shown | Input::Tick => {}
        }
        while endpoint.receive(out).is_some() {}
        endpoint.poll(out, |_, _| true);
        while endpoint.receive(out).is_some() {}
        if endpoint.is_over() {
            endpoint.hang_up(out);
        }
        out.take_effects()
    }

    fn deadline(&self) -> Option<Millis> {
        self.endpoint
            .deadline()
            .into_iter()
            .chain(self.out.deadline())
            .min()
    }

    fn settle(&mut self) {
        let node = self.endpoint.node();
        let shared = node.replica().shared();
        let view = View {
            game: shared.game.clone(),
            players: shared.players.clone(),
            me: node.replica().me(),
            connection: node.connection(),
            is_waiting: !node.pending().is_empty(),
            is_owner: node.is_owner(),
            route: self.endpoint.route(|_, _| true),
            link: self.link.clone(),
        };
        let Version { epoch, seq } = node.version();
        if self.shown.as_ref() == Some(&view) && self.saved.version == (epoch, seq) {
            return;
        }
        self.saved.version = (epoch, seq);
        self.saved.owner = node.term().map(|it| it.owner).or(self.saved.owner);
        if let (Some(storage), Ok(bytes)) =
            (storage(), postcard::to_allocvec(&(self.saved, shared)))
        {
            _ = storage.set_item(&key(&self.room), &BASE64_STANDARD.encode(bytes));
        }
        self.shown = Some(view.clone());
        (self.show)(view);
    }
}
