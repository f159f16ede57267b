//! The lines under the headline: why things are as they are.

use noughts_core::results::Reason;
use noughts_core::room::{Connection, Person, Stage, Standing, View};
use noughts_core::table::News;
use noughts_games::engine::Level;
use noughts_games::rules::{Kind, Mark};

use super::drawing::drawing;
use super::model::{Hint, Model, Studying};
use super::phrase::{Phrase, fill, translated};
use super::solo::{Solo, level_name};
use super::table::Table;
use super::who::Who;
use super::{asking, choice, grid, handout, moving, news, results};

pub fn of(model: &Model, table: &Table) -> String {
    let view = model.view();
    if let Some(cell) = model.aim {
        return grid::aiming(&table.board, cell);
    }
    if let Some(solo) = model.solo() {
        return in_solo(model, solo, table);
    }
    if let Some(error) = model.bad_link {
        return translated(error.reason(), 0);
    }
    if model.shared.is_some() {
        return match model.studying {
            Studying::No => {
                Phrase("The download failed. Check your connection, then reload the page.").into()
            }
            _ => String::new(),
        };
    }
    if let Some([_, note]) = moving::arrival(model) {
        return note;
    }
    match view.connection {
        _ if model.is_choosing() && view.news.is_empty() => match table.hint {
            Some(_) => Phrase("That's your first move. Now find someone to answer it."),
            // Everyone knows Classic.
            None if model.kind() == Kind::Classic => Phrase("Make your first move now, if you like."),
            None => drawing(model.kind()).explanation(),
        },
        _ if model.room.refusal.is_some() && view.stage == Stage::Waiting => {
            Phrase("The server turned this page away. Still trying…")
        }
        Connection::Live => return in_room(model, table),
        Connection::Joining => Phrase("Connecting to the room…"),
        Connection::Reconnecting => Phrase("Lost touch with the room, reconnecting…"),
        Connection::Offline => Phrase("You're offline, or the server is. Still reconnecting…"),
        Connection::Full => Phrase("This room is full. You'll be let in when a place comes free."),
        Connection::Displaced if model.room.is_elsewhere => {
            Phrase("Rejoin takes your seat back. Moves that you made there come too, if someone in the room has them.")
        }
        Connection::Displaced => Phrase("You're now playing from a newer page."),
        Connection::Left if view.last.is_some() => {
            Phrase("You gave up that game by leaving, so it counts as a loss. Come back whenever you like.")
        }
        Connection::Left => Phrase("Come back whenever you like."),
    }
    .into()
}

fn in_solo(model: &Model, solo: &Solo, table: &Table) -> String {
    let is_drawn = solo.is_over() && table.winner().is_none();
    let why = is_drawn.then(|| drawing(solo.kind()).why_drawn().text());
    let sentences = why.into_iter().chain([solo_news(model, solo, table)]);
    sentences.collect::<Vec<_>>().join(" ").trim_end().into()
}

