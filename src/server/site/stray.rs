//! Answers a link that was damaged before its `#`, or that lost it.

use std::str::Utf8Chunk;
use std::sync::LazyLock;

use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use percent_encoding::{
    AsciiSet, CONTROLS, percent_decode_str, percent_encode, utf8_percent_encode,
};

use super::policy::Policy;
use crate::server::limits::ROOM_NAME_CHARS;

/// The most of a link that is passed on. It may carry a game after the room.
const FRAGMENT_BYTES: usize = 8192;
/// What cannot stand in a fragment, nor in the attribute around one.
const UNSAFE: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'`')
    .add(b'%');

static TEMPLATE: LazyLock<String> = LazyLock::new(|| {
    include_str!("stray.html")
        .replace("{base}", include_str!("../../../style/base.css"))
        .replace("\r\n", "\n")
});
static POLICY: LazyLock<String> = LazyLock::new(|| Policy::of(&TEMPLATE).for_notice());

/// Sends on a link such as `/?%23friday`, whose `#` was encoded behind an empty query.
pub fn redirect_query(uri: &Uri) -> Option<Response> {
    let query = decoded(uri.query()?);
    Some(redirect(uri, query.strip_prefix('#')?))
}

/// Leads from a path that names no file to the room that it probably meant.
pub fn answer(uri: &Uri) -> Response {
    let path = decoded(uri.path());
    if let Some((_, room)) = path.split_once('#') {
        return match uri.query() {
            Some(query) => redirect(uri, &format!("{room}?{}", decoded(query))),
            None => redirect(uri, room),
        };
    }
    let offer = match room_in(&path) {
        Some(room) => format!(
            "<h2>Looking for a room?</h2>\
             <p>A room's link has a # before its name, and this one has none.</p>\
             <a class=\"room\" href=\"{}\">Go to <bdi>{}</bdi></a>",
            html_escape::encode_double_quoted_attribute(&link_to(uri, room)),
            html_escape::encode_text(room),
        ),
        None => "<h2>Nothing here</h2><p>Ask your friend to send the link again.</p>".to_owned(),
    };
    // The visitor's text goes in last, so that nothing in it is taken for a blank to fill.
    let page = TEMPLATE
        .replace("{home}", &home(uri))
        .replace("{offer}", &offer);
    let headers = [
        // Not to be remembered: during a deploy, the next server asked may well have such a file.
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, &POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    (StatusCode::NOT_FOUND, headers, Html(page)).into_response()
}

/// Undoes percent-encoding as often as a chain of apps is likely to have applied it.
fn decoded(text: &str) -> String {
    (0..4).fold(text.to_owned(), |text, _| {
        let bytes: Vec<u8> = percent_decode_str(&text).collect();
        // What does not decode was never encoded, as in "50%deal".
        let restore = |chunk: Utf8Chunk| {
            format!(
                "{}{}",
                chunk.valid(),
                percent_encode(chunk.invalid(), CONTROLS)
            )
        };
        bytes.utf8_chunks().map(restore).collect()
    })
}

fn room_in(path: &str) -> Option<&str> {
    let name = path.trim_matches('/').trim();
    let is_room = name.chars().count() <= ROOM_NAME_CHARS
        && !name.chars().all(|letter| letter.is_ascii_punctuation())
        && !name.contains(char::is_control)
        && mime_guess::from_path(name).is_empty();
    is_room.then_some(name)
}

fn redirect(uri: &Uri, fragment: &str) -> Response {
    let link = link_to(uri, fragment);
    let link = if link.len() > FRAGMENT_BYTES {
        home(uri)
    } else {
        link
    };
    ([(header::CACHE_CONTROL, "no-store")], Redirect::to(&link)).into_response()
}

fn link_to(uri: &Uri, fragment: &str) -> String {
    format!("{}#{}", home(uri), utf8_percent_encode(fragment, UNSAFE))
}

/// The page's address. It is relative, as a proxy may serve us under a path, and so it can never
/// lead to another site.
fn home(uri: &Uri) -> String {
    match uri.path().matches('/').count() {
        depth @ 2..=16 => "../".repeat(depth - 1),
        0 | 1 => "./".to_owned(),
        _ => "/".to_owned(),
    }
}
