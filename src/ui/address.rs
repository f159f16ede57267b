//! The address bar: it decides the room, and gives the link to invite people with.

use js_sys::JsString;
use leptos::prelude::{location, window};
use noughts::identity::{Reach, RoomName};
use wasm_bindgen::JsValue;
use web_sys::Url;

use super::device;
use super::page::Page;
use crate::net;
use noughts::endpoint::{Command, Snapshot};

#[derive(Default)]
pub struct Invitation {
    pub link: String,
    pub reach: Reach,
    /// This page has just made the room up, so nobody else can be in it.
    pub is_new: bool,
    pub can_share: bool,
}

/// Enters the room in the address bar, or a new one if there is none.
pub fn follow(page: Page) {
    let hash = location().hash().unwrap_or_default();
    match RoomName::parse(hash.get(1..).unwrap_or_default(), fold_case) {
        Ok(named) => {
            let is_new = named.is_none();
            let room = named.unwrap_or_else(|| RoomName::generated(net::random()));
            if let Ok(history) = window().history() {
                _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&room.fragment()));
            }
            enter(page, &room, is_new);
        }
        Err(error) => {
            net::send(Command::Exit);
            page.update(|model| {
                model.room = Snapshot::default();
                model.invitation = Invitation::default();
                model.solo = None;
                model.bad_link = Some(error);
            });
        }
    }
}

/// Adds to the history, so that Back returns to the old room.
pub fn open_new_room(page: Page) {
    let room = RoomName::generated(net::random());
    enter(page, &room, true);
    _ = location().set_hash(&room.fragment());
}

fn enter(page: Page, room: &RoomName, is_new: bool) {
    let (base, reach) = invitation_base();
    let link = base + &room.fragment();
    if page.peek().invitation.link == link {
        return;
    }
    page.update(|model| {
        model.room = Snapshot::default();
        model.invitation = Invitation {
            link,
            reach,
            is_new,
            can_share: device::can_share(),
        };
        model.solo = None;
        model.bad_link = None;
        model.copied = None;
    });
    let room = room.as_str().to_owned();
    net::send(Command::Enter { room, is_new });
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
