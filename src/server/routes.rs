//! Everything that the server answers over HTTP.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, Uri, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};

use super::admission::Connection;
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
    headers: HeaderMap,
) -> Response {
    server.site.serve_page(connection.peer, &headers).await
}

async fn file(State(server): State<Arc<Server>>, uri: Uri, headers: HeaderMap) -> Response {
    server.site.serve_file(&uri, &headers).await
}

async fn metrics(State(server): State<Arc<Server>>) -> impl IntoResponse {
    let report = server
        .metrics
        .report(server.admission.pages(), server.rooms.count());
    (
        [(header::CONTENT_TYPE, "text/plain; version=0.0.4")],
        report,
    )
}

async fn forbid_sniffing(mut response: Response) -> Response {
    let nosniff = HeaderValue::from_static("nosniff");
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, nosniff);
    response
}
