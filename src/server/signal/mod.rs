//! matchbox's signalling protocol, with one WebSocket for each page in a room.
//!
//! The data in a signal is passed on unread, so the same path carries WebRTC handshakes and the
//! packets of players who have no direct connection.

mod socket;

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::{self, OnUpgrade};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::Instant;
use tungstenite::handshake::server::create_response_with_body;

use super::admission::Connection;
use super::doors;
use super::limits::ROOM_NAME_CHARS;
use super::metered::Metered;
use super::refusal::Refusal;
use super::rooms::Application;
use super::state::Server;

/// Turns a request into a WebSocket. Any origin may connect, as a static host can serve the page.
pub async fn answer(
    State(server): State<Arc<Server>>,
    Extension(connection): Extension<Connection>,
    room: Result<Path<String>, PathRejection>,
    request: Request,
) -> Response {
    if !request.headers().contains_key(header::UPGRADE) {
        return sign_of_life();
    }
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(error) => return (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    };
    let query = request.uri().query().unwrap_or_default();
    let wants_census = query.split('&').any(|part| part == "present");
    let is_page = wants_census && request.headers().contains_key(header::ORIGIN);
    let address = (server.admission).client_address(connection.peer, request.headers());
    let application = match room {
        Ok(Path(room))
            if room.starts_with(doors::PREFIX) && !server.doors.admit(address, Instant::now()) =>
        {
            Err(Refusal::TooManyCodes)
        }
        Ok(Path(room)) if is_page && !is_topic(&room) => Err(Refusal::OldPage),
        Ok(Path(room)) if room.chars().count() <= ROOM_NAME_CHARS => Ok(Application {
            room,
            wants_census,
            address,
        }),
        _ => Err(Refusal::RoomName),
    };
    let upgrade = upgrade::on(request);
    tokio::spawn(async move {
        if let Some((stream, early)) = take_over(upgrade).await {
            socket::serve(stream, early, application, &server).await;
        }
        drop(connection);
    });
    response
}

/// A page that gives a room's name in place of this would never meet the others.
fn is_topic(room: &str) -> bool {
    let room = room.strip_prefix(doors::PREFIX).unwrap_or(room);
    room.len() == 32 && room.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The bare socket and what has been read from it past the request, without HTTP's buffers.
async fn take_over(upgrade: OnUpgrade) -> Option<(TcpStream, Vec<u8>)> {
    let parts = upgrade.await.ok()?.downcast::<TokioIo<Metered>>().ok()?;
    Some((parts.io.into_inner().into_inner(), parts.read_buf.to_vec()))
}

/// Firefox delays each WebSocket that follows a failed one, so a page asks this way before it dials.
fn sign_of_life() -> Response {
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    ];
    (StatusCode::NO_CONTENT, headers).into_response()
}
