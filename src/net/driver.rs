//! The event loop: feed the endpoint, carry out its effects, save, and show.

use gloo_timers::callback::Timeout;
use noughts::endpoint::{Effect, Endpoint, Input, Snapshot};
use noughts::timing::Millis;
use wasm_bindgen_futures::spawn_local;
use web_sys::BroadcastChannel;

use super::browser::{field, listen, now};
use super::queue::{self, Event, post};
use super::socket::Socket;
use super::{archive, mesh};

/// Starts the page's networking. `show` is called after every event.
pub fn start(mut endpoint: Endpoint, show: impl Fn(Snapshot) + 'static) {
    spawn_local(async move {
        let mut wires = Wires::new();
        let mut alarm: Option<(Millis, Timeout)> = None;
        loop {
            let input = match queue::next().await {
                Event::Input(input) => input,
                Event::Socket(serial, event) if wires.socket.is(serial) => Input::Socket(event),
                Event::Socket(..) => continue,
            };
            alarm.take_if(|_| matches!(input, Input::Tick));
            for effect in endpoint.handle(now(), input) {
                wires.carry_out(effect);
            }
            mesh::flush().await;
            endpoint.save();
            show(endpoint.snapshot());
            if endpoint.deadline() != alarm.as_ref().map(|(at, _)| *at) {
                alarm = endpoint.deadline().map(|at| {
                    let wait = at.saturating_sub(now()) as u32;
                    (at, Timeout::new(wait, || post(Input::Tick)))
                });
            }
        }
    });
}

struct Wires {
    socket: Socket,
    tabs: Option<BroadcastChannel>,
}

impl Wires {
    fn new() -> Wires {
        if let Some(window) = web_sys::window() {
            for event in ["visibilitychange", "online", "offline"] {
                listen(&window, event, Box::new(|_| post(Input::Woke)));
            }
            listen(&window, "pagehide", Box::new(|_| post(Input::Hidden)));
            listen(&window, "pageshow", Box::new(|_| post(Input::Shown)));
        }
        let tabs = BroadcastChannel::new("noughts").ok();
        if let Some(tabs) = &tabs {
            let text = |event| field(&event, "data").as_string().unwrap_or_default();
            listen(
                tabs,
                "message",
                Box::new(move |it| post(Input::Tab(text(it)))),
            );
        }
        mesh::listen();
        let socket = Socket::default();
        Wires { socket, tabs }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Dial(room) => self.socket.dial(&room),
            Effect::Probe(room) => self.socket.probe(&room),
            Effect::HangUp => self.socket.hang_up(),
            Effect::Signal(to, signal) => self.socket.send(to, &signal),
            Effect::Channel(id, order) => mesh::order(id, order),
            Effect::TellTabs(text) => {
                self.tabs.as_ref().map(|it| it.post_message(&text.into()));
            }
            Effect::Archive(ticket, job) => {
                spawn_local(async move { post(Input::Archive(ticket, archive::run(job).await)) });
            }
            Effect::Dropped(_) => {}
        }
    }
}
