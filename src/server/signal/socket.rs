//! The life of one WebSocket: it joins a room, exchanges signals and is closed with a reason.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use matchbox_protocol::PeerRequest;
use serde_json::value::RawValue;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::ReadHalf;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep, timeout};
use tungstenite::protocol::frame::Frame;
use tungstenite::{Bytes, Message};

use crate::server::admission::Permit;
use crate::server::allowance::Allowance;
use crate::server::limits::{ANSWER_TIME, BYTE_RATE, MESSAGE_RATE};
use crate::server::refusal::{Ending, Refusal};
use crate::server::rooms::{Application, Delivery, Membership};
use crate::server::state::Server;
use crate::server::wire::{Inbox, Outbox};

/// How long a client gets to read why it is being disconnected.
const FAREWELL_TIME: Duration = Duration::from_secs(1);
/// Lets the connections that did not answer leave before their places are tried again.
const LEAVING_TIME: Duration = Duration::from_millis(100);

/// Serves a socket in the room that it applied for, or tells it why it cannot be.
pub async fn serve(
    mut stream: TcpStream,
    early: Vec<u8>,
    application: Result<Application, Refusal>,
    server: &Server,
) {
    let mut shutdown = server.shutdown.watch();
    let inbox = Inbox::new(early, server.budget.open());
    let outbox = Arc::new(Outbox::new(server.budget.open()));
    let visit = async {
        let (member, _permit) = admit(application?, &outbox, server).await?;
        server.metrics.connections.add(1);
        let (reader, writer) = stream.split();
        // In this order, a heartbeat is answered in the poll that read it.
        tokio::select! {
            biased;
            ending = read(reader, inbox, &outbox, &member, server) => Ok(ending),
            ending = outbox.deliver(&writer) => Ok(ending),
        }
    };
    let ending = tokio::select! {
        ending = visit => ending.unwrap_or_else(Ending::Refused),
        () = shutdown.begun() => Ending::ServerStopping,
    };
    if let Ending::Refused(refusal) = ending {
        server.metrics.refused(refusal);
    }
    if let Some(farewell) = ending.farewell() {
        let _ = timeout(FAREWELL_TIME, close(stream, outbox, farewell)).await;
    }
}

/// Finds the newcomer a place, if need be that of a connection which turns out to be dead.
async fn admit<'a>(
    application: Application,
    outbox: &Arc<Outbox>,
    server: &'a Server,
) -> Result<(Membership<'a>, Permit), Refusal> {
    let enter = || {
        let permit = server.admission.admit_page(application.address)?;
        Ok((server.rooms.join(&application, outbox)?, permit))
    };
    match enter() {
        Err(refusal) if server.rooms.doubt_rivals(&application, refusal) => {}
        result => return result,
    }
    // The rivals start their clocks first, so theirs run out first however busy the server is.
    yield_now().await;
    sleep(ANSWER_TIME).await;
    sleep(LEAVING_TIME).await;
    enter()
}

/// Acts on what the client sends. It never waits for a receiver, so nobody can hold up another.
async fn read(
    mut reader: ReadHalf<'_>,
    mut inbox: Inbox,
    outbox: &Outbox,
    member: &Membership<'_>,
    server: &Server,
) -> Ending {
    let mut messages = Allowance::new(MESSAGE_RATE, Instant::now());
    let mut bytes = Allowance::new(BYTE_RATE, Instant::now());
    let mut silence = pin!(sleep(server.config.idle_timeout));
    loop {
        let (message, length) = tokio::select! {
            biased;
            // Browsers answer a ping by themselves, even for a tab whose timers are held back.
            () = member.doubted() => {
                let deadline = Instant::now() + ANSWER_TIME;
                if deadline < silence.deadline() {
                    outbox.push_control(Frame::ping(Bytes::new()));
                    silence.as_mut().reset(deadline);
                }
                continue;
            }
            next = inbox.next(&mut reader) => match next {
                Ok(next) => next,
                Err(ending) => return ending,
            },
            () = &mut silence => return Refusal::Idle.into(),
        };
        let now = Instant::now();
        member.note_heard(now);
        silence.as_mut().reset(now + server.config.idle_timeout);
        if !messages.spend(1, now) || !bytes.spend(length, now) {
            return Refusal::TooFast.into();
        }
        match message {
            Message::Close(words) => return Ending::Closed(words),
            Message::Ping(data) => outbox.push_control(Frame::pong(data)),
            Message::Pong(_) => {}
            message => relay(&message.into_data(), member, server),
        }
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

/// Says why the socket is closing, then lingers: dropping a socket that has unread data resets it,
/// and a reset can overtake the reason.
async fn close(mut stream: TcpStream, outbox: Arc<Outbox>, farewell: Frame) -> Option<()> {
    outbox.finish(&stream.split().1, farewell).await.ok()?;
    stream.shutdown().await.ok()?;
    let mut unwanted = vec![0; 1024];
    while stream.read(&mut unwanted).await.ok()? > 0 {}
    Some(())
}
