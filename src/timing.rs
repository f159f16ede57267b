//! Every span of time that the page depends on, and how they depend on each other.

/// Milliseconds on this page's own clock, which must not go back and must count time asleep.
pub type Millis = u64;

pub const SECOND: Millis = 1_000;

/// The most that is allowed for.
const SLOWEST_ROUND_TRIP: Millis = 3_200;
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
const HARMLESS_STALL: Millis = 2 * SECOND;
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

// The table.

/// Long enough that a tap meant for the last cell cannot land on Play again.
pub const PLAY_AGAIN_AFTER: Millis = SECOND;
/// How long a finished board stays before the queue moves up.
pub const PAUSE: Millis = 5 * SECOND;
pub const SEAT_HELD: Millis = 30 * SECOND;
pub const SEAT_HELD_AFTER_GOODBYE: Millis = 10 * SECOND;
/// For someone who has never moved, such as a chat app's link preview, once others are waiting.
pub const SEAT_HELD_UNUSED: Millis = 3 * SECOND;
/// A page that was gone for longer did not see who else went.
pub const BREAK_EXCUSED: Millis = 10 * SECOND;
/// The least time that a player has for their turn after an interruption.
pub const TURN_GRACE: Millis = 10 * SECOND;
/// The least time that an absent player has to reach an owner who was itself interrupted.
pub const SEAT_GRACE: Millis = 5 * SECOND;
/// A countdown is left alone when it is this close to the owner's, so that it does not stutter.
pub const CLOCK_TOLERANCE: Millis = 250;

// A tournament.

/// How long a player looks at a result before asking for another game.
pub const RESULT_SHOWN: Millis = 3 * SECOND;
/// Players come free in twos, so pairing waits for a lull this long.
pub const PAIRING_LULL: Millis = 300;
/// How long someone waits for anyone but their last opponent.
pub const REMATCH_AFTER: Millis = 6 * SECOND;
/// For games under way when time is up.
pub const LAST_MINUTE: Millis = 60 * SECOND;
/// How long a new owner gives players to bring it their games, before it says that none is left.
pub const TABLES_GATHERED: Millis = 3 * SECOND;

// The screen.

/// Long enough to watch one's own mark being drawn.
pub const COMPUTER_PAUSE: Millis = 500;
/// At Hard. It leaves a slow phone time to start the worker and still answer within 1.5 s.
pub const COMPUTER_THINKS: Millis = 700;
/// From tapping Host a group to leaving for it.
pub const INVITING: Millis = 200;
pub const COPY_NOTICE: Millis = 3 * SECOND;

pub const NEWS_SHOWN: Millis = 8 * SECOND;
/// Counted from opening the link, so it includes the wait to join.
pub const LINK_NEWS_SHOWN: Millis = 20 * SECOND;
pub const REACTION_SHOWN: Millis = 3 * SECOND;
/// The least time between one person's reactions.
pub const REACTION_GAP: Millis = SECOND;

// Results.

/// Between batches of past results, which leaves most of a phone's time for the game.
pub const HISTORY_PACE: Millis = 100;
/// Between reading parts of a long stored history, so that the page can draw and answer.
pub const BACKLOG_PACE: Millis = 20;
/// How long a batch may take before it is asked for again.
pub const HISTORY_PATIENCE: Millis = SECOND;

// The server.

pub const FIRST_BACKOFF: Millis = 250;
pub const LONGEST_BACKOFF: Millis = 3 * SECOND;
/// Doubles after a failure, to the limit, so that a slow network gets there in the end.
pub const CONNECT_TIMEOUT: Millis = 7 * SECOND;
pub const LONGEST_CONNECT_TIMEOUT: Millis = 14 * SECOND;
/// An attempt this old when the network changes was probably made on the old one.
pub const DIAL_STUCK_AFTER: Millis = SECOND;
pub const ECHO_EVERY: Millis = 2 * SECOND;
pub const ECHO_TIMEOUT: Millis = 2_500;

// Data channels.

