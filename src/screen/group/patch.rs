//! The screen of a page in a group: that of its own table, with the group's parts and words.

use noughts_core::identity::{Name, PlayerId};
use noughts_core::room::group_view::{Entry, GroupView, LiveGame, Progress};
use noughts_core::room::{Connection, Stage, View};
use noughts_core::table::News;
use noughts_core::table::charter::{Bar, Decree};

use super::parts::{GroupScreen, LiveBoard, NameRow, Place};
use super::words;
use crate::screen::drawing::drawing;
use crate::screen::intent::{GroupIntent, Intent};
use crate::screen::miniature::miniature;
use crate::screen::model::{Model, Phase};
use crate::screen::news;
use crate::screen::people::figures;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::picture::Picture;
use crate::screen::sheet::Sheet;
use crate::screen::who::{Who, shown};
use crate::screen::whole::Screen;

pub fn screen_of(model: &Model) -> Screen {
    let mut screen = Screen::of(model);
    let (view, nobody) = (model.view(), GroupView::default());
    let group = model.room.group.as_ref().unwrap_or(&nobody);
    let people = people(view, group);
    screen.group = parts(model, group, &people);
    let is_at_table = view.seat.is_some() && group.progress != Progress::Over && !screen.is_outside;
    if !screen.is_outside {
        screen.phase = if is_at_table {
            Phase::Game
        } else {
            Phase::Group
        };
    }
    let podium = screen.group.podium.iter().filter(|it| it.rank == "1");
    let leaders: Vec<Who> = podium.map(|it| it.who.clone()).collect();
    let headline = &mut screen.headline;
    if is_at_table {
        if matches!(view.stage, Stage::Over { .. }) && view.connection == Connection::Live {
            headline.note = [headline.note.clone(), words::after_game(group).text()].join(" ");
        }
    } else if let Some([title, note]) =
        words::headline(group, view.connection, &leaders).filter(|_| model.room.arriving.is_none())
    {
        let mut sentences = news::sentences(view, News::is_about_a_result);
        sentences.push(note);
        // A big screen has no other place for it.
        sentences.extend(
            Some(screen.people.caveat.clone()).filter(|it| group.is_screen && !it.is_empty()),
        );
        (headline.title, headline.note) = (title, sentences.join(" "));
        headline.mood = if leaders.iter().any(|it| it.is_you || group.is_screen) {
            "won"
        } else {
            ""
        };
        if view.seat.is_none() {
            headline.status.clone_from(&headline.title);
        }
    }
    screen.you = people
        .iter()
        .find(|it| it.is_you)
        .cloned()
        .unwrap_or(screen.you);
    screen.tally = Default::default();
    screen.people.present = group.entries.iter().filter(|it| !it.is_away).count() as u32;
    screen
        .sheet
        .take_if(|sheet| *sheet == Sheet::People && !is_at_table);
    screen.can_choose_game = view.can.change_settings;
    screen.cues.mid_game |= group.progress != Progress::Over;
    offer(&mut screen, model, group);
    screen
}

/// In the order of the entries. Two with the same name are told apart by number.
fn people(view: &View, group: &GroupView) -> Vec<Who> {
    let who = |entry: &Entry| {
        let others = group.entries.iter().map(|it| (it.standing.id, &it.name));
        Who {
            is_you: entry.is_you,
            ..Who::among(view, entry.standing.id, &entry.name, others)
        }
    };
    group.entries.iter().map(who).collect()
}

fn parts(model: &Model, group: &GroupView, people: &[Who]) -> GroupScreen {
    let is_on = matches!(group.progress, Progress::Playing | Progress::LastGames);
    let you = group.entries.iter().find(|it| it.is_you);
    let places = group
        .entries
        .iter()
        .zip(people)
        .map(|(entry, who)| place(group, entry, who));
    let standings: Vec<Place> = places.collect();
    let is_honoured = |(entry, _): &(&Entry, _)| {
        group.progress == Progress::Over && entry.standing.rank <= 3 && entry.standing.points > 0
    };
    let awaiting = group
        .entries
        .iter()
        .filter(|it| it.unapproved.is_some() && !it.is_you)
        .count() as u32;
    let count = standings.len() as u32;
    GroupScreen {
        round: match group.progress {
            Progress::Lobby => "lobby",
            Progress::Playing | Progress::LastGames => "playing",
            Progress::Over => "over",
        },
        is_host: group.is_host,
        time: if is_on {
            words::time(group.seconds_left)
        } else {
            String::new()
        },
        is_ending: group.progress == Progress::LastGames || (is_on && group.seconds_left <= 60),
        rank: you
            .filter(|_| is_on)
            .map(|you| words::rank(group, you))
            .unwrap_or_default(),
        format: if group.knows_host {
            words::format(group.format)
        } else {
            String::new()
        },
        standings_title: match group.progress {
            Progress::Lobby => fill(Phrase("{0} player is here|{0} players are here"), &[&count]),
            _ => Phrase("Standings").text(),
        },
        podium: group
            .entries
            .iter()
            .zip(&standings)
            .filter(is_honoured)
            .map(|it| it.1.clone())
            .collect(),
        standings,
        boards: group
            .games
            .iter()
            .map(|game| board(group, people, game))
            .collect(),
        name_hint: match you.filter(|it| it.unapproved.is_some() && !it.is_host) {
            Some(you) => fill(
                Phrase("Until the host approves it, the others see you as {0}."),
                &[&shown(&Name::of(you.standing.id)).as_str()],
            ),
            None => String::new(),
        },
        host_title: match group.progress {
            Progress::Lobby => Phrase("Set up the tournament"),
            Progress::Over => Phrase("Run another"),
            _ => Phrase("You are the host"),
        }
        .text(),
        names_button: match awaiting {
            0 => Phrase("Names").text(),
            _ => fill(Phrase("Names ({0})"), &[&awaiting]),
        },
        shows_names: group.is_host && model.shows_names,
        names: if group.is_host && model.shows_names {
            names(group, people)
        } else {
            Vec::new()
        },
    }
}

