//! A signalling client that sees the JSON as it is on the wire.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{Message, WebSocket};

use super::Server;

pub struct Peer {
    pub socket: WebSocket<TcpStream>,
    /// Null until the server has assigned one.
    pub id: Value,
}

impl Server {
    /// Opens a WebSocket, which the server may be about to refuse.
    pub fn connect(&self, room: &str, headers: &[(&str, &str)]) -> Peer {
        self.connect_over(self.tcp(), room, headers)
    }

    /// The same over a given stream.
    pub fn connect_over(&self, stream: TcpStream, room: &str, headers: &[(&str, &str)]) -> Peer {
        let uri = format!("ws://{}/signal/{room}", self.address)
            .parse()
            .unwrap();
        let mut request = ClientRequestBuilder::new(uri);
        for &(name, value) in headers {
            request = request.with_header(name, value);
        }
        let (socket, _) = tungstenite::client(request, stream).unwrap();
        Peer {
            socket,
            id: Value::Null,
        }
    }

    #[track_caller]
    pub fn join(&self, room: &str) -> Peer {
        self.connect(room, &[]).admitted()
    }
}

impl Peer {
    /// Linux does not restart a read that has a timeout after a signal, such as the one for
    /// another test's server exiting.
    pub fn read(&mut self) -> tungstenite::Result<Message> {
        loop {
            match self.socket.read() {
                Err(tungstenite::Error::Io(error))
                    if error.kind() == std::io::ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }

    #[track_caller]
    pub fn admitted(mut self) -> Self {
        self.id = self.receive()["IdAssigned"].take();
        assert!(self.id.is_string());
        self
    }

    pub fn send(&mut self, text: &str) -> tungstenite::Result<()> {
        self.socket.send(Message::text(text))
    }

    /// On a busy machine a crowd takes so long to gather that its first members would be asked to
    /// make way.
    pub fn keep_alive(&mut self) {
        self.send(r#""KeepAlive""#).unwrap();
    }

    pub fn try_signal(&mut self, receiver: &Value, data: &str) -> tungstenite::Result<()> {
        self.send(&format!(
            r#"{{"Signal":{{"receiver":{receiver},"data":"{data}"}}}}"#
        ))
    }

    #[track_caller]
    pub fn signal(&mut self, receiver: &Value, data: &str) {
        self.try_signal(receiver, data).unwrap();
    }

    #[track_caller]
    pub fn receive_text(&mut self) -> String {
        match self.read().unwrap() {
            Message::Text(text) => text.as_str().to_owned(),
            Message::Ping(_) => self.receive_text(),
            other => panic!("expected an event, got {other:?}"),
        }
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        serde_json::from_str(&self.receive_text()).unwrap()
    }

    /// The data of the next signal, skipping news of who has come and gone.
    #[track_caller]
    pub fn receive_signal(&mut self) -> String {
        loop {
            if let Some(data) = self.receive()["Signal"]["data"].as_str() {
                return data.to_owned();
            }
        }
    }

    /// Shows that the connection is open and that nothing was waiting for it. When this returns,
    /// the server has also dealt with everything that this peer sent earlier.
    #[track_caller]
    pub fn assert_quiet(&mut self) {
        self.signal(&self.id.clone(), "echo");
        assert_eq!(
            self.receive(),
            json!({"Signal": {"sender": self.id, "data": "echo"}})
        );
    }

    /// Reads until the server closes the socket, and checks what it said.
    #[track_caller]
    pub fn assert_closed(mut self, code: u16, reason: &str) {
        loop {
            if let Message::Close(frame) = self.read().unwrap() {
                let frame = frame.expect("a reason is given");
                assert_eq!((frame.code.into(), frame.reason.as_str()), (code, reason));
                return;
            }
        }
    }
}

/// Two well-behaved peers in one room, whom nobody else should be able to disturb.
pub struct Pair(pub Peer, pub Peer);

impl Pair {
    pub fn join(server: &Server, room: &str) -> Self {
        Self(server.join(room), server.join(room))
    }

    #[track_caller]
    pub fn assert_talking(&mut self) {
        let Self(first, second) = self;
        first.signal(&second.id, "ping");
        assert_eq!(second.receive_signal(), "ping");
        second.signal(&first.id, "pong");
        assert_eq!(first.receive_signal(), "pong");
    }
}
