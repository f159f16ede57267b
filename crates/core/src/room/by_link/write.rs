//! What this player has to send.

use crate::results::Record;
use crate::room::held::Room;
use crate::room::letter::{Letter, Word};
use crate::table::{Offer, Pace};

/// There is one to send when this player has had the last word, or has something to ask.
pub fn write(room: &Room) -> Option<Letter> {
    let letter = claim(room).or_else(|| to_opponent(room))?;
    let state = room.state();
    let reader =
        (state.player(letter.to)).filter(|it| it.id == letter.game.terms.player(letter.to))?;
    // An open tab may have nobody looking at it.
    let is_wanted = reader.away.is_some()
        || state.table.pace != Pace::Live
        || matches!(letter.word, Some(Word::Claim(_)));
    (is_wanted && letter.game.is_signed() && !state.roster.is_tournament).then_some(letter)
}

/// For the opponent of whoever this player claims to be.
fn claim(room: &Room) -> Option<Letter> {
    let state = room.state();
    let (claim, game) = (
        state.member(room.me())?.claim.as_deref()?,
        state.table.game.as_ref()?,
    );
    Some(Letter {
        to: game.terms.mark_of(claim.old)?.other(),
        game: game.clone(),
        before: None,
        names: None,
        settings: None,
        proposal: None,
        declined: None,
        word: Some(Word::Claim(*claim)),
    })
}

fn to_opponent(room: &Room) -> Option<Letter> {
    let Offer { game, names, .. } = room.memory().own_game.as_ref()?;
    let (state, to) = (room.state(), game.terms.mark_of(room.me())?.other());
    let opponent = game.terms.player(to);
    let is_theirs = |it: &&Record| {
        it.is_over()
            && [room.me(), opponent]
                .iter()
                .all(|&id| it.terms.mark_of(id).is_some())
    };
    let last =
        (state.table.last.as_ref()).filter(|it| it.game != game.terms.id && !game.has_sat_down(to));
    let before = last.and_then(|last| room.results().with_id(last.game).find(is_theirs));
    let talks = &state.table.talks;
    let proposal = talks.open.as_deref().copied().filter(|it| it.by != to);
    let is_unknown = state.table.pace != Pace::Live && !game.has_sat_down(to);
    let has_news =
        before.is_some() || game.has_begun() || game.terms.opening.follows.is_some() || is_unknown;
    let is_due =
        has_news && (game.last_word() != to || (room.memory().is_move_unseen && game.is_over()));
    let pair = room.player().archive.pair();
    let vouch =
        (room.memory().vouch).filter(|it| room.results().persons().are_one(it.claim.old, opponent));
    (is_due || proposal.is_some()).then(|| Letter {
        game: game.clone(),
        before: before.cloned(),
        names: Some(names.clone()),
        to,
        settings: Some(state.roster.settings),
        proposal,
        declined: talks.made_at[to as usize].filter(|_| talks.open.iter().all(|it| it.by != to)),
        word: vouch.map(|it| Word::Vouch(it, pair.score, pair.series)),
    })
}
