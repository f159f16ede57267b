//! How long a node waits for things, and how those spans depend on each other.

/// Milliseconds on this page's own clock, which must not go back and must count time asleep.
pub type Millis = u64;

pub const SECOND: Millis = 1_000;

/// The most that is allowed for.
pub const SLOWEST_ROUND_TRIP: Millis = 3_200;
const QUICK_ROUND_TRIP: Millis = 200;

/// How far away the other end of a link is. Every wait for an answer below is for a perfect link,
/// and goes through [`allow`](Self::allow).
#[derive(Clone, Copy, Default)]
pub struct RoundTrip {
    /// The shorter of the last two, so that one stall does not pass for a slow link.
    usual: Millis,
    last: Option<Millis>,
}

impl RoundTrip {
    pub const SLOWEST: RoundTrip = RoundTrip {
        usual: SLOWEST_ROUND_TRIP,
        last: None,
    };

    /// Takes two long round trips to change its mind.
    pub const QUICK: RoundTrip = RoundTrip {
        usual: 0,
        last: Some(0),
    };

    pub fn measure(&mut self, ms: Millis) {
        self.usual = self
            .last
            .replace(ms)
            .unwrap_or(ms)
            .min(ms)
            .min(SLOWEST_ROUND_TRIP);
    }

    pub fn allow(self, wait: Millis) -> Millis {
        wait + self.usual * 3 / 2
    }

    /// If not, it is worth measuring again soon.
    pub fn was_quick(self) -> bool {
        self.last.is_some_and(|last| last <= QUICK_ROUND_TRIP)
    }
}

// Who is there.

pub const PING_EVERY: Millis = SECOND;
/// A follower has to ask only when the owner's ping is late.
pub const ASK_OWNER_AFTER: Millis = 1_200;
/// Between one seeker's pings to the others, on average. A room with no owner would otherwise drown
/// in pings, whose number grows with the square of its size.
pub const SEEKER_PING_GAP: Millis = 250;
/// How long a ping may go unanswered.
pub const PATIENCE: Millis = 2_500;
/// For when there is already reason to think that someone has gone.
pub const SHORT_PATIENCE: Millis = 600;
/// An input this long after the deadline shows that the page was not running in between.
pub const OVERSLEPT: Millis = 2_200;
/// A page or a path that stops for this long is not taken for gone.
pub const HARMLESS_STALL: Millis = 2 * SECOND;
/// A wake-up this late was a stall, which is nobody else's silence.
pub const LATE: Millis = 500;
/// How long a page that wakes takes to read what piled up, which is no flood.
pub const BACKLOG: Millis = SECOND;
pub const FAREWELL_KEPT: Millis = 5 * SECOND;
/// A link that has carried nothing for this long can make way for newer ones to the same page.
pub const LINK_UNUSED: Millis = 5 * SECOND;

// Who owns the room.

/// How long a newcomer waits for those who the server says are there.
pub const CENSUS_WAIT: Millis = 5 * SECOND;
/// Without that word, how long after reaching the server every `Hello` should have arrived.
pub const LISTEN: Millis = 600;
/// How long to wait for someone who joined earlier to take over, in case they never do.
pub const HEIR_WAIT: Millis = 800;
/// The most that is added to that, so that pages waiting for each other do not give up at once.
pub const HEIR_STAGGER: Millis = 768;
/// How long a rival must have the better claim before an owner yields. A newcomer who believed a false claim
/// corrects itself in less, so the claimant cannot use it to unseat the real owner.
pub const CONTEST: Millis = 1_500;
/// How long word of an owner out of reach keeps this page from following one in reach. No longer,
/// since the word may be a lie meant to keep it out.
pub const HEARSAY: Millis = 2 * SECOND;
pub const REPEAT_REQUEST: Millis = SECOND;
/// A follower who still lacks a change after this long is sent everything.
pub const STATE_OVERDUE: Millis = 500;
/// How long someone can put off a ruling with answers that do not count.
pub const STALLING_LIMIT: Millis = 5 * SECOND;

const _: () = {
    // An owner that others could have given up on always knows that it slept.
    assert!(PING_EVERY < ASK_OWNER_AFTER);
    assert!(PING_EVERY + OVERSLEPT < ASK_OWNER_AFTER + PATIENCE);
    assert!(HARMLESS_STALL < OVERSLEPT && HARMLESS_STALL < PATIENCE);
    // A frozen owner is given up on within four seconds.
    assert!(ASK_OWNER_AFTER + PATIENCE + QUICK_ROUND_TRIP * 3 / 2 <= 4 * SECOND);
    // The answer to a hello has timed a link before the first ping on it can run out.
    assert!(SLOWEST_ROUND_TRIP < PING_EVERY + PATIENCE);
    // A newcomer has heard everyone before the owner that it passed over would yield.
    assert!(LISTEN < CONTEST);
    // Whoever takes over still knows of the last owner's goodbye.
    assert!(SHORT_PATIENCE + HEIR_WAIT + HEIR_STAGGER < FAREWELL_KEPT);
    // Someone who gives no answer at all is away, which stops their clock, before they are stalling.
    assert!(PATIENCE < STALLING_LIMIT);
    assert!(SLOWEST_ROUND_TRIP < CENSUS_WAIT);
};
