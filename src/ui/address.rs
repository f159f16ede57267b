//! The address bar: it decides the room, and gives the link to invite people with.

use leptos::prelude::{location, window};
use noughts::screen::{Invitation, Payload};
use noughts_core::identity::{LinkError, Reach, RoomName};
use noughts_core::session::LinkPayload;
use noughts_core::storage::Area;
use wasm_bindgen::JsValue;
use web_sys::Url;

use super::{device, keeping};
use crate::net;

/// The rooms that this tab made up.
const MADE: &str = "noughts:made";

pub struct Address {
    pub room: Option<RoomName>,
    pub payload: Option<LinkPayload>,
}

pub fn read() -> Result<Address, LinkError> {
    let hash = location().hash().unwrap_or_default();
    let (room, payload) = Payload::split(hash.get(1..).unwrap_or_default());
    Ok(Address {
        room: RoomName::parse(&room, net::storage::fold)?,
        payload: payload.map(|(payload, bytes)| payload.holding(bytes)),
    })
}

/// What the address has in place of a room, if it is a shared game's.
pub fn shared_game() -> Option<Vec<u8>> {
    noughts::screen::shared_game(location().hash().ok()?.get(1..)?)
}

/// Whether the query has this, such as `?screen`.
pub fn has_flag(name: &str) -> bool {
    let query = location().search().unwrap_or_default();
    query
        .split(['?', '&', '='])
        .any(|it| it.eq_ignore_ascii_case(name))
}

/// The manifest starts the installed app with this flag. One installed before it did has none.
pub fn is_app() -> bool {
    let standalone = window().match_media("(display-mode: standalone)");
    has_flag("app") || standalone.is_ok_and(|it| it.is_some_and(|it| it.matches()))
}

/// For a room that needs the other download. The loader chooses by the room's plain spelling.
pub fn load_again(room: &RoomName) {
    let (_, payload) = Payload::split(&location().hash().unwrap_or_default());
    let carried = payload.map(|(payload, bytes)| payload.spell(&bytes));
    set_fragment(&(room.fragment() + &carried.unwrap_or_default()));
    _ = location().reload();
}

/// Also takes whatever the link carried out of the address bar and the history.
pub fn replace(room: &RoomName) {
    set_fragment(&room.fragment());
}

fn set_fragment(fragment: &str) {
    if let Ok(history) = window().history() {
        let state = history.state().unwrap_or(JsValue::NULL);
        _ = history.replace_state_with_url(&state, "", Some(fragment));
    }
}

/// Adds to the history, so that Back returns to the old room.
pub fn push(room: &RoomName) {
    _ = location().set_hash(&room.fragment());
}

pub fn invitation(room: &RoomName, is_new: bool) -> Invitation {
    let (base, reach) = invitation_base();
    let store = keeping::store();
    let mut made = store.device().read(Area::Tab, MADE).unwrap_or_default();
    if is_new {
        made += &(room.as_str().to_owned() + "\n");
        store.device().write(Area::Tab, MADE, &made);
    }
    Invitation {
        room: room.as_str().into(),
        title: if room.is_generated() {
            ""
        } else {
            room.as_str()
        }
        .into(),
        is_own: made.split('\n').any(|own| own == room.as_str()),
        link: base + &room.fragment(),
        reach,
        is_new,
        can_share: device::can_share(),
    }
}

/// The page's own address without its query, unless no other device could open that.
pub fn invitation_base() -> (String, Reach) {
    let here = location();
    let own = here.origin().unwrap_or_default() + &here.pathname().unwrap_or_default();
    let is_local = reach(&own) == Reach::ThisDevice;
    let offered = |name| net::meta(name).filter(|_| is_local);
    match (offered("noughts-invite"), offered("noughts-lan")) {
        // Not every network uses addresses that look private.
        (None, Some(lan)) => (lan, Reach::SameNetwork),
        (invite, _) => {
            let base = invite.unwrap_or(own);
            let reach = reach(&base);
            (base, reach)
        }
    }
}

fn reach(link: &str) -> Reach {
    Url::new(link).map_or(Reach::Anyone, |url| Reach::of(&url.hostname()))
}
