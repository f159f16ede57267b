//! The address bar: it decides the room, and gives the link to invite people with.

use js_sys::JsString;
use leptos::prelude::{location, window};
use noughts::identity::{LinkError, Reach, RoomName};
use noughts::screen::Invitation;
use wasm_bindgen::JsValue;
use web_sys::Url;

use super::device;
use crate::net;

pub fn room() -> Result<Option<RoomName>, LinkError> {
    let hash = location().hash().unwrap_or_default();
    RoomName::parse(hash.get(1..).unwrap_or_default(), fold_case)
}

pub fn replace(room: &RoomName) {
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&room.fragment()));
    }
}

/// Adds to the history, so that Back returns to the old room.
pub fn push(room: &RoomName) {
    _ = location().set_hash(&room.fragment());
}

pub fn invitation(room: &RoomName, is_new: bool) -> Invitation {
    let (base, reach) = invitation_base();
    Invitation {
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

/// By way of upper case, so that "straße" still matches once an app has made it "STRASSE".
fn fold_case(text: &str) -> String {
    let folded = JsString::from(text).to_upper_case().to_lower_case();
    folded.normalize("NFC").into()
}
