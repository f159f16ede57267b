//! Stops the server in good order: connections are told, and get a moment to say goodbye.

use std::io;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;

/// How long connections get to finish.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Shutdown(watch::Sender<bool>);

/// Tells a task when to stop. The server waits for it to be dropped.
pub struct Watch(watch::Receiver<bool>);

impl Shutdown {
    pub fn watch(&self) -> Watch {
        Watch(self.0.subscribe())
    }

    /// Tells every watcher to stop, and waits briefly until they have.
    pub async fn finish(&self) {
        self.0.send_replace(true);
        let _ = timeout(GRACE, self.0.closed()).await;
    }
}

impl Watch {
    pub async fn begun(&mut self) {
        let _ = self.0.wait_for(|&begun| begun).await;
    }
}

/// Starts listening for SIGTERM and Ctrl-C at once, and returns a future for the first of them.
#[cfg(unix)]
pub fn requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Starts listening for Ctrl-C at once, and returns a future for it.
#[cfg(windows)]
pub fn requested() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
