//! The screen of a page in a group: that of its own table, with the group's words and buttons.

use noughts_core::identity::Name;
use noughts_core::room::group_view::{GroupView, Progress};
use noughts_core::room::{Connection, Stage};
use noughts_core::table::News;
use noughts_core::table::book::MOST_MINUTES_ADDED;
use noughts_core::table::charter::Decree;

use super::shown::Sight;
use super::words;
use crate::screen::actions::Action;
use crate::screen::intent::{GroupIntent, Intent, Shown, Topic};
use crate::screen::model::{Model, Phase};
use crate::screen::news;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::question::Dialog;
use crate::screen::sheet::Sheet;
use crate::screen::who::{Who, shown};
use crate::screen::whole::{InGroup, Screen};

pub fn screen_of(model: &Model) -> Screen {
    let (mut screen, nobody) = (Screen::of(model), GroupView::default());
    let sight = Sight::of(model, model.room.group.as_ref().unwrap_or(&nobody));
    let Sight { view, group, .. } = sight;
    screen.is_outside |= group.bar.is_some();
    let is_at_table = view.seat.is_some() && sight.is_on() && !screen.is_outside;
    screen.phase = match is_at_table {
        _ if screen.is_outside => Phase::Outside,
        true => Phase::Game,
        false => Phase::Group,
    };
    match is_at_table {
        true => word_table(&mut screen, sight),
        false => word_group(&mut screen, model, sight),
    }
    let you = group.roll.iter().find(|it| it.is_you);
    screen.you = you.map_or(screen.you, |it| sight.who_is(it));
    screen.group = InGroup {
        round: match group.progress {
            _ if group.is_paused => "paused",
            Progress::Lobby => "lobby",
            Progress::Playing | Progress::LastGames => "playing",
            Progress::Playoff => "playoff",
            Progress::Over => "over",
        },
        is_host: group.is_host,
        name_hint: match you.filter(|it| it.unapproved.is_some() && !it.is_host) {
            Some(_) => Phrase("The others see it once the host has approved it.").text(),
            None => String::new(),
        },
    };
    screen.tally = Default::default();
    screen.people.present = sight.present();
    screen
        .sheet
        .take_if(|sheet| *sheet == Sheet::People && !is_at_table);
    screen.can_choose_game = view.can.change_settings;
    screen.cues.mid_game |= group.is_screen || group.progress != Progress::Over;
    // A shared computer has had many, and the sheet that greets a pupil lists them.
    screen.notice.take_if(|it| it.topic == Topic::Others);
    if let Some(asked) = &model.desk.asked {
        screen.dialog = question(sight, asked);
        screen.bookmark.covers = 1;
    }
    act(&mut screen, model, sight);
    offer(&mut screen, model, sight);
    screen
}

fn word_table(screen: &mut Screen, sight: Sight) {
    let (view, group, headline) = (sight.view, sight.group, &mut screen.headline);
    if group.is_paused {
        [headline.title, headline.note] = words::HALTED.map(Phrase::text);
        headline.mood = "";
    } else if matches!(view.stage, Stage::Over { .. }) && view.connection == Connection::Live {
        headline.note = [headline.note.clone(), words::after_game(group).text()].join(" ");
    } else if group.progress == Progress::Playoff && view.connection == Connection::Live {
        headline.note = [
            Phrase("This is the play-off.").text(),
            headline.note.clone(),
        ]
        .join(" ");
    }
    for (seat, id) in screen.seats.iter_mut().zip(group.seated) {
        seat.who.suffix = id.map(|id| sight.find(&[], id).suffix).unwrap_or_default();
    }
    if group.is_paused && !screen.toast.is_empty() {
        screen.toast = words::HALTED[1].text();
    }
}

fn word_group(screen: &mut Screen, model: &Model, sight: Sight) {
    let (view, group) = (sight.view, sight.group);
    let is_first = |it: &&_| group.progress == Progress::Over && words::is_honoured(group, it);
    let leaders = group
        .entries
        .iter()
        .filter(is_first)
        .filter(|it| it.standing.rank == 1);
    let leaders: Vec<Who> = leaders.map(|it| sight.who_is(it)).collect();
    let words = words::headline(sight, &leaders);
    let Some([title, mut note]) = words.filter(|_| model.room.arriving.is_none()) else {
        return;
    };
    if let Some(you) = group
        .you
        .filter(|_| model.room.is_knocking && group.bar.is_some())
    {
        note = fill(
            Phrase("Waiting for the host to let you in. They see you as {0}."),
            &[&shown(&Name::of(you)).as_str()],
        );
    } else if let Some(was) = &view.claiming {
        note = fill(
            Phrase("Waiting for the host to confirm that you are {0}."),
            &[&sight.who(was.id, &was.name)],
        );
    }
    let mut sentences = match sight.is_on() {
        true => news::sentences(view, News::is_about_a_result),
        false => Vec::new(),
    };
    sentences.push(note);
    let headline = &mut screen.headline;
    (headline.title, headline.note) = (sight.title().unwrap_or(title), sentences.join(" "));
    let is_won = group.round.is_whole && leaders.iter().any(|it| it.is_you || group.is_screen);
    headline.mood = if is_won { "won" } else { "" };
    if view.seat.is_none() {
        headline.status.clone_from(&headline.title);
    }
}

