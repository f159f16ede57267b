//! Everything that the server answers over HTTP.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, Version, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};

use super::admission::Connection;
use super::forwarded::{is_forwarded, may_be_proxied};
use super::signal;
use super::state::Server;

pub fn router(server: Arc<Server>) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/index.html", get(page))
        .route("/{*path}", get(file))
        .route("/healthz", get("ok\n"))
        .route("/metrics", get(metrics))
        .layer(map_response(forbid_sniffing))
        .route("/signal/{*room}", get(signal::answer))
        .with_state(server)
}

async fn page(
    State(server): State<Arc<Server>>,
    Extension(connection): Extension<Connection>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    server
        .site
        .serve_page(connection.peer, &uri, &headers)
        .await
}

async fn file(State(server): State<Arc<Server>>, uri: Uri, headers: HeaderMap) -> Response {
    server.site.serve_file(&uri, &headers).await
}

async fn metrics(
    State(server): State<Arc<Server>>,
    Extension(connection): Extension<Connection>,
    version: Version,
    headers: HeaderMap,
) -> Response {
    let peer = connection.peer.to_canonical();
    let is_named = (server.config.metrics_from().iter()).any(|it| it.contains(&peer));
    let is_local = peer.is_loopback() && !may_be_proxied(version, &headers);
    if is_forwarded(&headers) || !(is_named || is_local) {
        return StatusCode::NOT_FOUND.into_response();
    }
    let (pages, rooms) = (server.admission.pages(), server.rooms.count());
    let report = server.metrics.report(pages, rooms, server.budget.held());
    (
        [(header::CONTENT_TYPE, "text/plain; version=0.0.4")],
        report,
    )
        .into_response()
}

async fn forbid_sniffing(mut response: Response) -> Response {
    let nosniff = HeaderValue::from_static("nosniff");
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, nosniff);
    response
}
