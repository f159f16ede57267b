//! matchbox's signalling protocol, with one WebSocket for each page in a room.
//!
//! The data in a signal is passed on unread, so the same path carries WebRTC handshakes and the
//! packets of players who have no direct connection.

mod outbox;
mod rooms;
mod socket;

use std::sync::Arc;

use axum::Extension;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;

use super::Server;
use super::limits::{MESSAGE_BYTES, ROOM_NAME_CHARS, Refusal};
use super::listener::Connection;
pub use rooms::Rooms;

/// The default of 128 KiB would be nearly all the memory that a connection takes.
const BUFFER_BYTES: usize = 4096;

/// Turns a request into a WebSocket. Any origin may connect, as a static host can serve the page.
pub async fn upgrade(
    State(server): State<Arc<Server>>,
    Extension(connection): Extension<Connection>,
    room: Result<Path<String>, PathRejection>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let admitted = match room {
        Ok(Path(room)) if room.chars().count() <= ROOM_NAME_CHARS => {
            let permit = server.admission.admit_page(connection.peer, &headers);
            permit.map(|permit| (room, permit))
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
