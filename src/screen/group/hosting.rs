//! The parts of a group's page that only its host has.

use noughts_core::identity::{Name, PlayerId};
use noughts_core::room::group_view::{Entry, PastGame, Progress, RoundView};
use noughts_core::table::Named;
use noughts_core::table::book::MOST_ROUNDS;
use noughts_core::table::charter::Decree;

use super::parts::{Hosting, NameRow, Request, RoundRow};
use super::shown::Sight;
use crate::screen::actions::Action;
use crate::screen::drawing::drawing;
use crate::screen::intent::{GroupIntent, Intent, Shown};
use crate::screen::model::Model;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::sheet::Sheet;
use crate::screen::who::{Who, shown};

/// Of a round that is on, whose list would otherwise be drawn again and again as it grows.
const LIVE_GAMES_LISTED: usize = 20;

pub fn of(model: &Model, sight: Sight) -> Hosting {
    let (group, awaiting) = (sight.group, sight.unapproved().count() as u32);
    let edited = model
        .desk
        .edited
        .filter(|_| model.sheet == Some(Sheet::Pupil));
    let edited = group.roll.iter().find(|it| Some(it.standing.id) == edited);
    Hosting {
        title: match group.progress {
            Progress::Lobby => Phrase("Set up the tournament"),
            Progress::Over => Phrase("Run another"),
            _ => Phrase("You are the host"),
        }
        .text(),
        note: start_needs(sight).map_or_else(|| not_playing(sight), Phrase::text),
        requests: requests(model, sight),
        names_button: match awaiting {
            0 => Phrase("Names").text(),
            _ => fill(Phrase("Names ({0})"), &[&awaiting]),
        },
        shows_names: model.desk.shows_names,
        names: if model.desk.shows_names {
            names(sight)
        } else {
            Vec::new()
        },
        edited: edited.map(|it| {
            (
                it.standing.id,
                shown(it.unapproved.as_ref().unwrap_or(&it.name)),
            )
        }),
        namesakes: edited
            .map(|it| namesakes(sight, it.standing.id))
            .unwrap_or_default(),
        rounds: group
            .term
            .rounds
            .iter()
            .rev()
            .map(|it| round(sight, it))
            .collect(),
        games: match sight.rounds()[..] {
            [round] if sight.shown != Shown::All && !sight.is_roll_call() => games(sight, round),
            _ => Vec::new(),
        },
    }
}

/// Unless it has what it needs, or a round is on.
pub fn start_needs(sight: Sight) -> Option<Phrase> {
    match sight.present() {
        _ if sight.is_on() => None,
        _ if sight.group.term.rounds.len() >= MOST_ROUNDS => Some(Phrase(
            "This group has as many rounds as it can keep. Host a new one.",
        )),
        ..2 => Some(Phrase("Start needs at least two players.")),
        _ => None,
    }
}

fn not_playing(sight: Sight) -> String {
    let list = |phrase, is_listed: fn(&Entry) -> bool| {
        let entries = sight
            .group
            .entries
            .iter()
            .filter(|it| sight.is_on() && is_listed(it));
        let names = entries.map(|it| sight.who_is(it).isolated());
        let names =
            names.reduce(|all, next| fill(Phrase("{0}, {1}"), &[&all.as_str(), &next.as_str()]))?;
        Some(fill(phrase, &[&names.as_str()]))
    };
    let idle = list(Phrase("Idle: {0}."), |it| it.is_paused && !it.is_away);
    let gone = list(Phrase("Dropped out: {0}."), |it| it.is_away);
    idle.into_iter().chain(gone).collect::<Vec<_>>().join(" ")
}

fn requests(model: &Model, sight: Sight) -> Vec<Request> {
    let action = |intent, label: Phrase| Action::plain(Intent::Group(intent), label);
    let decree = |decree, label| action(GroupIntent::Decree(decree), label);
    let who = |it: &Named| sight.who(it.id, &it.name);
    let claim = |[new, old]: &[Named; 2]| Request {
        text: fill(
            Phrase("{0} says that they have played here as {1}."),
            &[&who(new), &who(old)],
        ),
        answers: vec![
            action(GroupIntent::Join(old.id, new.id), Phrase("Yes, it's them")),
            action(GroupIntent::Doubt(new.id), Phrase("No")),
        ],
    };
    let knock = |&id: &PlayerId| match sight.group.removed.iter().find(|it| it.id == id) {
        Some(removed) => Some(Request {
            text: fill(
                Phrase("Someone asks to join where {0} was removed."),
                &[&who(removed)],
            ),
            answers: vec![
                decree(Decree::Vacate(id), Phrase("Let in as someone new")),
                decree(Decree::Admit(id), Phrase("Undo the removal")),
            ],
        }),
        None => sight.group.is_locked.then(|| Request {
            text: fill(
                Phrase("{0} asks to join."),
                &[&sight.who(id, &Name::of(id))],
            ),
            answers: vec![decree(Decree::Admit(id), Phrase("Let in"))],
        }),
    };
    let knocks = model.room.knocks.iter();
    sight
        .group
        .claims
        .iter()
        .map(claim)
        .chain(knocks.filter_map(knock))
        .collect()
}