fn solo_news(model: &Model, solo: &Solo, table: &Table) -> String {
    let view = model.view();
    if let Some(friend) = model.opponent() {
        let phrase = match view.can.play {
            true => Phrase("{0} is here, and it's your move in their game!"),
            false => Phrase("{0} is here to play!"),
        };
        return fill(phrase, &[&Who::of(view, friend.id, &friend.name)]);
    }
    if model.is_computer_stuck {
        return Phrase("It couldn't be loaded. Your game is kept: check your connection.").into();
    }
    match model.hint {
        Hint::Unasked => {}
        Hint::Asked => return Phrase("The computer is thinking…").into(),
        Hint::Given(_) => return Phrase("The computer would play the ringed square.").into(),
    }
    if choice::is_stalemate(model, table) {
        return choice::suggestion();
    }
    if let Some(guidance) = guidance(model, table) {
        return guidance;
    }
    let (is_over, is_classic) = (solo.is_over(), solo.kind() == Kind::Classic);
    let phrase = match (solo.computer(), table.winner()) {
        (None, _) if is_over => Phrase("Marks swap for the next game."),
        (None, _) => Phrase("Two on one screen. Tap a name to change it."),
        (Some(level), winner) if winner == table.seat => match level {
            _ if solo.is_helped() => Phrase("That was with hints. Now try without!"),
            Level::Easy => Phrase("You beat Easy! Ready for Medium?"),
            Level::Medium if is_classic => Phrase("You beat Medium! Can you draw with Unbeatable?"),
            Level::Medium => Phrase("You beat Medium! Ready for Hard?"),
            Level::Hard => Phrase("You beat Hard! That is the best it can play."),
        },
        (Some(Level::Hard), None) if is_over && is_classic => {
            Phrase("Nobody does better against Unbeatable.")
        }
        (_, None) if is_over => Phrase(""),
        _ if is_over => Phrase("{1} completed a line. Have another go!"),
        _ => Phrase("You are {0}, and the level is {1}."),
    };
    let level = level_name(solo.kind(), solo.computer().unwrap_or(Level::Hard));
    fill(phrase, &[&table.left.as_str(), &level])
}

fn in_room(model: &Model, table: &Table) -> String {
    let view = model.view();
    let mut sentences = news::sentences(view, |_| true);
    let who = |person: &Person| Who::of(view, person.id, &person.name);
    let players = Mark::BOTH.map(|mark| view.player(mark).filter(|person| !person.is_you));
    let mut players = players.into_iter().flatten();
    let unaware = handout::addressee(view).filter(|_| view.is_move_unseen);
    let unaware = unaware.map(|who| match view.stage {
        Stage::Over { reason, .. } if reason != Reason::Line => {
            fill(Phrase("{0} has not seen the result."), &[&who])
        }
        _ => fill(Phrase("{0} has not seen your move."), &[&who]),
    });
    if let Some(question) = asking::note(view) {
        sentences = news::sentences(view, |it| matches!(it, News::Link(_)));
        sentences.push(question);
    } else if let (Stage::Over { .. }, Some(result)) = (view.stage, &view.last) {
        sentences.insert(0, results::outcome(view, result));
        sentences.extend(
            unaware.or_else(|| choice::is_stalemate(model, table).then(choice::suggestion)),
        );
    } else if let Some(mover) = view.people.iter().find(|it| it.is_moving) {
        sentences.push(match mover.is_you {
            true => Phrase("The game waits up to two minutes for you to change device.").into(),
            false => fill(
                Phrase("{0} is changing device. The game waits up to two minutes."),
                &[&who(mover)],
            ),
        });
    } else if let Some(unaware) = unaware {
        // Why the game is on the board was news when the move was still to be made.
        sentences = news::sentences(view, News::is_about_a_result);
        sentences.extend([unaware, Phrase("Send it to them, or wait.").into()]);
    } else if let (Stage::Turn(mark), None) = (view.stage, view.seat)
        && let Some(mover) = view.player(mark).filter(|it| it.is_away)
        && players.clone().all(|it| it.is_away)
    {
        sentences.push(fill(
            match view.claimable.iter().any(|it| it.id == mover.id) {
                true => {
                    Phrase("It's {0}'s move. This browser has not played here, so you're watching.")
                }
                false => Phrase("You're watching. It's {0}'s move."),
            },
            &[&who(mover)],
        ));
    } else if let Some(absent) = players.clone().find(|it| it.is_away || it.is_solo) {
        let phrase = match (absent.is_away, absent.is_awaited) {
            (true, _) if view.is_by_link && view.can.play => {
                Phrase("Make your move, and send it to {0}.")
            }
            (true, true) => Phrase("Waiting for {0} to come back. No clock is running."),
            (true, false) => Phrase("{0} is reconnecting…"),
            (false, _) => Phrase("{0} is at another board, and has been told that the game is on."),
        };
        sentences.extend(fair_opening(view));
        sentences.push(fill(phrase, &[&who(absent)]));
    } else {
        let is_new_game = matches!(
            view.news[..],
            [] | [News::Rematch(_) | News::Chose(..) | News::ChoseMatch(..)]
        );
        let guidance = guidance(model, table).filter(|_| is_new_game && table.seat.is_some());
        let newcomer = players.find(|person| Some(person.id) == model.newcomer);
        sentences
            .extend(newcomer.map(|person| fill(Phrase("{0} sat down to play."), &[&who(person)])));
        if view.can.resume {
            sentences = news::sentences(view, |it| {
                matches!(it, News::Result(_) | News::Corrected(_))
            });
            sentences.push(Phrase("Your unfinished game has been kept.").into());
        } else if let Some(opening) = fair_opening(view) {
            sentences.push(opening);
            sentences.extend(prompt(model, table));
        } else if let Some(guidance) = guidance {
            sentences.push(guidance);
        } else if is_new_game || sentences.is_empty() {
            sentences.push(standing(model, sentences.is_empty()));
        }
    }
    sentences.join(" ")
}

