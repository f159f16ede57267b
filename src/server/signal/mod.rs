//! matchbox's signalling protocol, with one WebSocket for each page in a room.
//!
//! The data in a signal is passed on unread, so the same path carries WebRTC handshakes and the
//! packets of players who have no direct connection.

mod socket;

use std::sync::Arc;

use axum::Extension;
use axum::extract::rejection::PathRejection;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Path, RawQuery, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::admission::Connection;
use super::limits::{MESSAGE_BYTES, ROOM_NAME_CHARS, Refusal};
use super::rooms::Application;
use super::state::Server;

/// The default of 128 KiB would be nearly all the memory that a connection takes.
const BUFFER_BYTES: usize = 4096;

/// Turns a request into a WebSocket. Any origin may connect, as a static host can serve the page.
pub async fn answer(
    State(server): State<Arc<Server>>,
    Extension(connection): Extension<Connection>,
    room: Result<Path<String>, PathRejection>,
    headers: HeaderMap,
    RawQuery(query): RawQuery,
    request: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let request = match request {
        Ok(request) => request,
        Err(rejection) if headers.contains_key(header::UPGRADE) => {
            return rejection.into_response();
        }
        Err(_) => return sign_of_life(),
    };
    let wants_census = query.is_some_and(|query| query.split('&').any(|part| part == "present"));
    let admitted = match room {
        Ok(Path(room)) if room.chars().count() <= ROOM_NAME_CHARS => {
            let permit = server.admission.admit_page(connection.peer, &headers);
            permit.map(|permit| (Application { room, wants_census }, permit))
        }
        _ => Err(Refusal::RoomName),
    };
    request
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        // Answers to pings bypass the outbox, and would pile up here for a client that never reads.
        .max_write_buffer_size(2 * MESSAGE_BYTES)
        .max_frame_size(MESSAGE_BYTES)
        .max_message_size(MESSAGE_BYTES)
        .on_upgrade(|websocket| async move {
            socket::serve(websocket, admitted, &server).await;
            drop(connection);
        })
}

/// Firefox delays each WebSocket that follows a failed one, so a page asks this way before it dials.
fn sign_of_life() -> Response {
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    ];
    (StatusCode::NO_CONTENT, headers).into_response()
}
