//! What a group's own controls do.

use noughts_core::formats::pack_transcript;
use noughts_core::identity::Name;
use noughts_core::protocol::Slide;
use noughts_core::results::Transcript;
use noughts_core::session::Command;
use noughts_core::table::Request;
use noughts_core::table::charter::{Decree, GroupRequest};
use noughts_games::rules::Board;

use super::hosting::start_needs;
use super::report::Report;
use super::shown::Sight;
use crate::screen::effect::Effect;
use crate::screen::intent::{GroupIntent, Intent, Shown};
use crate::screen::message::Place;
use crate::screen::model::{Model, Question};
use crate::screen::sheet::Sheet;

/// What only the browser can do about one.
pub enum GroupEffect {
    /// As for any page.
    Plain(Vec<Effect>),
    SaveCsv(Report),
    SaveWorkbook(Report),
    OpenBigScreen,
}

/// # Errors
/// With the intent itself, if it is one for [`Model::apply`].
pub fn apply(model: &mut Model, intent: Intent) -> Result<GroupEffect, Intent> {
    let effect = match (intent, model.desk.asked.take()) {
        (Intent::Group(intent), _) => carry_out(model, intent, false),
        (Intent::Confirm, Some(asked)) => carry_out(model, asked, true),
        (Intent::Cancel, Some(asked)) => {
            model.desk.shows_names |= !matches!(asked, GroupIntent::Join(..));
            None
        }
        (intent, asked) => {
            model.desk.asked = asked;
            return Err(intent);
        }
    };
    Ok(effect.unwrap_or(GroupEffect::Plain(Vec::new())))
}

fn carry_out(model: &mut Model, intent: GroupIntent, is_confirmed: bool) -> Option<GroupEffect> {
    let group = model.room.group.clone()?;
    let sight = Sight::of(model, &group);
    let send = |command| Some(GroupEffect::Plain(vec![Effect::Send(command)]));
    let ask = |request| send(Command::Ask(Request::Group(Box::new(request))));
    let decree = |decree| ask(GroupRequest::Decree(decree));
    match intent {
        _ if !is_confirmed && needs_confirming(sight, &intent) => {
            model.close();
            model.desk.asked = Some(intent);
        }
        GroupIntent::Decree(Decree::Start) if let Some(need) = start_needs(sight) => {
            model.whisper = Some(need)
        }
        GroupIntent::Decree(it) => return decree(it),
        GroupIntent::ToggleLock => return decree(Decree::Lock(!group.is_locked)),
        GroupIntent::TogglePlaying => return decree(Decree::Play(!group.host_plays)),
        GroupIntent::ToggleApproval => return decree(Decree::TrustNames(!group.trusts_names)),
        GroupIntent::TogglePlayoff => return decree(Decree::Playoff(!group.has_playoff)),
        GroupIntent::Approve(id, name) => return ask(GroupRequest::ApproveNames(vec![(id, name)])),
        GroupIntent::ApproveAll => {
            return ask(GroupRequest::ApproveNames(sight.unapproved().collect()));
        }
        GroupIntent::Name(who, name) => return ask(GroupRequest::Name(who, name)),
        GroupIntent::Join(old, new) => return ask(GroupRequest::Join(old, new)),
        GroupIntent::Doubt(id) => return send(Command::Ask(Request::Doubt(id))),
        GroupIntent::Download => return Some(GroupEffect::SaveCsv(Report::of(sight))),
        GroupIntent::DownloadWorkbook => return Some(GroupEffect::SaveWorkbook(Report::of(sight))),
        GroupIntent::BigScreen => return Some(GroupEffect::OpenBigScreen),
        GroupIntent::Project(players) => {
            let slide = Some(Slide::Live(players));
            return send(Command::Project(
                slide.filter(|it| model.room.slide.as_ref() != Some(it)),
            ));
        }
        GroupIntent::Review(index) => {
            let (game, ply) = transcript(sight, index)?;
            let mut effects = model.study(Place::Review {
                game: game.clone(),
                you: None,
            });
            effects.push(Effect::Send(Command::Project(Some(Slide::Review(
                game, ply,
            )))));
            return Some(GroupEffect::Plain(effects));
        }
        GroupIntent::Show(shown) => {
            model.desk.shown = (
                group.round.number,
                if shown == sight.shown {
                    Shown::Latest
                } else {
                    shown
                },
            );
        }
        GroupIntent::Edit(id) => {
            model.desk.edited = Some(id);
            model.open(Sheet::Pupil);
        }
        GroupIntent::End => model.question = Some(Question::EndRound),
        GroupIntent::ToggleNames => model.desk.shows_names ^= true,
    }
    None
}

fn needs_confirming(sight: Sight, intent: &GroupIntent) -> bool {
    match *intent {
        GroupIntent::Download | GroupIntent::DownloadWorkbook => {
            sight.unapproved().next().is_some()
        }
        GroupIntent::Join(old, new) => {
            !(sight.group.claims.iter()).any(|it| [it[0].id, it[1].id] == [new, old])
        }
        _ => false,
    }
}

/// As a link carries it, and its length.
fn transcript(sight: Sight, index: usize) -> Option<(Vec<u8>, u8)> {
    let round = *sight.rounds().first()?;
    let game = round.games.iter().rev().nth(index)?;
    let name = |id| {
        let who = sight.find(&round.entries, id);
        Name::tidy(&(who.name + &who.suffix))
    };
    let transcript = Transcript {
        board: Board::replay(round.format.kind, &game.moves).ok()?,
        winner: game.winner,
        reason: game.reason,
        names: game.players.map(name),
    };
    Some((pack_transcript(&transcript), transcript.board.ply()))
}
