//! The address bar: it decides the room, and gives the link to invite people with.
//!
//! A solo game has an entry of its own in the history, so that Back leaves it and Forward or a
//! reload returns to it.

use leptos::prelude::{location, window};
use noughts::identity::{LinkError, Reach, RoomName};
use noughts::screen::Invitation;
use wasm_bindgen::JsValue;
use web_sys::Url;

use super::device;
use super::memory::Key;
use crate::net;

pub fn room() -> Result<Option<RoomName>, LinkError> {
    let hash = location().hash().unwrap_or_default();
    RoomName::parse(hash.get(1..).unwrap_or_default(), net::fold)
}

pub fn replace(room: &RoomName) {
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&state(), "", Some(&room.fragment()));
    }
}

/// Adds to the history, so that Back returns to the old room.
pub fn push(room: &RoomName) {
    _ = location().set_hash(&room.fragment());
}

pub fn bookmark() -> Option<usize> {
    state().as_f64().map(|index| index as usize)
}

pub fn set_bookmark(bookmark: Option<usize>) {
    let Ok(history) = window().history() else {
        return;
    };
    // An entry whose game has been left is `false`, and is used again rather than added to.
    let entry = bookmark.map_or(JsValue::FALSE, |index| (index as f64).into());
    if state().is_null() {
        _ = history.push_state(&entry, "");
    } else {
        _ = history.replace_state(&entry, "");
    }
}

fn state() -> JsValue {
    let state = window().history().and_then(|history| history.state());
    state.unwrap_or(JsValue::NULL)
}

pub fn invitation(room: &RoomName, is_new: bool) -> Invitation {
    let (base, reach) = invitation_base();
    let mut made = Key::Made.get();
    if is_new {
        made += &(room.as_str().to_owned() + "\n");
        Key::Made.set(&made);
    }
    Invitation {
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
fn invitation_base() -> (String, Reach) {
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
