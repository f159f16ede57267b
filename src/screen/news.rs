//! A sentence for each change that is not a move, worded for whoever reads it.

use noughts_core::results::{Motion, Reason};
use noughts_core::room::{Stage, View};
use noughts_core::table::{LinkFault, Named, News};

use super::drawing::drawing;
use super::phrase::{Phrase, fill};
use super::who::{Who, shown};
use super::{asking, results};

/// The news that is `wanted`, oldest first, less what the result on the board already says.
pub fn sentences(view: &View, wanted: fn(&News) -> bool) -> Vec<String> {
    let mut sentences = Vec::new();
    for news in view.news.iter().filter(|it| wanted(it)) {
        let ending = match view.stage {
            Stage::Over { reason, .. } => view.last.as_ref().map(|last| (last, reason)),
            _ => None,
        };
        match (news, ending) {
            (News::Result(result), Some((last, _))) if result == last => {}
            (News::Left(_), Some((_, Reason::Left))) if forfeit(view, news).is_some() => {}
            (_, Some(_)) => sentences.push(sentence(view, news)),
            (_, None) => {
                sentences.push(sentence(view, news));
                sentences.extend(forfeit(view, news).or_else(|| end_of_match(view, news)));
            }
        }
    }
    sentences
}

/// A result that came unseen may have decided a match, whose standing the next game has cleared.
fn end_of_match(view: &View, news: &News) -> Option<String> {
    let latest = view.news.iter().rfind(|it| matches!(it, News::Result(_)));
    let News::Result(result) = latest.filter(|&it| it == news)? else {
        return None;
    };
    let mark = view.pair.as_ref()?.series.winner()?;
    let (winner, loser) = view.player(mark).zip(view.player(mark.other()))?;
    let players = view.players_of(result.game)?;
    let phrase = match winner.is_you {
        true => Phrase("You won the match."),
        false => Phrase("{0} won the match."),
    };
    (players[result.winner? as usize] == winner.id && players.contains(&loser.id))
        .then(|| fill(phrase, &[&Who::of(view, winner.id, &winner.name)]))
}

/// The game that someone lost by going, which the next one may have swept off the board.
fn forfeit(view: &View, news: &News) -> Option<String> {
    let (News::Left(gone) | News::StayedAway(gone)) = news else {
        return None;
    };
    let last = view
        .last
        .as_ref()
        .filter(|last| last.reason == Reason::Left)?;
    let is_theirs = results::winner_first(view, last).1.name == shown(&gone.name);
    let is_told = view
        .news
        .iter()
        .any(|other| matches!(other, News::Result(_)));
    let is_on_board = matches!(view.stage, Stage::Over { .. });
    (is_theirs && (is_on_board || !is_told)).then(|| results::last_game(view, last))
}

