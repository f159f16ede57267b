//! Playing by post: writing a [`Letter`] to an opponent who is away, and reading one.
//!
//! A letter's game becomes the reader's own copy, and from there reaches the table like any move.

use noughts_authority::counter::{is_later, latest};
use noughts_games::rules::Mark;

use super::letter::{Letter, Word};
use super::player::Player;
use super::replica::Room;
use crate::results::{Record, Tally};
use crate::table::{LinkFault, Named, News, Offer, Pace, State};

/// There is one to send when this player has had the last word, or has something to ask.
pub fn write(room: &Room) -> Option<Letter> {
    let letter = claim(room).or_else(|| to_opponent(room))?;
    let state = room.state();
    let reader =
        (state.player(letter.to)).filter(|it| it.id == letter.game.terms.player(letter.to))?;
    // An open tab may have nobody looking at it.
    let is_wanted = reader.away.is_some()
        || (state.table.pace != Pace::Live
            && letter.word.iter().all(|it| matches!(it, Word::Vouch(..))));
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
    let proposal = state
        .table
        .talks
        .open
        .as_deref()
        .copied()
        .filter(|it| it.by != to);
    let has_news = before.is_some() || game.has_begun() || game.terms.opening.follows.is_some();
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
        word: vouch.map(|it| Word::Vouch(it, pair.score, pair.series)),
    })
}

/// `None` is a letter that could not be made out.
pub fn read(room: &mut Room, letter: Option<Letter>) {
    let outcome = match letter.filter(|it| is_genuine(room, it)) {
        Some(letter) => take_in(room, letter),
        None => Err(News::Link(LinkFault::Damaged)),
    };
    let (player, state) = room.player_mut();
    player.take_seat(state);
    if let Err(news) = outcome {
        player.inbox.tell(news);
    }
}

fn is_genuine(room: &Room, letter: &Letter) -> bool {
    let (name, game) = (&room.player().signer.room, &letter.game);
    (letter.before.iter().chain([game])).all(|it| room.is_genuine(it))
        && (letter.proposal.iter()).all(|it| it.is_open_in(game) && it.is_genuine(game, name))
        && letter.word.iter().all(|word| match word {
            Word::Claim(claim) => claim.is_genuine(name),
            Word::Vouch(vouch, ..) => vouch.is_genuine(name),
        })
}

fn take_in(room: &mut Room, letter: Letter) -> Result<(), News> {
    let is_new = room.results().copies(&letter.game.terms).is_empty();
    let (player, state) = room.player_mut();
    let game = &letter.game;
    let is_player = game.terms.mark_of(player.id).is_some();
    // As results they reach the owner, and so the table, whoever has read them.
    let result = Some(game).filter(|it| (it.is_over() && it.is_binding()) || !is_player);
    for record in letter.before.iter().chain(result) {
        player.learn(state, record, true);
    }
    match letter.word {
        Some(Word::Claim(claim)) if claim.new.id() != player.id && is_player => {
            player.claim = Some(claim);
            return fresh_if(player.claim_to_answer(state).is_some());
        }
        Some(Word::Vouch(vouch, score, series)) => {
            player.archive.add_vouch(vouch, state);
            let told = Tally {
                players: game.terms.ids(),
                until: game.terms.number.wrapping_add(game.is_over().into()),
                score,
                series,
            };
            if vouch.claim.new.id() == player.id
                && player.memory.told.is_none_or(|it| it.until < told.until)
            {
                player.memory.told = Some(told);
                player.archive.set_told(Some(told));
                player.archive.count_pair(state);
            }
        }
        _ => {}
    }
    match player
        .memory
        .own_game
        .as_mut()
        .filter(|own| own.game.is_same_game(game))
    {
        Some(own) => {
            let outcome = merge(own, &letter);
            if outcome != Err(News::Link(LinkFault::Stale)) {
                // After a late move, its author has yet to hear how the game ended.
                player.memory.is_move_unseen = own.game.is_over() && !game.is_over();
            }
            outcome
        }
        None => replace_own_game(player, state, letter, is_new),
    }
}

