//! What one person has asked of another, in words for each of them and for those who watch.

use noughts_core::results::Motion;
use noughts_core::room::{Person, View};
use noughts_core::table::Named;

use super::phrase::{Phrase, fill};
use super::who::{Who, shown};
use super::{handout, house_rules};

/// It takes the place of whatever else would be said of a game that is being played.
pub fn note(view: &View) -> Option<String> {
    if let Some(claimant) = &view.claimant {
        let phrase = Phrase(
            "Someone in a new browser says they are {0}. Are they? They get that seat and score.",
        );
        return Some(fill(phrase, &[&plainly(&claimant.was)]));
    }
    if let Some(was) = &view.claiming {
        return Some(
            match handout::addressee(view).filter(|_| handout::is_by_post(view)) {
                Some(reader) => fill(
                    Phrase("Send the link to {0}, who can confirm that it's you."),
                    &[&reader],
                ),
                None => fill(
                    Phrase("Waiting for someone who has played {0} to confirm that it's you."),
                    &[&plainly(was)],
                ),
            },
        );
    }
    if view.is_opening_refused {
        return Some(Phrase("This game starts from moves that you can't vouch for. Reset, in the menu, starts afresh.").into());
    }
    proposal(view).or_else(|| invitation(view))
}

/// Without the number that tells two keys of one name apart.
pub fn plainly(named: &Named) -> Who {
    Who::called(&shown(&named.name), Default::default())
}

fn proposal(view: &View) -> Option<String> {
    let proposal = view.proposal?;
    let (author, other) = (view.player(proposal.by)?, view.player(proposal.by.other())?);
    let phrase = match (proposal.motion, author.is_you, other.is_away) {
        (Motion::Draw, true, true) => Phrase("You offered a draw. Send it to {1}."),
        (Motion::Draw, true, false) => Phrase("You offered {1} a draw."),
        (Motion::Draw, false, _) => Phrase("{0} offers a draw."),
        (Motion::TakeBack, true, true) => {
            Phrase("You asked to take your move back. Send it to {1}.")
        }
        (Motion::TakeBack, true, false) => Phrase("You asked {1} to let you take your move back."),
        (Motion::TakeBack, false, _) => Phrase("{0} asks to take their last move back."),
    };
    Some(fill(phrase, &[&who(view, author), &who(view, other)]))
}

/// For someone who has opened one, and has yet to answer.
fn invitation(view: &View) -> Option<String> {
    let (you, inviter) = (view.player(view.seat?)?, view.player(view.seat?.other())?);
    let is_unanswered = view.is_by_link && view.can.play && !view.has_begun && !you.has_moved;
    (is_unanswered && inviter.is_away && !inviter.has_moved).then(|| {
        let phrase = Phrase("{0} invites you to {1}. Make your move, and send it back.");
        fill(
            phrase,
            &[
                &who(view, inviter),
                &house_rules::game_and_match(view).as_str(),
            ],
        )
    })
}

fn who(view: &View, person: &Person) -> Who {
    Who::of(view, person.id, &person.name)
}
