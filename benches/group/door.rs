//! A join code's own socket, at both ends.

use std::net::TcpStream;

use base64::prelude::*;
use noughts_core::identity::JoinCode;
use noughts_core::session::door::{Caller, Heard, answer, greeting, topic};
use noughts_core::storage::Store;
use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::page::Memory;

/// Answers until the server goes.
pub fn keep(port: u16, code: JoinCode, room: &str) -> Option<()> {
    let (mut line, store) = (Line::open(port, code), Store::new(Memory::default()));
    loop {
        match line.next()? {
            (caller, None) => line.send(&caller, &greeting()),
            (caller, Some(note)) => line.send(&caller, &answer(&store, room, &note)?),
        }?;
    }
}

/// The group's room.
pub fn call(port: u16, code: JoinCode) -> Option<String> {
    let mut line = Line::open(port, code);
    let caller = Caller::new(&Store::new(Memory::default()));
    loop {
        let (keeper, note) = line.next()?;
        match note.and_then(|it| caller.hear(&it)) {
            Some(Heard::Reply(reply)) => line.send(&keeper, &reply)?,
            Some(Heard::Group(room)) => return Some(room.as_str().into()),
            None => {}
        }
    }
}

struct Line(WebSocket<TcpStream>);

impl Line {
    fn open(port: u16, code: JoinCode) -> Line {
        let stream = TcpStream::connect(("127.0.0.1", port)).expect("the server is up");
        let url = format!("ws://127.0.0.1:{port}/signal/{}", topic(code));
        Line(tungstenite::client(url, stream).expect("it upgrades").0)
    }

    /// Someone who has arrived, or who has sent a note.
    fn next(&mut self) -> Option<(Value, Option<Vec<u8>>)> {
        loop {
            let event: Value =
                serde_json::from_slice(&self.0.read().ok()?.into_data()).unwrap_or_default();
            if let Some(data) = event["Signal"]["data"].as_str() {
                return Some((
                    event["Signal"]["sender"].clone(),
                    BASE64_STANDARD.decode(data).ok(),
                ));
            } else if let Some(address) = event.get("NewPeer") {
                return Some((address.clone(), None));
            }
        }
    }

    fn send(&mut self, to: &Value, note: &[u8]) -> Option<()> {
        let signal = json!({ "Signal": { "receiver": to, "data": BASE64_STANDARD.encode(note) } });
        self.0.send(signal.to_string().into()).ok()
    }
}
