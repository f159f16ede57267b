//! Everything that the server answers over HTTP.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderValue, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::{Server, signal, site};

pub fn router(server: Arc<Server>) -> Router {
    Router::new()
        .route("/", get(site::page))
        .route("/index.html", get(site::page))
        .route("/{*path}", get(site::file))
        .route("/healthz", get("ok\n"))
        .route("/metrics", get(metrics))
        .layer(map_response(forbid_sniffing))
        .route("/signal/{*room}", get(signal::upgrade))
        .with_state(server)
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