fn question(sight: Sight, asked: &GroupIntent) -> Dialog {
    let (question, confirm, cancel) = match *asked {
        GroupIntent::Join(old, new) => (
            fill(
                Phrase("Count all games of {1} as games of {0}? This cannot be undone."),
                &[&sight.find(&[], old), &sight.find(&[], new)],
            ),
            Phrase("Confirm: join them"),
            Phrase("Keep them apart"),
        ),
        _ => (
            fill(
                Phrase("Names that you have yet to approve: {0}. The file will not have them."),
                &[&(sight.unapproved().count() as u32)],
            ),
            Phrase("Confirm: download"),
            Phrase("Check names"),
        ),
    };
    Dialog {
        question,
        confirm: confirm.into(),
        cancel: cancel.into(),
    }
}

fn act(screen: &mut Screen, model: &Model, sight: Sight) {
    let Sight { view, group, .. } = sight;
    if group.bar.is_some() {
        let ask = (!model.room.is_knocking)
            .then(|| Action::loud(Intent::AskToJoin, Phrase("Ask to join")));
        screen.actions = ask
            .into_iter()
            .chain([Action::plain(Intent::NewRoom, Phrase("New room"))])
            .collect();
        return;
    }
    screen.actions.retain(|it| match it.intent {
        Intent::Invite | Intent::Open(_) => false,
        // Between rounds no news is shown.
        Intent::Read => sight.is_on(),
        _ => true,
    });
    // At a board, the host's own Resume is in a sheet that they may have closed.
    let is_row_free = screen.phase == Phase::Game && screen.sheet.is_none() && !view.can.answer;
    if group.is_host && group.is_paused && is_row_free {
        let resume = Intent::Group(GroupIntent::Decree(Decree::Pause(false)));
        screen.actions = vec![Action::loud(resume, Phrase("Resume"))];
    }
    let can_claim =
        screen.phase == Phase::Group && view.claiming.is_none() && !view.claimable.is_empty();
    (screen.actions).extend(
        can_claim.then(|| Action::plain(Intent::Open(Sheet::Claim), Phrase("I have played here"))),
    );
}

fn offer(screen: &mut Screen, model: &Model, sight: Sight) {
    let (group, is_on) = (sight.group, sight.is_on());
    let of_host = |intent, applies: bool| (Intent::Group(intent), group.is_host && applies);
    let (decree, show) = (GroupIntent::Decree, |it| {
        Intent::Group(GroupIntent::Show(it))
    });
    let can_add_time = sight.has_clock() && group.extra_minutes < MOST_MINUTES_ADDED;
    let has_results = group.round.number > 0;
    screen.offers.amend(
        &[
            of_host(decree(Decree::Start), !is_on),
            of_host(decree(Decree::Pause(true)), is_on && !group.is_paused),
            of_host(decree(Decree::Pause(false)), group.is_paused),
            of_host(decree(Decree::AddTime), can_add_time),
            of_host(GroupIntent::End, is_on),
            of_host(GroupIntent::ApproveAll, sight.unapproved().next().is_some()),
            of_host(GroupIntent::Download, has_results),
            of_host(GroupIntent::DownloadWorkbook, has_results),
            of_host(GroupIntent::BigScreen, true),
            (show(Shown::All), !group.term.rounds.is_empty()),
            (Intent::Leave, !screen.is_outside && !group.is_host),
            (Intent::Open(Sheet::People), screen.phase == Phase::Game),
            (Intent::Open(Sheet::Groups), false),
            (Intent::Open(Sheet::Invitation), false),
            (Intent::Open(Sheet::HouseRules), false),
            (Intent::Open(Sheet::Computer), false),
            (Intent::Open(Sheet::Reactions), false),
            (Intent::ToggleReactions, false),
        ],
        &[
            (
                Intent::Group(decree(Decree::Length(group.format.length))),
                true,
            ),
            (Intent::Group(GroupIntent::ToggleLock), group.is_locked),
            (Intent::Group(GroupIntent::TogglePlaying), group.host_plays),
            (
                Intent::Group(GroupIntent::ToggleApproval),
                !group.trusts_names,
            ),
            (Intent::Group(GroupIntent::TogglePlayoff), group.has_playoff),
            (
                Intent::Group(GroupIntent::ToggleNames),
                model.desk.shows_names,
            ),
            (show(sight.shown), true),
        ],
    );
}
