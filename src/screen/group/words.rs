//! What a group says in place of a game's headline, and beside one.

use noughts_core::room::Connection;
use noughts_core::room::group_view::{Entry, GroupView, Progress};
use noughts_core::table::charter::{Bar, Format};

use super::shown::Sight;
use crate::screen::drawing::drawing;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::who::Who;

/// The headline and the note, for a page with no game on it.
pub fn headline(sight: Sight, leaders: &[Who]) -> Option<[String; 2]> {
    let (group, connection) = (sight.group, sight.view.connection);
    let you = group.entries.iter().find(|it| it.is_you);
    let is_running_it = group.is_screen || (group.is_host && !group.host_plays);
    let phrases = match (group.bar, group.progress) {
        (Some(Bar::Removed | Bar::Vacated), _) => [
            Phrase("The host removed you"),
            Phrase("If that was a mistake, or you are someone else, ask to join."),
        ],
        (Some(Bar::Locked), _) => [
            Phrase("This room is locked"),
            Phrase("The host can let you in."),
        ],
        _ if connection == Connection::Full && group.is_screen => [
            Phrase("Too many screens"),
            Phrase("Four are showing this room already. Close one of them."),
        ],
        (_, Progress::Over)
            if !matches!(
                connection,
                Connection::Full | Connection::Left | Connection::Displaced
            ) =>
        {
            return Some([ending(group, leaders), rank(sight.entries())]);
        }
        _ if connection != Connection::Live => return None,
        _ if !group.knows_host => [
            Phrase("Waiting for the host"),
            Phrase("They aren't here yet. If you typed the link, check it."),
        ],
        _ if group.is_paused => HALTED,
        (_, Progress::Lobby) if group.is_screen && group.is_locked => {
            [Phrase("Getting ready…"), Phrase("")]
        }
        (_, Progress::Lobby) if group.is_screen => {
            [Phrase("Join the game"), Phrase("No sign-up, no app.")]
        }
        (_, Progress::Lobby) if group.is_host => [
            Phrase("Your group"),
            Phrase("Show the code or the big screen. Tap Start when everyone is in."),
        ],
        (_, Progress::Lobby) => [
            Phrase("You're in"),
            Phrase("Waiting for the host to start."),
        ],
        (_, Progress::LastGames) => [
            Phrase("Time is up"),
            Phrase("Games under way have one more minute."),
        ],
        (_, Progress::Playoff) if !you.is_some_and(|it| it.is_paused) => [
            Phrase("Play-off"),
            Phrase("A drawn game is played once more."),
        ],
        _ if is_running_it => [
            Phrase("The tournament is on"),
            Phrase("A win is 2 points, and a draw 1."),
        ],
        _ if you.is_some_and(|it| it.is_paused) => [Phrase("Are you still there?"), PAUSED],
        _ => [
            Phrase("Waiting for an opponent"),
            Phrase("You play as soon as someone is free."),
        ],
    };
    Some(phrases.map(Phrase::text))
}

pub const HALTED: [Phrase; 2] = [
    Phrase("Paused"),
    Phrase("The host has stopped every clock."),
];
pub const INCOMPLETE: Phrase = Phrase(
    "Some games may be missing here. They come when a player who was there opens the group.",
);
const PAUSED: Phrase = Phrase("You didn't move in time. Tap to play again.");

/// What follows the result of a player's own game.
pub fn after_game(group: &GroupView) -> Phrase {
    match group.progress {
        _ if group.entries.iter().any(|it| it.is_you && it.is_paused) => PAUSED,
        Progress::Playoff => Phrase("This is the play-off."),
        Progress::LastGames if group.has_playoff => Phrase("The play-off is next."),
        Progress::LastGames => Phrase("That was your last game."),
        _ => Phrase("Your next game is coming."),
    }
}

fn ending(group: &GroupView, leaders: &[Who]) -> String {
    match leaders {
        _ if !group.round.is_whole => Phrase("Results so far").text(),
        [] => Phrase("The tournament is over").text(),
        [winner] if winner.is_you => Phrase("You won the tournament").text(),
        [winner] => fill(Phrase("{0} won the tournament"), &[winner]),
        _ => Phrase("First place is shared").text(),
    }
}

/// This player's, if they are among `entries`.
pub fn rank(entries: &[Entry]) -> String {
    let Some(you) = entries.iter().find(|it| it.is_you) else {
        return String::new();
    };
    let phrase = Phrase("Rank {1} of {2}, {0} point|Rank {1} of {2}, {0} points");
    fill(
        phrase,
        &[
            &you.standing.points,
            &you.standing.rank,
            &(entries.len() as u32),
        ],
    )
}

pub fn format(format: Format, extra_minutes: u8) -> String {
    let (name, seconds) = (
        drawing(format.kind).name(),
        format.turn_limit.seconds().unwrap_or(0),
    );
    fill(
        Phrase("{0}, {1} s a turn, for {2} min"),
        &[
            &name,
            &seconds,
            &(format.length.minutes() + u32::from(extra_minutes)),
        ],
    )
}

/// For an earlier round, whose added minutes are not kept.
pub fn game_and_clock(format: Format) -> String {
    let seconds = format.turn_limit.seconds().unwrap_or(0);
    let clock = fill(Phrase("{0} s a turn"), &[&seconds]);
    fill(
        Phrase("{0}, {1}"),
        &[&drawing(format.kind).name(), &clock.as_str()],
    )
}

/// How to get in by code, or why one cannot. A browser supplies the scheme to whoever types the rest.
pub fn way_in(group: &GroupView, link: &str) -> String {
    let site = link.split('#').next().unwrap_or(link);
    let site = site
        .split_once("://")
        .map_or(site, |it| it.1)
        .trim_end_matches('/');
    match group.code {
        _ if group.is_locked => Phrase("This room is locked").text(),
        Some(_) => fill(
            Phrase("Open {0} and tap {1}."),
            &[
                &format!("\u{2068}{site}\u{2069}").as_str(),
                &Phrase("Groups"),
            ],
        ),
        None => String::new(),
    }
}

/// Whether they are on the podium of the latest round.
pub fn is_honoured(group: &GroupView, entry: &Entry) -> bool {
    entry.standing.rank <= 3 && (entry.standing.points > 0 || group.round.placed > 0)
}
