//! Accepts TCP connections and speaks HTTP on them, with deadlines that `axum::serve` lacks.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tracing::warn;

use super::admission::Connection;
use super::limits::{HTTP_TIME, MESSAGE_BYTES, REQUEST_TIME, Refusal};
use super::metered::Metered;
use super::routes;
use super::state::Server;

/// After a restart every page comes back within seconds.
const BACKLOG: u32 = 4096;
/// Accepting fails mostly for want of file descriptors, which trying again at once cannot cure.
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4(),
        SocketAddr::V6(_) => TcpSocket::new_v6(),
    }?;
    // On Unix this allows a prompt restart. On Windows it would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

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
        let _ = io::Write::write_all(&mut stream, response.as_bytes());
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
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(connection.clone());
        router.call(request)
    });
    let mut http = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(REQUEST_TIME)
            .max_buf_size(MESSAGE_BYTES)
            .serve_connection(TokioIo::new(Metered::new(stream)), service)
            .with_upgrades()
    );

    let mut shutdown = server.shutdown.watch();
    tokio::select! {
        _ = &mut http => return,
        () = sleep(HTTP_TIME) => {}
        () = shutdown.begun() => {}
    }
    http.as_mut().graceful_shutdown();
    let _ = timeout(HTTP_TIME, http).await;
}

fn tune(stream: &TcpStream) -> io::Result<()> {
    // Left alone, Linux queues megabytes for a slow reader, out of reach of our own limits.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(stream).set_tcp_notsent_lowat(MESSAGE_BYTES as u32);
    stream.set_nodelay(true)
}
