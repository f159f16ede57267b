//! Answers the group's join code, for as long as this page is to.

use futures::future::{AbortHandle, abortable};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use noughts_authority::timing::{Millis, SECOND};
use noughts_core::identity::JoinCode;
use noughts_core::session::door::{answer, greeting};
use wasm_bindgen_futures::spawn_local;

use crate::net::door::{Event, Line};
use crate::parts::part;
use crate::ui::{address, keeping};

/// Well within the time after which a server closes a silent socket.
const KEEP_ALIVE: Millis = 15 * SECOND;
const REDIAL: Millis = 2 * SECOND;

pub fn keep() {
    let code = part(|it| it.door);
    Effect::new(move |before: Option<Option<AbortHandle>>| {
        before.flatten().iter().for_each(AbortHandle::abort);
        let (task, handle) = abortable(stand_at(code.get()?));
        spawn_local(async { _ = task.await });
        Some(handle)
    });
}

async fn stand_at(code: JoinCode) {
    loop {
        answer_until_closed(code).await;
        TimeoutFuture::new(REDIAL as u32).await;
    }
}

async fn answer_until_closed(code: JoinCode) -> Option<()> {
    let (mut line, room) = (Line::open(code)?, address::read().ok()?.room?);
    loop {
        match line.next(KEEP_ALIVE).await {
            Event::Arrived(caller) => line.send(&caller, &greeting()),
            Event::Note(caller, note) => {
                if let Some(answer) = answer(&keeping::store(), room.as_str(), &note) {
                    line.send(&caller, &answer);
                }
            }
            Event::Silence => line.say(r#""KeepAlive""#),
            Event::Closed(_) => return None,
        }
    }
}
