//! The life of one WebSocket: it joins a room, exchanges signals and is closed with a reason.

use std::error::Error;
use std::pin::pin;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use matchbox_protocol::PeerRequest;
use serde_json::value::RawValue;
use tokio::time::{Instant, sleep, timeout};

use crate::server::admission::Permit;
use crate::server::allowance::Allowance;
use crate::server::limits::{BYTE_RATE, MESSAGE_RATE, Refusal, STALL_TIME};
use crate::server::rooms::{Application, Delivery, Membership, Outbox};
use crate::server::state::Server;

type Writer = SplitSink<WebSocket, Message>;
type Reader = SplitStream<WebSocket>;

/// How long a client gets to read why it is being disconnected.
const FAREWELL_TIME: Duration = Duration::from_secs(1);

enum Ending {
    /// The client closed the socket, or it broke.
    Gone,
    Refused(Refusal),
    ServerStopping,
}

/// Serves a socket that was admitted to a room, or tells it why it was not.
pub async fn serve(
    socket: WebSocket,
    admitted: Result<(Application, Permit), Refusal>,
    server: &Server,
) {
    let mut shutdown = server.shutdown.watch();
    let (mut writer, mut reader) = socket.split();
    let joined =
        admitted.and_then(|(application, permit)| Ok((server.rooms.join(application)?, permit)));
    let ending = match joined {
        Ok((member, _permit)) => {
            server.metrics.connections.add(1);
            tokio::select! {
                ending = read(&mut reader, &member, server) => ending,
                ending = write(&mut writer, member.outbox()) => ending,
                () = shutdown.begun() => Ending::ServerStopping,
            }
        }
        Err(refusal) => Ending::Refused(refusal),
    };
    if let Ending::Refused(refusal) = ending {
        server.metrics.refused(refusal);
    }
    let _ = timeout(FAREWELL_TIME, close(writer, reader, ending)).await;
}

/// Acts on what the client sends. It never waits for a receiver, so nobody can hold up another.
async fn read(reader: &mut Reader, member: &Membership<'_>, server: &Server) -> Ending {
    let mut messages = Allowance::new(MESSAGE_RATE, Instant::now());
    let mut bytes = Allowance::new(BYTE_RATE, Instant::now());
    let mut idle = pin!(sleep(server.config.idle_timeout));
    loop {
        let message = tokio::select! {
            biased;
            next = reader.next() => match next {
                Some(Err(error)) if is_too_large(&error) => return Ending::Refused(Refusal::TooLarge),
                Some(Ok(Message::Close(_)) | Err(_)) | None => return Ending::Gone,
                Some(Ok(message)) => message.into_data(),
            },
            () = &mut idle => return Ending::Refused(Refusal::Idle),
        };
        let now = Instant::now();
        idle.as_mut().reset(now + server.config.idle_timeout);
        if !messages.spend(1, now) || !bytes.spend(message.len(), now) {
            return Ending::Refused(Refusal::TooFast);
        }
        relay(&message, member, server);
    }
}

/// Like matchbox's own server, ignores anything that is not a signal to someone present.
fn relay(message: &[u8], member: &Membership<'_>, server: &Server) {
    let request = serde_json::from_slice::<PeerRequest<&RawValue>>(message);
    let Ok(PeerRequest::Signal { receiver, data }) = request else {
        return;
    };
    match member.signal(receiver, data) {
        // A signal to oneself is a heartbeat, and would drown out the real traffic in the count.
        Delivery::Queued if receiver != member.id() => {
            server.metrics.relayed_messages.add(1);
            server.metrics.relayed_bytes.add(data.get().len());
        }
        Delivery::Dropped => server.metrics.dropped_messages.add(1),
        Delivery::Queued | Delivery::NoSuchPeer => {}
    }
}

fn is_too_large(error: &axum::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(_)))
}

/// Sends the client what is queued for it. Small messages that are ready together share a write.
async fn write(writer: &mut Writer, outbox: &Outbox) -> Ending {
    loop {
        let message = Message::Text(outbox.pop().await);
        let sent = async {
            writer.feed(message).await?;
            if outbox.is_empty() {
                writer.flush().await?;
            }
            Ok::<(), axum::Error>(())
        };
        match timeout(STALL_TIME, sent).await {
            Ok(Ok(())) => {}
            Ok(Err(_)) => return Ending::Gone,
            Err(_) => return Ending::Refused(Refusal::NotReading),
        }
    }
}

/// Says why the socket is closing, then lingers: dropping a socket that has unread data resets it,
/// and a reset can overtake the reason.
async fn close(mut writer: Writer, mut reader: Reader, ending: Ending) -> Result<(), axum::Error> {
    let (code, reason) = match ending {
        Ending::Gone => return writer.close().await,
        Ending::Refused(refusal) => (refusal as u16, refusal.reason()),
        Ending::ServerStopping => (close_code::AWAY, "The server is stopping."),
    };
    let frame = CloseFrame {
        code,
        reason: reason.into(),
    };
    writer.send(Message::Close(Some(frame))).await?;
    while let Some(Ok(message)) = reader.next().await {
        if let Message::Close(_) = message {
            return Ok(());
        }
    }
    // Nothing can be read after an oversized message, so only time can end the wait.
    std::future::pending().await
}
