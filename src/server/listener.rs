//! Accepts TCP connections and speaks HTTP on them, within limits that `axum::serve` lacks.

use std::io::{self, Read, Write};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, Request, header};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;
use tracing::warn;

use super::admission::Connection;
use super::limits::MESSAGE_BYTES;
use super::metered::Metered;
use super::refusal::Refusal;
use super::routes;
use super::state::Server;

/// Accepting fails mostly for want of file descriptors, which trying again at once cannot cure.
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);

/// Accepts connections until dropped.
pub async fn accept(listener: TcpListener, server: Arc<Server>) {
    let router = routes::router(server.clone());
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                warn!(%error, "cannot accept a connection");
                sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        match server.admission.admit_socket(peer) {
            Ok(connection) => {
                tokio::spawn(serve_http(
                    stream,
                    connection,
                    router.clone(),
                    server.clone(),
                ));
            }
            Err(refusal) => {
                server.metrics.refused(refusal);
                turn_away(stream, refusal);
            }
        }
    }
}

/// Answers without waiting for the request, since waiting is what there is no room for.
fn turn_away(stream: TcpStream, refusal: Refusal) {
    let reason = refusal.reason();
    let response = format!(
        "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{reason}",
        reason.len()
    );
    if let Ok(mut stream) = stream.into_std() {
        let _ = stream.write_all(response.as_bytes());
        // Closing on an unread request would send a reset, which can overtake the answer.
        let _ = stream.read(&mut [0; 4096]);
    }
}

/// Serves requests until the connection ends or becomes a WebSocket.
async fn serve_http(
    stream: TcpStream,
    connection: Connection,
    router: Router,
    server: Arc<Server>,
) {
    if tune(&stream).is_err() {
        return;
    }
    let keep_alive = !connection.is_crowded();
    let account = Arc::new(server.budget.open());
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(connection.clone());
        let response = router.call(request);
        async move {
            let mut response = response.await;
            if let Ok(response) = &mut response
                && !keep_alive
            {
                // The answer to a WebSocket has this header already.
                let close = HeaderValue::from_static("close");
                response
                    .headers_mut()
                    .entry(header::CONNECTION)
                    .or_insert(close);
            }
            response
        }
    });
    let mut http = pin!(
        http1::Builder::new()
            // It would count idle time too, so `Metered` keeps the deadlines.
            .header_read_timeout(None)
            .max_header_size(MESSAGE_BYTES)
            .max_buf_size(MESSAGE_BYTES)
            .serve_connection(TokioIo::new(Metered::new(stream, account.clone())), service)
            .with_upgrades()
    );

    let mut shutdown = server.shutdown.watch();
    tokio::select! {
        _ = &mut http => return,
        () = account.cut_off() => return,
        () = shutdown.begun() => {}
    }
    http.as_mut().graceful_shutdown();
    let _ = http.await;
}

fn tune(stream: &TcpStream) -> io::Result<()> {
    // Left alone, Linux queues megabytes for a slow reader, out of reach of our own limits.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(stream).set_tcp_notsent_lowat(MESSAGE_BYTES as u32);
    stream.set_nodelay(true)
}
