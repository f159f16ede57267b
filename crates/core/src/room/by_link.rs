//! Playing by post: writing a [`Letter`] to an opponent who is away, and reading one.
//!
//! A letter's game becomes the reader's own copy, and from there reaches the table like any move.

use noughts_authority::counter::{is_later, latest};
use noughts_games::rules::Mark;

use super::letter::Letter;
use super::replica::Room;
use crate::results::Record;
use crate::table::{LinkFault, News, Offer};

/// There is one to send after this player's move, or a rematch in which the other moves first.
pub fn write(room: &Room) -> Option<Letter> {
    let state = room.state();
    let Offer { game, names, .. } = room.memory().own_game.as_ref()?;
    let theirs = game.terms.mark_of(room.me())?.other();
    let opponent = game.terms.player(theirs);
    state.player(theirs).filter(|it| it.id == opponent)?.away?;
    let last = state
        .table
        .last
        .as_ref()
        .filter(|_| !game.has_sat_down(theirs));
    let is_theirs = |it: &&Record| {
        it.is_over()
            && it
                .terms
                .mark_of(room.me())
                .and(it.terms.mark_of(opponent))
                .is_some()
    };
    let before = last.and_then(|last| room.results().with_id(last.game).find(is_theirs));
    let has_news = before.is_some() || game.board.ply() > 0;
    let is_due = game.is_signed() && game.board.turn() == theirs && !state.roster.is_tournament;
    (has_news && is_due).then(|| Letter {
        game: game.clone(),
        before: before.cloned(),
        names: Some(names.clone()),
    })
}

/// `None` is a letter that could not be made out.
pub fn read(room: &mut Room, letter: Option<Letter>) {
    let is_genuine = |it: &Letter| {
        it.before
            .iter()
            .chain([&it.game])
            .all(|it| room.is_genuine(it))
    };
    let outcome = match letter.filter(is_genuine) {
        Some(letter) => take_in(room, letter),
        None => Err(LinkFault::Damaged),
    };
    if let Err(fault) = outcome {
        room.player_mut().0.inbox.tell(News::Link(fault));
    }
}

fn take_in(
    room: &mut Room,
    Letter {
        game,
        before,
        names,
    }: Letter,
) -> Result<(), LinkFault> {
    let is_new = room.results().copies(&game.terms).is_empty();
    let (player, state) = room.player_mut();
    let table = state.table.game.as_ref();
    let is_player = game.terms.mark_of(player.id).is_some();
    // As results they reach the owner, and so the table, whoever has read them.
    for record in before
        .iter()
        .chain([&game].into_iter().filter(|it| it.is_over() || !is_player))
    {
        player.learn(state, record, true);
    }
    let own = player.memory.own_game.as_mut().map(|own| &mut own.game);
    if let Some(own) = own.filter(|own| own.is_same_game(&game)) {
        *own = own.merged(&game);
        return fresh_if(own.board.ply() <= game.board.ply());
    }
    let is_next = table.is_none_or(|table| {
        let is_unused = table.board.ply() == 0 && game.board.ply() > 0;
        is_new && (is_later(game.terms.number, table.terms.number) || is_unused)
    });
    if !is_player && player.memory.own_game.is_some() || !is_next {
        return fresh_if(!is_player);
    }
    let offer = Offer {
        round: latest(game.terms.number, state.table.round.wrapping_add(1)),
        names: names
            .unwrap_or_else(|| Mark::BOTH.map(|mark| state.named(game.terms.player(mark)).name)),
        settings: state.roster.settings,
        game,
    };
    let terms = offer.game.terms;
    if let Some(Offer { game: earlier, .. }) = player.memory.own_game.replace(offer) {
        player.learn(state, &earlier, true);
        // Between the same two, a later game means that this one was reset.
        if earlier
            .terms
            .players
            .iter()
            .any(|it| !terms.players.contains(it))
        {
            player.memory.note_interrupted(&earlier);
        }
    }
    Ok(())
}

fn fresh_if(is_fresh: bool) -> Result<(), LinkFault> {
    is_fresh.then_some(()).ok_or(LinkFault::Stale)
}
