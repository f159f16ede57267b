//! How long sockets and channels are waited for, and how that fits with a node's own patience.

use noughts_authority::timing::{
    ASK_OWNER_AFTER, HARMLESS_STALL, Millis, PATIENCE, PING_EVERY, SECOND, SHORT_PATIENCE,
    SLOWEST_ROUND_TRIP,
};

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

const _: () = {
    // Opening a socket takes two round trips, or four with TLS.
    assert!(
        2 * SLOWEST_ROUND_TRIP < CONNECT_TIMEOUT
            && 4 * SLOWEST_ROUND_TRIP < LONGEST_CONNECT_TIMEOUT
    );
    // A ping can fall back from a dead channel to the relay, and be tried again, unnoticed.
    assert!(STALLED_AFTER + PING_EVERY < PATIENCE);
    assert!(STALLED_AFTER_IDLING < SHORT_PATIENCE);
    assert!(ASK_OWNER_AFTER < IDLE_AFTER && STALLED_AFTER < DEAD_AFTER);
    assert!(HARMLESS_STALL < ECHO_TIMEOUT);
};
