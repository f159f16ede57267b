//! When to connect to the server, when to test the connection, and when to give it up.

use noughts_authority::timing::{Millis, RoundTrip};

use crate::timing::{
    CONNECT_TIMEOUT, DIAL_STUCK_AFTER, ECHO_EVERY, ECHO_TIMEOUT, FIRST_BACKOFF, LONGEST_BACKOFF,
    LONGEST_CONNECT_TIMEOUT,
};

/// Firefox delays each WebSocket after a failed one for longer, up to a minute. So after this many,
/// the next is dialled only once the server has answered over HTTP.
const FAILURES_BEFORE_PROBING: u32 = 2;

/// What to do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Connect,
    /// Ask whether the server is up, then call [`Dialler::probed`].
    Probe,
    /// Send this number to ourselves through the server. A half-open socket looks open and
    /// matchbox's `KeepAlive` gets no reply, so nothing else would show that it is dead.
    Echo(u32),
    /// Drop the socket, then call [`Dialler::lost`].
    GiveUp,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Waiting,
    Connecting {
        since: Millis,
    },
    Idle,
    Echoing {
        since: Millis,
    },
}

#[derive(Default)]
pub struct Dialler {
    phase: Phase,
    deadline: Millis,
    failures: u32,
    echo: u32,
    /// The last echo's time ran out during a sleep, which is excused once.
    is_excused: bool,
    /// A probe has just found the server up.
    is_invited: bool,
    round_trip: RoundTrip,
}

impl Dialler {
    pub fn deadline(&self) -> Millis {
        self.deadline
    }

    pub fn poll(&mut self, now: Millis) -> Option<Dial> {
        if now < self.deadline {
            return None;
        }
        Some(match self.phase {
            Phase::Waiting => {
                let timeout = CONNECT_TIMEOUT << self.failures.min(1);
                self.enter(
                    Phase::Connecting { since: now },
                    now + timeout.min(LONGEST_CONNECT_TIMEOUT),
                );
                let is_invited = std::mem::take(&mut self.is_invited);
                match self.failures < FAILURES_BEFORE_PROBING || is_invited {
                    true => Dial::Connect,
                    false => Dial::Probe,
                }
            }
            Phase::Idle => {
                self.enter(Phase::Echoing { since: now }, now + self.patience());
                self.echo += 1;
                Dial::Echo(self.echo)
            }
            Phase::Connecting { .. } | Phase::Echoing { .. } => Dial::GiveUp,
        })
    }

    pub fn connected(&mut self, now: Millis) {
        // The first echo goes at once, to measure the round trip.
        self.round_trip = RoundTrip::SLOWEST;
        self.enter(Phase::Idle, now);
    }

    pub fn probed(&mut self, now: Millis, is_up: bool, jitter: u8) {
        match self.phase {
            Phase::Connecting { .. } if is_up => {
                self.is_invited = true;
                self.enter(Phase::Waiting, now);
            }
            Phase::Connecting { .. } => self.lost(now, jitter),
            _ => {}
        }
    }

    /// To the server and back.
    pub fn round_trip(&self) -> RoundTrip {
        self.round_trip
    }

    /// Anything from the server shows that an echo may only be stuck in a queue.
    pub fn heard(&mut self, now: Millis) {
        self.is_excused = false;
        if self.is_echoing() {
            self.deadline = now + self.patience();
        }
    }

    /// Whether this is the latest echo, rather than one left over from before a sleep.
    pub fn echoed(&mut self, now: Millis, number: u32) -> bool {
        let Phase::Echoing { since } = self.phase else {
            return false;
        };
        if number == self.echo {
            // Not on connecting, or a server that accepts and then refuses would be hammered.
            self.failures = 0;
            self.round_trip.measure(now - since);
            self.enter(Phase::Idle, now + ECHO_EVERY);
        }
        number == self.echo
    }

    /// `jitter` is random, so that a restarted server is not met by everyone at once.
    pub fn lost(&mut self, now: Millis, jitter: u8) {
        let backoff = (FIRST_BACKOFF << self.failures.min(4)).min(LONGEST_BACKOFF);
        let wait = backoff - backoff * Millis::from(jitter) / 512;
        self.failures += 1;
        self.enter(Phase::Waiting, now + wait);
    }