/// Why there are marks that nobody has played.
fn fair_opening(view: &View) -> Option<String> {
    let mark = view.seat.filter(|_| !view.has_begun && view.dealt > 0)?;
    Some(fill(
        Phrase("You are {0}, in a fair opening."),
        &[&mark.as_str()],
    ))
}

/// For someone who is about to move at a game that they may not know.
fn guidance(model: &Model, table: &Table) -> Option<String> {
    let hint = drawing(table.board.kind()).hint(&table.board);
    prompt(model, table).or(hint.filter(|_| table.can.play).map(Phrase::text))
}

/// Until their first move at a game that is new to this browser.
fn prompt(model: &Model, table: &Table) -> Option<String> {
    let goes_second = table.seat == Some(Mark::of_ply(table.dealt.into()).other());
    let has_moved = table.board.ply() > table.dealt + u8::from(goes_second);
    let kind = choice::lesson(model, table)?;
    (matches!(table.stage, Stage::Turn(_)) && !has_moved).then(|| {
        fill(
            Phrase("New to {0}? Tap How to play."),
            &[&drawing(kind).name()],
        )
    })
}

fn standing(model: &Model, has_room_for_more: bool) -> String {
    let view = model.view();
    let you = view.people.iter().find(|person| person.is_you);
    match you.map(|you| you.standing) {
        Some(Standing::Playing(mark)) => playing(model, mark, has_room_for_more),
        Some(Standing::Queued { next: true, .. }) => {
            Phrase("You're watching, and next to play.").into()
        }
        Some(Standing::Queued { place, .. }) => fill(
            Phrase("You're watching, number {0} in the queue."),
            &[&place],
        ),
        Some(Standing::Watching) | None => Phrase("You're watching.").into(),
    }
}

fn playing(model: &Model, mark: Mark, has_room_for_more: bool) -> String {
    let view = model.view();
    let is_typed = !model.invitation.title.is_empty();
    let phrase = match view.stage {
        Stage::Waiting if is_typed && view.people.len() == 1 && model.is_stood_up() => {
            Phrase("Expecting someone? Check the name with them: spaces and accents count.")
        }
        Stage::Waiting if model.is_stood_up() => {
            Phrase("If a friend sent you this link, they aren't on it now. Tell them you're here.")
        }
        Stage::Waiting => {
            let stay = match view.invitation {
                Some(_) => Phrase(
                    "The game starts when they open your link. If you have gone by then, they can send you their move.",
                ),
                None => Phrase("Keep this page open. The game starts when they open your link."),
            };
            let sentences = [Some(stay), model.invitation.limit()].into_iter().flatten();
            return sentences.map(Phrase::text).collect::<Vec<_>>().join(" ");
        }
        _ if has_room_for_more && view.can.play && view.clock.is_some_and(|it| !it.running) => {
            Phrase("You are {0}. This move isn't timed.")
        }
        _ => Phrase("You are {0}."),
    };
    fill(phrase, &[&mark.as_str()])
}
