//! The one queue through which everything reaches the endpoint.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::task::{Poll, Waker};

use noughts::endpoint::{Command, Input, SocketEvent};

pub enum Event {
    Input(Input),
    /// From the socket with this serial number, which may have been dropped since.
    Socket(u32, SocketEvent),
}

// A channel would do, but those are made for threads, and cost the download accordingly.
thread_local! {
    static EVENTS: RefCell<VecDeque<Event>> = const { RefCell::new(VecDeque::new()) };
    static READER: Cell<Option<Waker>> = const { Cell::new(None) };
}

pub async fn next() -> Event {
    poll_fn(|context| {
        READER.set(Some(context.waker().clone()));
        (EVENTS.with_borrow_mut(VecDeque::pop_front)).map_or(Poll::Pending, Poll::Ready)
    })
    .await
}

/// Queues a command. Safe to call from anywhere, while showing too.
pub fn send(command: Command) {
    post(Input::Command(command));
}

pub fn post(input: Input) {
    post_event(Event::Input(input));
}

pub fn post_event(event: Event) {
    EVENTS.with_borrow_mut(|events| events.push_back(event));
    if let Some(reader) = READER.take() {
        reader.wake();
    }
}