/// Making an offer keeps a browser busy, which a newcomer who waits for the state would feel.
pub const FIRST_OFFER_AFTER: Millis = 200;
pub const HANDSHAKE_TIMEOUT: Millis = 10 * SECOND;
pub const FIRST_HANDSHAKE_BACKOFF: Millis = SECOND;
pub const LONGEST_HANDSHAKE_BACKOFF: Millis = 30 * SECOND;
/// With no acknowledgement for this long, packets take the relay too.
pub const STALLED_AFTER: Millis = 800;
/// A channel between followers lies idle, and may have died unseen. It is next used when the owner
/// has gone, and the room is in a hurry.
pub const IDLE_AFTER: Millis = 3 * SECOND;
pub const STALLED_AFTER_IDLING: Millis = 250;
/// By now a new handshake is a better hope than this channel.
pub const DEAD_AFTER: Millis = 8 * SECOND;
/// With no relay there can be no new handshake, so the channel gets longer.
pub const DEAD_AFTER_WITHOUT_RELAY: Millis = 25 * SECOND;
/// Goodbyes need a moment to get out before their channels close.
pub const LINGER: Millis = 500;

// The browser.

/// A tab that takes longer to answer is frozen or has crashed, and its player moves here.
pub const TAB_ANSWERS_WITHIN: Millis = SECOND;
/// How long a player's new device waits for results that only the old one has.
pub const HANDOVER_PATIENCE: Millis = 3 * SECOND;
/// How long anything waits for the stored results, if the browser does not hand them over.
pub const ARCHIVE_PATIENCE: Millis = 5 * SECOND;
pub const ARCHIVE_RETRY: Millis = 30 * SECOND;

const _: () = {
    // An owner that others could have given up on always knows that it slept.
    assert!(PING_EVERY < ASK_OWNER_AFTER);
    assert!(PING_EVERY + OVERSLEPT < ASK_OWNER_AFTER + PATIENCE);
    assert!(
        HARMLESS_STALL < OVERSLEPT && HARMLESS_STALL < PATIENCE && HARMLESS_STALL < ECHO_TIMEOUT
    );
    // A frozen owner is given up on within four seconds.
    assert!(ASK_OWNER_AFTER + PATIENCE + QUICK_ROUND_TRIP * 3 / 2 <= 4 * SECOND);
    // Opening a socket takes two round trips, or four with TLS.
    assert!(
        2 * SLOWEST_ROUND_TRIP < CONNECT_TIMEOUT
            && 4 * SLOWEST_ROUND_TRIP < LONGEST_CONNECT_TIMEOUT
    );
    assert!(SLOWEST_ROUND_TRIP < CENSUS_WAIT);
    // The answer to a hello has timed a link before the first ping on it can run out.
    assert!(SLOWEST_ROUND_TRIP < PING_EVERY + PATIENCE);
    // Nobody can have lost their seat during a break that is excused.
    assert!(BREAK_EXCUSED <= SEAT_HELD_AFTER_GOODBYE);
    // A ping can fall back from a dead channel to the relay, and be tried again, unnoticed.
    assert!(STALLED_AFTER + PING_EVERY < PATIENCE);
    assert!(STALLED_AFTER_IDLING < SHORT_PATIENCE);
    assert!(ASK_OWNER_AFTER < IDLE_AFTER && STALLED_AFTER < DEAD_AFTER);
    // A newcomer has heard everyone before the owner that it passed over would yield.
    assert!(LISTEN < CONTEST);
    // Whoever takes over still knows of the last owner's goodbye.
    assert!(SHORT_PATIENCE + HEIR_WAIT + HEIR_STAGGER < FAREWELL_KEPT);
    // Someone who gives no answer at all is away, which stops their clock, before they are stalling.
    assert!(PATIENCE < STALLING_LIMIT);
    // An absent player can redial within the grace that an outage earns them.
    assert!(LONGEST_BACKOFF < SEAT_GRACE && SEAT_GRACE < SEAT_HELD_AFTER_GOODBYE);
    assert!(PLAY_AGAIN_AFTER < PAUSE && RESULT_SHOWN < PAUSE);
};