    /// Tests the connection now, if there is one.
    pub fn check(&mut self, now: Millis) {
        if self.is_echoing() && now >= self.deadline {
            // A throttled tab wakes late every time, and must still find a dead socket.
            if std::mem::replace(&mut self.is_excused, true) {
                return;
            }
        }
        if matches!(self.phase, Phase::Idle | Phase::Echoing { .. }) {
            self.enter(Phase::Idle, now);
        }
    }

    /// The page has woken or the network has come back, so there is no reason to wait.
    pub fn wake(&mut self, now: Millis) {
        self.failures = 0;
        self.check(now);
        let is_stuck =
            matches!(self.phase, Phase::Connecting { since } if now >= since + DIAL_STUCK_AFTER);
        if is_stuck || self.phase == Phase::Waiting {
            self.enter(Phase::Waiting, now);
        }
    }

    fn is_echoing(&self) -> bool {
        matches!(self.phase, Phase::Echoing { .. })
    }

    fn patience(&self) -> Millis {
        self.round_trip.allow(ECHO_TIMEOUT)
    }

    fn enter(&mut self, phase: Phase, deadline: Millis) {
        (self.phase, self.deadline) = (phase, deadline);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connected() -> Dialler {
        let mut dialler = Dialler::default();
        assert_eq!(dialler.poll(0), Some(Dial::Connect));
        dialler.connected(0);
        assert_eq!(dialler.poll(0), Some(Dial::Echo(1)));
        assert!(dialler.echoed(0, 1));
        dialler
    }

    fn waits(jitter: u8) -> Vec<Millis> {
        let mut dialler = Dialler::default();
        let fail = |_| {
            dialler.lost(0, jitter);
            dialler.deadline()
        };
        (0..7).map(fail).collect()
    }

    #[test]
    fn backoff_doubles_up_to_three_seconds_less_jitter() {
        assert_eq!(waits(0), [250, 500, 1_000, 2_000, 3_000, 3_000, 3_000]);
        assert_eq!(waits(255), [126, 251, 502, 1_004, 1_506, 1_506, 1_506]);
    }

    #[test]
    fn a_half_open_socket_is_given_up_within_five_seconds() {
        let mut dialler = connected();
        assert_eq!(dialler.poll(2_000), Some(Dial::Echo(2)));
        assert_eq!(dialler.poll(4_499), None);
        assert_eq!(dialler.poll(4_500), Some(Dial::GiveUp));
    }

    #[test]
    fn waking_cuts_the_backoff_short() {
        let mut dialler = connected();
        dialler.lost(100, 0);
        assert_eq!(dialler.poll(101), None);
        dialler.wake(101);
        assert_eq!(dialler.poll(101), Some(Dial::Connect));
    }

    #[test]
    fn waking_replaces_an_attempt_made_on_the_old_network() {
        let mut dialler = Dialler::default();
        dialler.poll(0);
        dialler.wake(999);
        assert_eq!(dialler.poll(999), None);
        dialler.wake(1_000);
        assert_eq!(dialler.poll(1_000), Some(Dial::Connect));
    }

    #[test]
    fn a_tab_that_wakes_once_a_minute_still_finds_a_dead_socket() {
        let mut dialler = connected();
        let steps = [60_000, 120_000, 180_000].map(|now| {
            dialler.wake(now);
            dialler.poll(now).unwrap()
        });
        assert_eq!(steps, [Dial::Echo(2), Dial::Echo(3), Dial::GiveUp]);
    }

    #[test]
    fn an_echo_from_before_a_sleep_proves_nothing() {
        let mut dialler = connected();
        dialler.poll(2_000);
        dialler.wake(60_000);
        assert_eq!(dialler.poll(60_000), Some(Dial::Echo(3)));
        assert!(!dialler.echoed(60_001, 2));
        assert!(dialler.echoed(60_050, 3));
    }

    #[test]
    fn after_two_failures_it_dials_only_a_server_that_answers_over_http() {
        let mut dialler = Dialler::default();
        let mut next = |is_up: Option<bool>| {
            let now = dialler.deadline();
            let step = dialler.poll(now).unwrap();
            match is_up {
                Some(is_up) => dialler.probed(now, is_up, 0),
                None => dialler.lost(now, 0),
            }
            step
        };
        let steps = [None, None, Some(false), Some(false), Some(true), None].map(&mut next);
        use Dial::{Connect, Probe};
        assert_eq!(steps, [Connect, Connect, Probe, Probe, Probe, Connect]);
    }
}
