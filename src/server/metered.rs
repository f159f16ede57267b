//! The TCP stream under HTTP. It fails once its client is too slow or has sent too much, and
//! charges the budget for the buffers that hyper keeps for it.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep};

use super::allowance::Allowance;
use super::budget::Account;
use super::limits::{BYTE_RATE, HTTP_IDLE_TIME, MESSAGE_BYTES, REQUEST_TIME};

/// hyper's two buffers of 8 KiB, the task and a response.
const CONNECTION_BYTES: usize = 24 * 1024;
/// A browser's request is shorter than this.
const USUAL_REQUEST_BYTES: usize = 4096;

pub struct Metered {
    stream: TcpStream,
    allowance: Allowance,
    account: Arc<Account>,
    deadline: Pin<Box<Sleep>>,
    /// How much has arrived of a request that is not yet answered, or `None` between requests.
    request_bytes: Option<usize>,
    longest_request: usize,
    /// When the latest request began.
    asked_at: Instant,
}

impl Metered {
    pub fn new(stream: TcpStream, account: Arc<Account>) -> Self {
        let metered = Self {
            stream,
            allowance: Allowance::new(BYTE_RATE, Instant::now()),
            account,
            deadline: Box::pin(sleep(REQUEST_TIME)),
            request_bytes: Some(0),
            longest_request: 0,
            asked_at: Instant::now(),
        };
        metered.charge();
        metered
    }

    pub fn into_inner(self) -> TcpStream {
        self.stream
    }

    /// The read buffer doubles ahead of need, and stays. A download in progress is not yet late.
    fn charge(&self) {
        let bytes = CONNECTION_BYTES + 3 * self.longest_request.min(MESSAGE_BYTES);
        self.account.hold(bytes, Some(self.asked_at + REQUEST_TIME));
    }

    fn note_read(&mut self, bytes: usize) -> io::Result<()> {
        let now = Instant::now();
        if !self.allowance.spend(bytes, now) {
            return Err(ErrorKind::QuotaExceeded.into());
        }
        if self.request_bytes.is_none() {
            self.asked_at = now;
            self.deadline.as_mut().reset(now + REQUEST_TIME);
        }
        let so_far = self.request_bytes.unwrap_or(0) + bytes;
        self.request_bytes = Some(so_far);
        self.longest_request = self.longest_request.max(so_far);
        self.charge();
        Ok(())
    }

    /// What to return while the socket is not ready.
    fn wait<T>(&mut self, context: &mut Context<'_>) -> Poll<io::Result<T>> {
        ready!(self.deadline.as_mut().poll(context));
        Poll::Ready(Err(ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Metered {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.request_bytes > Some(USUAL_REQUEST_BYTES) && self.account.is_budget_spent() {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let before = buffer.filled().len();
        if Pin::new(&mut self.stream)
            .poll_read(context, buffer)?
            .is_pending()
        {
            return self.wait(context);
        }
        let noted = self.note_read(buffer.filled().len() - before);
        Poll::Ready(noted.inspect_err(|_| buffer.set_filled(before)))
    }
}

impl AsyncWrite for Metered {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        if written.is_pending() {
            return self.wait(context);
        }
        self.request_bytes = None;
        self.deadline
            .as_mut()
            .reset(Instant::now() + HTTP_IDLE_TIME);
        written
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