/// In an order that no game or removal changes, so that no row moves under the host's finger.
fn names(sight: Sight) -> Vec<NameRow> {
    let row = |id, who: Who, detail, is_removed| {
        let name = format!("{}{}", who.name, who.suffix);
        let named = |phrase| fill(phrase, &[&name.as_str()]);
        NameRow {
            approve: named(Phrase("Approve {0}")),
            edit: named(Phrase("Rename or join {0}")),
            remove: named(if is_removed {
                Phrase("Undo the removal of {0}")
            } else {
                Phrase("Remove {0}")
            }),
            unapproved: None,
            id,
            who,
            detail,
            is_removed,
        }
    };
    let member = |entry: &Entry| {
        let (id, public) = (entry.standing.id, sight.who_is(entry));
        match &entry.unapproved {
            Some(typed) => NameRow {
                unapproved: Some(typed.clone()),
                ..row(
                    id,
                    Who::called(&typed.shown(), public.picture),
                    fill(Phrase("Shown as {0}"), &[&public]),
                    false,
                )
            },
            None => row(
                id,
                public,
                if entry.is_away {
                    Phrase("away").text()
                } else {
                    String::new()
                },
                false,
            ),
        }
    };
    let removed = |it: &Named| {
        row(
            it.id,
            sight.who(it.id, &it.name),
            Phrase("Removed").text(),
            true,
        )
    };
    let members = sight.group.roll.iter().filter(|it| !it.is_host).map(member);
    let mut rows: Vec<NameRow> = members
        .chain(sight.group.removed.iter().map(removed))
        .collect();
    rows.sort_by_key(|row| row.id);
    rows
}

fn namesakes(sight: Sight, id: PlayerId) -> Vec<Action> {
    let others = sight
        .group
        .roll
        .iter()
        .filter(|it| !it.is_host && it.standing.id != id);
    let join = |it: &Entry| {
        Action::plain(
            Intent::Group(GroupIntent::Join(it.standing.id, id)),
            sight.who_is(it).isolated(),
        )
    };
    let mut actions: Vec<Action> = others.map(join).collect();
    actions.sort_by(|a, b| a.label.cmp(&b.label));
    actions
}

fn round(sight: Sight, round: &RoundView) -> RoundRow {
    let title = sight.title_of(round);
    let mut labels = vec![drawing(round.format.kind).name().text()];
    labels.extend((!round.is_whole).then(|| Phrase("Incomplete").text()));
    labels.extend(round.is_left_out.then(|| Phrase("Left out").text()));
    RoundRow {
        number: round.number,
        detail: labels.join(" · "),
        at: round.began_at,
        is_left_out: round.is_left_out,
        counts: fill(Phrase("{0} counts towards all rounds"), &[&title.as_str()]),
        title,
    }
}

fn games(sight: Sight, round: &RoundView) -> Vec<Action> {
    let most = if sight.is_on() && sight.shown == Shown::Latest {
        LIVE_GAMES_LISTED
    } else {
        usize::MAX
    };
    let people: Vec<(PlayerId, Who)> = round
        .entries
        .iter()
        .map(|it| (it.standing.id, sight.who_is(it)))
        .collect();
    let who = |id| {
        people
            .iter()
            .find(|it| it.0 == id)
            .map_or_else(|| sight.find(&[], id), |it| it.1.clone())
    };
    let game = |(index, game): (usize, &PastGame)| {
        let mut players = game.players.map(who);
        players.swap(0, game.winner.map_or(0, |it| it as usize));
        let phrase = if game.winner.is_some() {
            Phrase("{0} beat {1}")
        } else {
            Phrase("{0} drew with {1}")
        };
        // Counted from the oldest, so that a game which ends meanwhile changes no other's.
        let intent = GroupIntent::Review(round.games.len() - 1 - index);
        Action::plain(
            Intent::Group(intent),
            fill(phrase, &[&players[0], &players[1]]),
        )
    };
    round
        .games
        .iter()
        .enumerate()
        .take(most)
        .map(game)
        .collect()
}