fn place(group: &GroupView, entry: &Entry, who: &Who) -> Place {
    let (standing, score) = (entry.standing, entry.standing.score);
    let tags = [
        (entry.is_you, "you "),
        (entry.is_away || entry.is_paused, "away"),
    ];
    Place {
        who: who.clone(),
        rank: if group.progress == Progress::Lobby {
            String::new()
        } else {
            standing.rank.to_string()
        },
        points: standing.points,
        tags: tags.iter().filter(|it| it.0).map(|it| it.1).collect(),
        score: figures(score),
        points_in_words: fill(Phrase("{0} point|{0} points"), &[&standing.points]),
    }
}

fn board(group: &GroupView, people: &[Who], game: &LiveGame) -> LiveBoard {
    let who = |id: PlayerId| match group.entries.iter().position(|it| it.standing.id == id) {
        Some(index) => people[index].clone(),
        None => Who::called(&shown(&Name::of(id)), Picture::of(id, &[])),
    };
    let [x, o] = game.players.map(who);
    LiveBoard {
        label: fill(Phrase("{0} against {1}"), &[&x, &o]),
        players: [x, o],
        game: drawing(game.board.kind()).key(),
        svg: miniature(&game.board),
    }
}

/// In an order that no game changes, so that no row moves under the host's finger.
fn names(group: &GroupView, people: &[Who]) -> Vec<NameRow> {
    let mut rows: Vec<NameRow> = Vec::new();
    for (entry, public) in group.entries.iter().zip(people).filter(|it| !it.0.is_host) {
        let id = entry.standing.id;
        let typed = entry
            .unapproved
            .as_ref()
            .map(|name| Who::called(&name.shown(), public.picture));
        let who = typed.unwrap_or_else(|| public.clone());
        let name = format!("{}{}", who.name, who.suffix);
        let row = NameRow {
            id,
            approve: fill(Phrase("Approve {0}"), &[&name.as_str()]),
            remove: fill(Phrase("Remove {0}"), &[&name.as_str()]),
            detail: match entry.unapproved {
                Some(_) => fill(Phrase("Shown as {0}"), &[&shown(&entry.name).as_str()]),
                None => String::new(),
            },
            unapproved: entry.unapproved.clone(),
            who,
        };
        rows.push(row);
    }
    rows.sort_by_key(|row| row.id);
    rows
}

fn offer(screen: &mut Screen, model: &Model, group: &GroupView) {
    let is_on = matches!(group.progress, Progress::Playing | Progress::LastGames);
    let has_unapproved = screen.group.names.iter().any(|it| it.unapproved.is_some());
    let of_host = |intent, applies: bool| (Intent::Group(intent), group.is_host && applies);
    let decree = |decree| Intent::Group(GroupIntent::Decree(decree));
    screen.actions.retain(|action| match action.intent {
        Intent::Rejoin => group.bar != Some(Bar::Removed),
        Intent::Invite | Intent::Open(_) => false,
        _ => true,
    });
    screen.offers.amend(
        &[
            of_host(GroupIntent::Decree(Decree::Start), !is_on),
            of_host(GroupIntent::End, is_on),
            of_host(GroupIntent::ApproveAll, has_unapproved),
            of_host(GroupIntent::Download, true),
            of_host(GroupIntent::BigScreen, true),
            (Intent::Leave, !screen.is_outside && !group.is_host),
            (Intent::HostGroup, false),
            (Intent::Open(Sheet::People), screen.phase == Phase::Game),
            (Intent::Open(Sheet::Invitation), false),
            (Intent::Open(Sheet::HouseRules), false),
            (Intent::Open(Sheet::Computer), false),
            (Intent::Open(Sheet::Reactions), false),
            (Intent::ToggleReactions, false),
        ],
        &[
            (decree(Decree::Length(group.format.length)), true),
            (Intent::Group(GroupIntent::ToggleLock), group.is_locked),
            (Intent::Group(GroupIntent::TogglePlaying), group.host_plays),
            (
                Intent::Group(GroupIntent::ToggleApproval),
                !group.trusts_names,
            ),
            (Intent::Group(GroupIntent::ToggleNames), model.shows_names),
        ],
    );
}
