//! Every span of time in the game, and how they depend on each other.

use noughts_authority::timing::{Millis, SECOND};
use noughts_transport::timing::LONGEST_BACKOFF;

// The table.

/// Long enough that a tap meant for the last cell cannot land on Play again.
pub const PLAY_AGAIN_AFTER: Millis = SECOND;
/// How long a finished board stays before the queue moves up.
pub const PAUSE: Millis = 5 * SECOND;
pub const SEAT_HELD: Millis = 30 * SECOND;
pub const SEAT_HELD_AFTER_GOODBYE: Millis = 10 * SECOND;
/// For someone who has never moved, such as a chat app's link preview, once others are waiting.
pub const SEAT_HELD_UNUSED: Millis = 3 * SECOND;
/// From when a newcomer begins to wait for a seat, which may have been theirs under another key.
pub const SEAT_HELD_FOR_CLAIM: Millis = 10 * SECOND;
/// What each move adds to a clock for the whole game.
pub const MOVE_BONUS: Millis = 2 * SECOND;
/// A page that was gone for longer did not see who else went.
pub const BREAK_EXCUSED: Millis = 10 * SECOND;
/// The least time that a player has for their turn after an interruption.
pub const TURN_GRACE: Millis = 10 * SECOND;
/// The least time that an absent player has to reach an owner who was itself interrupted.
pub const SEAT_GRACE: Millis = 5 * SECOND;
/// How long a game waits for a player who is moving to another device.
pub const HANDOVER_PAUSE: Millis = 120 * SECOND;
/// A countdown is left alone when it is this close to the owner's, so that it does not stutter.
pub const CLOCK_TOLERANCE: Millis = 250;

// A tournament.

/// How long a player looks at a result before asking for another game.
pub const RESULT_SHOWN: Millis = 3 * SECOND;
/// And how long it stays on show if no game comes, before they are given others' to watch.
pub const RESULT_KEPT: Millis = 10 * SECOND;
/// Players come free in twos, so pairing waits for a lull this long.
pub const PAIRING_LULL: Millis = 300;
/// How long someone waits for anyone but their last opponent.
pub const REMATCH_AFTER: Millis = 6 * SECOND;
/// For games under way when time is up.
pub const LAST_MINUTE: Millis = 60 * SECOND;
/// How long a new owner gives players to bring it their games, before it says that none is left.
pub const TABLES_GATHERED: Millis = 3 * SECOND;
/// How long a play-off waits for a player, before the other goes on.
pub const WALKOVER_AFTER: Millis = 30 * SECOND;
/// Pages' clocks for a round differ by less, and so does an owner's idea of when someone left.
pub const ROUND_CLOCK_SLACK: Millis = 15 * SECOND;
/// Someone who is back after this long is at another lesson.
pub const LESSON_BREAK: Millis = 1_800 * SECOND;
/// How often, and for how long, a page that has been turned away asks the host to let it in.
pub const KNOCK_EVERY: Millis = 4 * SECOND;
pub const KNOCKING_LASTS: Millis = 180 * SECOND;
/// How long a join code is given to be answered.
pub const DOOR_PATIENCE: Millis = 6 * SECOND;

// The screen.

/// Long enough to watch one's own mark being drawn.
pub const COMPUTER_PAUSE: Millis = 500;
/// At Hard. It leaves a slow phone time to start the worker and still answer within 1.5 s.
pub const COMPUTER_THINKS: Millis = 700;
/// From tapping Host a group to leaving for it.
pub const INVITING: Millis = 200;
/// The answer to a tap, such as that a link has been copied.
pub const TOAST_SHOWN: Millis = 3 * SECOND;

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

// The browser.

/// A tab that takes longer to answer is frozen or has crashed, and its player moves here.
pub const TAB_ANSWERS_WITHIN: Millis = SECOND;
pub const DEVICE_LINK_LASTS: Millis = 600 * SECOND;
/// How often a player's new device asks the old one how things stand.
pub const HANDOVER_ASKS_EVERY: Millis = 400;
/// How long a player's new device waits for results that only the old one has.
pub const HANDOVER_PATIENCE: Millis = 3 * SECOND;
/// How long anything waits for the stored results, if the browser does not hand them over.
pub const ARCHIVE_PATIENCE: Millis = 5 * SECOND;
pub const ARCHIVE_RETRY: Millis = 30 * SECOND;

const _: () = {
    // Nobody can have lost their seat during a break that is excused.
    assert!(BREAK_EXCUSED <= SEAT_HELD_AFTER_GOODBYE);
    // An absent player can redial within the grace that an outage earns them.
    assert!(LONGEST_BACKOFF < SEAT_GRACE && SEAT_GRACE < SEAT_HELD_AFTER_GOODBYE);
    assert!(PLAY_AGAIN_AFTER < PAUSE && RESULT_SHOWN < PAUSE);
};
