//! The one queue through which everything reaches the endpoint.

use std::cell::OnceCell;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use noughts::endpoint::{Command, Input, SocketEvent};

pub enum Event {
    Input(Input),
    /// From the socket with this serial number, which may have been dropped since.
    Socket(u32, SocketEvent),
}

thread_local! {
    static EVENTS: OnceCell<UnboundedSender<Event>> = const { OnceCell::new() };
}

pub fn open() -> UnboundedReceiver<Event> {
    let (sender, events) = unbounded();
    EVENTS.with(|cell| cell.set(sender).ok());
    events
}

/// Queues a command. Safe to call from anywhere once the page has started, while showing too.
pub fn send(command: Command) {
    post(Input::Command(command));
}

pub fn post(input: Input) {
    post_event(Event::Input(input));
}

pub fn post_event(event: Event) {
    EVENTS.with(|cell| cell.get().map(|sender| sender.unbounded_send(event).ok()));
}