fn sentence(view: &View, news: &News) -> String {
    let who = |named: &Named| Who::of(view, named.id, &named.name);
    let (named, yours, theirs) = match news {
        News::Reset(by) => (
            by,
            Phrase("You reset the board."),
            Phrase("{0} reset the board."),
        ),
        News::PutBack(by) => (
            by,
            Phrase("You put the game back."),
            Phrase("{0} put the game back."),
        ),
        News::Left(by) => (by, Phrase("You left the room."), Phrase("{0} left.")),
        News::StayedAway(by) => (
            by,
            Phrase("You were away too long, and lost your seat."),
            Phrase("{0} stayed away, and lost their seat."),
        ),
        News::NeverMoved(by) => (
            by,
            Phrase("You didn't move in time, so now you're just watching."),
            Phrase("{0} didn't move in time, and is now just watching."),
        ),
        News::StoodUp(by) => (
            by,
            Phrase("You gave up your seat."),
            Phrase("{0} gave up their seat."),
        ),
        News::Rotated(by) => (
            by,
            Phrase("Taking turns: you go to the back of the queue."),
            Phrase("Taking turns: {0} goes to the back of the queue."),
        ),
        News::Rematch(by) => (
            by,
            Phrase("You started a new game."),
            Phrase("{0} started a new game."),
        ),
        News::ChoseMatch(by, 0) => (
            by,
            Phrase("You chose open play."),
            Phrase("{0} chose open play."),
        ),
        News::ChoseMatch(by, wins) => {
            let phrase = match who(by).is_you {
                true => Phrase("You chose a match, first to {0}."),
                false => Phrase("{1} chose a match, first to {0}."),
            };
            return fill(phrase, &[&u32::from(*wins), &who(by)]);
        }
        News::Declined(by, Motion::Draw) => (
            by,
            Phrase("You declined the draw."),
            Phrase("{0} declined the draw."),
        ),
        News::Declined(by, Motion::TakeBack) => (
            by,
            Phrase("You declined the take-back."),
            Phrase("{0} declined the take-back."),
        ),
        News::TookBack(by) => (
            by,
            Phrase("Your move was taken back."),
            Phrase("{0} took a move back."),
        ),
        News::Vouched(by) => (
            by,
            Phrase("Welcome back. Your score is yours again."),
            Phrase("{0} is back, in a new browser."),
        ),
        News::Doubted(by) if who(by).is_you => {
            return Phrase("They said that it isn't you, so you're here as someone new.").into();
        }
        News::Doubted(_) => return Phrase("The newcomer was not recognised.").into(),
        News::Taken(inviter) => {
            return fill(
                Phrase("Someone else answered {0} first, so your move was not used."),
                &[&asking::plainly(inviter)],
            );
        }
        News::AlsoAnswered(by) => {
            let phrase = Phrase(
                "{0} answered your invitation too, but you already have a game. Opening the room will tell them.",
            );
            return fill(phrase, &[&who(by)]);
        }
        News::Link(LinkFault::Late) => {
            return Phrase("The last move came after the game had ended, so it does not count.")
                .into();
        }
        News::Chose(by, kind) => {
            let phrase = match who(by).is_you {
                true => Phrase("You chose {1}."),
                false => Phrase("{0} chose {1}."),
            };
            return fill(phrase, &[&who(by), &drawing(*kind).name()]);
        }
        News::Dropped { x, o } => {
            let yours = Phrase("Your unfinished game with {0} was put aside, unscored.");
            let theirs = Phrase("The game between {0} and {1} was put aside, unscored.");
            return about_pair(who(x), who(o), yours, theirs);
        }
        News::Resumed { x, o } => {
            let yours = Phrase("Your unfinished game with {0} is back on the board.");
            let theirs = Phrase("{0} and {1} are back to finish their game.");
            return about_pair(who(x), who(o), yours, theirs);
        }
        News::Unscored { x, o } => {
            let yours =
                Phrase("A game with {0} no longer counts: your devices saw it end differently.");
            let theirs = Phrase("A game between {0} and {1} no longer counts.");
            return about_pair(who(x), who(o), yours, theirs);
        }
        News::Link(LinkFault::Damaged) => {
            return Phrase(
                "That link was cut short or altered, so nothing in it was used. Ask for it again.",
            )
            .into();
        }
        News::Link(LinkFault::Stale) => {
            return Phrase("That link is an old one. Play has gone on since.").into();
        }
        News::Result(result) => return results::unseen(view, result),
        News::Corrected(result) => return results::corrected(view, result),
    };
    let who = who(named);
    fill(if who.is_you { yours } else { theirs }, &[&who])
}

/// `yours` has a gap for the reader's opponent, and `theirs` one for each player.
fn about_pair(x: Who, o: Who, yours: Phrase, theirs: Phrase) -> String {
    match (x.is_you, o.is_you) {
        (true, _) => fill(yours, &[&o]),
        (_, true) => fill(yours, &[&x]),
        _ => fill(theirs, &[&x, &o]),
    }
}