fn merge(own: &mut Offer, Letter { game, proposal, .. }: &Letter) -> Result<(), News> {
    let furthest = own.game.board.ply().max(game.board.ply());
    own.game = own.game.merged(game);
    own.proposal = proposal
        .filter(|it| it.is_open_in(&own.game))
        .or(own.proposal);
    if own.game.board.ply() < furthest {
        return Err(News::Link(LinkFault::Late));
    }
    let is_fresh = own.game.board.ply() <= game.board.ply() && own.game.is_over() == game.is_over();
    if is_fresh {
        own.pace = Pace::ByLink;
    }
    fresh_if(is_fresh)
}

fn replace_own_game(
    player: &mut Player,
    state: &State,
    letter: Letter,
    is_new: bool,
) -> Result<(), News> {
    let Letter { game, names, .. } = letter;
    let names = names.unwrap_or_else(|| state.players_of(&game).map(|it| it.name));
    let named = |mark: Mark| Named {
        id: game.terms.player(mark),
        name: names[mark as usize].clone(),
    };
    let persons = player.archive.results().persons();
    let seat = Mark::BOTH
        .into_iter()
        .find(|&it| persons.are_one(game.terms.player(it), player.id));
    // The game of someone who has answered an invitation, and whose answer has not been taken up.
    let unanswered = player.own_game().filter(|own| !own.is_agreed());
    let inviter = Mark::BOTH.into_iter().find(|&mark| {
        let is_theirs = |own: &Record| own.terms.mark_of(game.terms.player(mark)).is_some();
        seat.is_none() && game.is_agreed() && unanswered.is_some_and(is_theirs)
    });
    let own = player
        .own_game()
        .filter(|own| own.terms.mark_of(player.id).is_some());
    if seat.is_none() && inviter.is_none() && own.is_some() {
        return Ok(());
    }
    if inviter.is_none() && !is_next(&game, state, player, is_new) {
        let is_unsigned = |&mark: &Mark| !game.has_sat_down(mark);
        return match seat.filter(is_unsigned).map(|it| named(it.other())) {
            Some(sender) if state.member(sender.id).is_none_or(|it| it.mark().is_none()) => {
                Err(News::AlsoAnswered(sender))
            }
            _ => fresh_if(seat.is_none()),
        };
    }
    if let Some(inviter) = inviter {
        player.inbox.pin(News::Taken(named(inviter)));
    }
    let offer = Offer {
        round: latest(game.terms.number, state.table.round.wrapping_add(1)),
        names,
        settings: letter.settings.unwrap_or(state.roster.settings),
        pace: Pace::ByLink,
        proposal: letter.proposal,
        game,
    };
    let terms = offer.game.terms;
    if let Some(Offer { game: earlier, .. }) = player.memory.own_game.replace(offer) {
        player.learn(state, &earlier, true);
        // Between the same two, a later game means that this one was reset or taken back.
        let is_another_pair = earlier
            .terms
            .ids()
            .iter()
            .any(|&id| terms.mark_of(id).is_none());
        if is_another_pair && earlier.is_agreed() && terms.opening.follows.is_none() {
            player.memory.note_interrupted(&earlier);
        }
    }
    Ok(())
}

/// Whether `game` comes after the one at the table.
fn is_next(game: &Record, state: &State, player: &Player, is_new: bool) -> bool {
    state.table.game.as_ref().is_none_or(|table| {
        let is_unused = !table.has_begun() && game.has_begun();
        // Each may have accepted the other's take-back, and both must then settle on one.
        let is_rival = table
            .terms
            .opening
            .follows
            .is_some_and(|it| Some(it) == game.terms.opening.follows);
        let is_later = is_later(game.terms.number, table.terms.number)
            || (is_rival && game.terms.id > table.terms.id);
        let is_onlooker = game.terms.mark_of(player.id).is_none();
        (is_new || (is_onlooker && is_later)) && (is_later || is_unused)
    })
}

fn fresh_if(is_fresh: bool) -> Result<(), News> {
    is_fresh.then_some(()).ok_or(News::Link(LinkFault::Stale))
}
