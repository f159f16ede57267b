//! The players that a browser stores on its way into a group.

use super::snapshot::Welcome;
use crate::formats::{Saved, SavedRoom};
use crate::identity::{Identity, Name, PlayerId, RoomName};
use crate::results::Signer;
use crate::room::Room;
use crate::storage::tab::Note;
use crate::storage::{Store, players};
use crate::table::State;
use crate::table::book::Book;
use crate::table::charter::{Charter, Format, SignedCharter, is_host, screen_secret};
use crate::table::hall::{HallChange, SavedHall};
use crate::timing::LESSON_BREAK;

/// Stores the host of a new group, which takes its game and its names `from` their room.
pub fn store_host(store: &Store, secret: [u8; 32], from: Option<&Room>) {
    let identity = Identity::new(&secret);
    let room = RoomName::of_group(identity.id()).as_str().to_owned();
    let name = from
        .map(|it| it.name().clone())
        .or(players::chosen_name(store));
    let name = name.unwrap_or_else(|| Name::of(identity.id()));
    let roster = from.map(|it| &it.state().roster);
    let names = roster
        .iter()
        .flat_map(|it| &it.members)
        .map(|it| it.name.clone());
    let charter = Charter {
        format: Format {
            kind: roster.map(|it| it.settings.kind).unwrap_or_default(),
            ..Format::default()
        },
        book: Book {
            welcomed: names.filter(|it| !it.is_generated()).collect(),
            ..Book::default()
        },
        ..Charter::default()
    };
    let state = State::founded_by(identity.key(), name.clone(), false);
    let mut host = Saved::new(&room, secret, name);
    let hall = HallChange {
        charter: Some(SignedCharter::by(&Signer { identity, room }, charter)),
        ..HallChange::default()
    };
    host.last_seen = Some(SavedRoom {
        version: Default::default(),
        state,
        clocks: Default::default(),
        hall: Some(SavedHall {
            hall,
            approvals: Vec::new(),
        }),
    });
    (host.player.has_played, host.player.has_had_company) = (true, true);
    players::save(store, &mut host);
}

/// Unless this browser has a player in that group already.
pub fn store_follower(store: &Store, host: PlayerId, name: &Name) {
    let room = RoomName::of_group(host);
    if players::in_room(store, room.as_str()).is_empty() {
        players::save(
            store,
            &mut players::create(store, room.as_str(), Some(name.clone())),
        );
    }
}

/// Nobody in particular, but in the host's browser the screen that their charter names.
pub fn screen(store: &Store, room: &str) -> Saved {
    let mut screen = players::create(store, room, None);
    if let Some(host) = players::in_room(store, room)
        .iter()
        .find(|it| is_host(it.player.id, room))
    {
        screen = Saved::new(
            room,
            screen_secret(&Identity::new(&host.player.secret)),
            screen.player.name,
        );
        screen.player.session = store.device().wall_clock();
    }
    screen
}

/// What this player is to be asked. A reload asks it again, until it has been answered.
pub fn welcome(store: &Store, saved: &Saved) -> Option<Welcome> {
    let (id, room) = (saved.player.id, &saved.room);
    let welcome = question(store, saved).or(unanswered(store, room, id))?;
    Note::Welcome.write(store, room, &(id, welcome));
    Some(welcome)
}

/// The answer may have been to become someone else, who has a question of their own.
pub fn settle(store: &Store, room: &str, id: PlayerId) {
    if unanswered(store, room, id).is_some() {
        Note::Welcome.remove(store, room);
    }
}

fn unanswered(store: &Store, room: &str, id: PlayerId) -> Option<Welcome> {
    let (asked, welcome): (PlayerId, _) = Note::Welcome.read(store, room)?;
    (asked == id).then_some(welcome)
}

/// A reload in the middle of a lesson brings no new one.
fn question(store: &Store, saved: &Saved) -> Option<Welcome> {
    let is_same_tab = players::last_in_tab(store, &saved.room) == Some(players::key(saved));
    let is_same_lesson = store.device().wall_clock().abs_diff(saved.player.saved_at) < LESSON_BREAK;
    match saved.player.revision {
        _ if !RoomName::is_group(&saved.room) || is_host(saved.player.id, &saved.room) => None,
        0 => Some(Welcome::New),
        _ => {
            (saved.last_seen.is_some() && !(is_same_tab && is_same_lesson)).then_some(Welcome::Back)
        }
    }
}
