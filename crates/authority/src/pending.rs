//! What this page has asked of the owner, kept until the state shows it done or impossible.
//!
//! Nothing is acknowledged in any other way, so it makes no difference whether a request, its
//! answer or the owner itself was lost on the way.

use super::replica::Replicated;
use crate::identity::PlayerId;
use crate::timing::{Millis, REPEAT_REQUEST};

/// More than anyone taps while waiting for an owner.
const KEPT: usize = 16;

pub struct Pending<Request> {
    /// Sent one at a time, so that they are granted in order.
    queue: Vec<Request>,
    /// The last one sent, and when to repeat it.
    sent: Option<(Request, Millis)>,
}

impl<Request: Clone + PartialEq> Pending<Request> {
    pub fn new() -> Self {
        let (queue, sent) = (Vec::new(), None);
        Pending { queue, sent }
    }

    pub fn push(&mut self, request: Request) {
        if self.queue.len() < KEPT {
            self.queue.push(request);
        }
    }

    pub fn queue(&self) -> &[Request] {
        &self.queue
    }

    /// The next thing to ask of the owner of `replica`.
    pub fn next(
        &mut self,
        replica: &(impl Replicated<Request = Request> + ?Sized),
        me: PlayerId,
    ) -> Option<Request> {
        let is_settled = |request| replica.check(me, request).is_err();
        let settled = self.queue.iter().take_while(|&it| is_settled(it)).count();
        self.queue.drain(..settled);
        let owed = replica.owed(self.queue.is_empty());
        owed.or_else(|| self.queue.first().cloned())
    }

    /// Passes `request` on unless it has just been sent.
    pub fn if_due(&mut self, request: Option<Request>, now: Millis) -> Option<Request> {
        if let Some((last, repeat_at)) = &self.sent
            && request.as_ref() == Some(last)
            && now < *repeat_at
        {
            return None;
        }
        self.sent = request.clone().map(|sent| (sent, now + REPEAT_REQUEST));
        request
    }

    /// For a new owner, who has seen nothing yet.
    pub fn send_again(&mut self) {
        self.sent = None;
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.sent.as_ref().map(|&(_, repeat_at)| repeat_at)
    }
}
