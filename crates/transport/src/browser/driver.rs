//! The event loop. Everything that happens becomes an input on one queue, worked through in order.

use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use gloo_timers::callback::Timeout;
use noughts_authority::timing::Millis;
use wasm_bindgen_futures::spawn_local;

use super::js::{listen, now};
use super::platform::Platform;
use super::socket::{Heard, Socket};
use crate::io::{Effect, Input};

/// A program with no I/O of its own, built on an [`Endpoint`](crate::Endpoint).
pub trait App: 'static {
    /// What it hears of besides the network, such as its player's taps.
    type Local;

    fn handle(&mut self, now: Millis, input: Input<Self::Local>) -> Vec<Effect>;

    /// When it next needs an [`Input::Tick`].
    fn deadline(&self) -> Option<Millis>;

    /// Called after each input, once its packets have left. This is the time to save and to draw.
    fn settle(&mut self);
}

enum Event<Local> {
    Input(Input<Local>),
    /// From the socket with this serial number, which may have been dropped since.
    Socket(u32, Heard),
}

/// Queues inputs for an [`App`]. It is safe to use from anywhere, while drawing too.
pub struct Sender<Local>(UnboundedSender<Event<Local>>);

/// The other end, for [`run`].
pub struct Inbox<Local>(Sender<Local>, UnboundedReceiver<Event<Local>>);

/// The two ends of a new queue.
pub fn channel<Local>() -> (Sender<Local>, Inbox<Local>) {
    let (sender, receiver) = unbounded();
    (Sender(sender.clone()), Inbox(Sender(sender), receiver))
}

impl<Local> Sender<Local> {
    pub fn send(&self, input: Input<Local>) {
        _ = self.0.unbounded_send(Event::Input(input));
    }
}

impl<Local> Clone for Sender<Local> {
    fn clone(&self) -> Self {
        Sender(self.0.clone())
    }
}

/// Runs `app` for the life of the page.
pub fn run<A: App>(
    mut app: A,
    mut platform: impl Platform,
    Inbox(sender, mut events): Inbox<A::Local>,
) {
    follow_the_page(&sender);
    let reporter = sender.clone();
    let mut socket = Socket::new(Rc::new(move |serial, event| {
        _ = reporter.0.unbounded_send(Event::Socket(serial, event))
    }));
    spawn_local(async move {
        let mut alarm: Option<(Millis, Timeout)> = None;
        while let Some(event) = events.next().await {
            let input = match event {
                Event::Input(input) => input,
                Event::Socket(serial, heard) => match socket.understand(serial, heard) {
                    Some(event) => Input::Socket(event),
                    None => continue,
                },
            };
            alarm.take_if(|_| matches!(input, Input::Tick));
            for effect in app.handle(now(), input) {
                match effect {
                    Effect::Dial(room) => socket.dial(&platform, &room),
                    Effect::Probe(room) => socket.probe(&platform, &room),
                    Effect::HangUp => socket.hang_up(),
                    Effect::Signal(to, signal) => _ = socket.send(to, &signal),
                    Effect::Channel(id, order) => platform.order(id, order),
                }
            }
            flush().await;
            app.settle();
            if app.deadline() != alarm.as_ref().map(|(at, _)| *at) {
                alarm = app.deadline().map(|at| {
                    let (wait, sender) = (at.saturating_sub(now()) as u32, sender.clone());
                    (at, Timeout::new(wait, move || sender.send(Input::Tick)))
                });
            }
        }
    });
}

fn follow_the_page<Local: 'static>(sender: &Sender<Local>) {
    let on = |event, input: fn() -> Input<Local>| {
        let sender = sender.clone();
        web_sys::window().map(|window| listen(&window, event, move |_| sender.send(input())))
    };
    for event in ["visibilitychange", "online", "offline"] {
        on(event, || Input::Woke);
    }
    on("pagehide", || Input::Hidden);
    on("pageshow", || Input::Shown);
}

/// Gives matchbox a turn, within this browser task, to put the frames sent so far on the wire.
pub async fn flush() {
    let mut has_waited = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}
