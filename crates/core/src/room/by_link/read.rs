//! A letter's game becomes the reader's own copy, and from there reaches the table like any move.

use noughts_authority::counter::{is_later, latest};
use noughts_games::rules::Mark;

use crate::results::{Record, Tally};
use crate::room::held::Room;
use crate::room::letter::{Letter, Word};
use crate::room::player::Player;
use crate::table::{LinkFault, Named, News, Offer, Pace, Request, State};

const STALE: News = News::Link(LinkFault::Stale);
const LATE: News = News::Link(LinkFault::Late);

/// `None` is a letter that could not be made out. Returns what to ask for once its game is on the table.
pub fn read(room: &mut Room, letter: Option<Letter>) -> Vec<Request> {
    let letter = letter.filter(|it| is_genuine(room, it));
    let (player, state) = room.player_mut();
    let outcome = (letter.as_ref().ok_or(News::Link(LinkFault::Damaged)))
        .and_then(|letter| take_in(player, state, letter).map(|()| postscript(player, letter)));
    outcome.unwrap_or_else(|news| {
        player.inbox.tell(news);
        Vec::new()
    })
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

/// What the writer says of themselves and the house rules. The owner grants whatever of it is news.
fn postscript(player: &Player, letter: &Letter) -> Vec<Request> {
    let (terms, writer) = (letter.game.terms, letter.to.other());
    if terms.player(letter.to) != player.id {
        return Vec::new();
    }
    let name = letter.names.iter().map(|it| it[writer as usize].clone());
    let name = name.map(|name| Request::Relabel(terms.player(writer), name));
    let refusal = letter.declined.map(|ply| Request::Decline(terms.id, ply));
    // During a game they come with it. After one, they are for the next.
    let rules =
        (letter.settings.filter(|_| letter.game.is_over())).map(|it| Request::Adopt(terms.id, it));
    name.chain(refusal).chain(rules).collect()
}

fn take_in(player: &mut Player, state: &State, letter: &Letter) -> Result<(), News> {
    let game = &letter.game;
    let is_player = game.terms.mark_of(player.id).is_some();
    let mut copies = player.archive.results().copies(&game.terms).iter();
    let is_new = copies.all(|it| !it.is_over() && it.merged(game) != *it);
    // As results they reach the owner, and so the table, whoever has read them.
    let result = Some(game).filter(|it| (it.is_over() && it.is_binding()) || !is_player);
    for record in letter.before.iter().chain(result) {
        player.learn(state, record, true);
    }
    match letter.word {
        Some(Word::Claim(claim)) if is_player => {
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
            let is_later = player.memory.told.is_none_or(|it| it.until < told.until);
            if vouch.claim.new.id() == player.id && is_later {
                player.memory.told = Some(told);
                player.archive.set_told(Some(told));
                player.archive.count_pair(state);
            }
        }
        _ => {}
    }
    let own = player.memory.own_game.as_mut();
    let Some(own) = own.filter(|own| own.game.is_same_game(game)) else {
        return replace_own_game(player, state, letter, is_new);
    };
    let outcome = merge(own, letter);
    if outcome != Err(STALE) && game.terms.player(letter.to) == player.id {
        // After a late move, its author has yet to hear how the game ended.
        player.memory.is_move_unseen = own.game.is_over() && !game.is_over();
    }
    outcome
}

fn merge(own: &mut Offer, Letter { game, proposal, .. }: &Letter) -> Result<(), News> {
    let furthest = own.game.board.ply().max(game.board.ply());
    own.game = own.game.merged(game);
    own.proposal = (proposal.filter(|it| it.is_open_in(&own.game))).or(own.proposal);
    if own.game.board.ply() < furthest {
        return Err(LATE);
    }
    fresh_if(furthest == game.board.ply() && own.game.is_over() == game.is_over())?;
    own.pace = Pace::ByLink;
    Ok(())
}

/// `is_new` if it adds to what the results hold of its game, which has not ended.
fn replace_own_game(
    player: &mut Player,
    state: &State,
    letter: &Letter,
    is_new: bool,
) -> Result<(), News> {
    let game = &letter.game;
    let names = (letter.names.clone()).unwrap_or_else(|| state.players_of(game).map(|it| it.name));
    let named = |mark: Mark| Named {
        id: game.terms.player(mark),
        name: names[mark as usize].clone(),
    };
    let persons = player.archive.results().persons();
    let seat =
        (Mark::BOTH.into_iter()).find(|&it| persons.are_one(game.terms.player(it), player.id));
    let own = (player.own_game()).filter(|own| own.terms.mark_of(player.id).is_some());
    if let (None, Some(own)) = (seat, own) {
        // Other people's game matters only if it shows that the reader's answer came second.
        let is_inviter = |&mark: &Mark| own.terms.mark_of(game.terms.player(mark)).is_some();
        match Mark::BOTH.into_iter().find(is_inviter) {
            Some(inviter) if game.is_agreed() && !own.is_agreed() => {
                player.inbox.pin(News::Taken(named(inviter)));
            }
            _ => return Ok(()),
        }
    } else if !is_next(game, state, player, is_new) {
        return match seat {
            None => Ok(()),
            Some(seat) if game.has_sat_down(seat) && is_new => {
                // It can be resumed once the table is free.
                player.learn(state, game, true);
                player.memory.note_interrupted(game);
                let [x, o] = Mark::BOTH.map(named);
                Err(News::Dropped { x, o })
            }
            Some(seat)
                if !game.has_sat_down(seat)
                    && !state
                        .table
                        .game
                        .iter()
                        .any(|it| persons.play_both(it, game)) =>
            {
                Err(News::AlsoAnswered(named(seat.other())))
            }
            Some(_) => Err(STALE),
        };
    }
    let offer = Offer {
        game: game.clone(),
        round: latest(game.terms.number, state.table.round.wrapping_add(1)),
        names,
        settings: letter.settings.unwrap_or(state.roster.settings),
        pace: Pace::ByLink,
        proposal: letter.proposal,
    };
    if let Some(Offer { game: earlier, .. }) = player.memory.own_game.replace(offer) {
        player.learn(state, &earlier, true);
        // Between the same two, a later game means that this one was reset or taken back.
        if earlier.is_agreed() && !player.archive.results().persons().play_both(&earlier, game) {
            player.memory.note_interrupted(&earlier);
        }
    }
    Ok(())
}

/// Whether `game` comes after the one at the table.
fn is_next(game: &Record, state: &State, player: &Player, is_new: bool) -> bool {
    let Some(table) = &state.table.game else {
        return true;
    };
    let results = player.archive.results();
    let is_same_pair = results.persons().play_both(table, game);
    let has_played = |mark| state.player(mark).is_some_and(|it| it.has_moved);
    let is_answer = game
        .terms
        .mark_of(player.id)
        .is_some_and(|it| !game.has_sat_down(it));
    // A second answer to an invitation must not come between two who are playing.
    if is_answer && !is_same_pair && Mark::BOTH.into_iter().all(has_played) {
        return false;
    }
    // Each may have accepted the other's take-back, and both must then settle on one.
    let follows = table.terms.opening.follows;
    let wins_tie = follows.is_some()
        && follows == game.terms.opening.follows
        && game.terms.id > table.terms.id;
    let is_later = is_later(game.terms.number, table.terms.number) || wins_tie;
    // The writer has put it back, and has not taken up the game that the reader cleared it for.
    let was_cleared = !results.copies(&game.terms).is_empty() && is_same_pair && !table.is_agreed();
    let is_unused = game.has_begun() && (!table.has_begun() || was_cleared);
    let is_onlooker = game.terms.mark_of(player.id).is_none();
    (is_later && (is_new || is_onlooker)) || (is_new && is_unused)
}

fn fresh_if(is_fresh: bool) -> Result<(), News> {
    is_fresh.then_some(()).ok_or(STALE)
}
