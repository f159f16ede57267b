//! The standings that are on show, and what everyone in them is called.

use noughts_core::identity::{Name, PlayerId};
use noughts_core::room::View;
use noughts_core::room::group_view::{Entry, GroupView, Progress, RoundView};

use crate::screen::intent::Shown;
use crate::screen::model::Model;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::who::Who;

/// A group, as one page is looking at it.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub view: &'a View,
    pub group: &'a GroupView,
    pub shown: Shown,
}

impl<'a> Sight<'a> {
    pub fn of(model: &'a Model, group: &'a GroupView) -> Sight<'a> {
        let (chosen_at, shown) = model.desk.shown;
        Sight {
            view: model.view(),
            shown: if chosen_at == group.round.number {
                shown
            } else {
                Shown::Latest
            },
            group,
        }
    }

    pub fn is_on(self) -> bool {
        !matches!(self.group.progress, Progress::Lobby | Progress::Over)
    }

    pub fn has_clock(self) -> bool {
        matches!(self.group.progress, Progress::Playing | Progress::LastGames)
    }

    /// Of what is on show, unless that is the latest round.
    pub fn title(self) -> Option<String> {
        match (self.shown, &self.rounds()[..]) {
            (Shown::All, _) => Some(Phrase("All rounds").text()),
            (Shown::Round(_), [round]) => Some(self.title_of(round)),
            _ => None,
        }
    }

    pub fn is_roll_call(self) -> bool {
        self.shown == Shown::Latest && self.group.progress == Progress::Lobby
    }

    /// The one on show, or all that count. A list of who is here goes with the last that was played.
    pub fn rounds(self) -> Vec<&'a RoundView> {
        let finished = self.group.term.rounds.iter();
        match self.shown {
            Shown::Latest => Some(&*self.group.round)
                .filter(|it| it.number > 0)
                .into_iter()
                .collect(),
            Shown::Round(number) => finished.filter(|it| it.number == number).collect(),
            Shown::All => finished.filter(|it| !it.is_left_out).collect(),
        }
    }

    pub fn entries(self) -> &'a [Entry] {
        match self.shown {
            Shown::Latest => &self.group.entries,
            Shown::Round(_) => self.rounds().first().map_or(&[], |it| &it.entries),
            Shown::All => &self.group.term.entries,
        }
    }

    pub fn is_whole(self) -> bool {
        self.is_roll_call() || self.rounds().iter().all(|it| it.is_whole)
    }

    /// Rounds are counted from the first that the group has kept.
    pub fn title_of(self, round: &RoundView) -> String {
        fill(Phrase("Round {0}"), &[&self.place_of(round)])
    }

    pub fn place_of(self, round: &RoundView) -> u32 {
        let earlier = self
            .group
            .term
            .rounds
            .iter()
            .filter(|it| it.number < round.number);
        earlier.count() as u32 + 1
    }

    /// Two with one name are told apart by number, the same wherever they are.
    pub fn who(self, id: PlayerId, name: &Name) -> Who {
        let everyone = self.group.roll.iter().map(|it| (it.standing.id, &it.name));
        Who {
            is_you: self.group.you == Some(id),
            ..Who::among(self.view, id, name, everyone)
        }
    }

    pub fn who_is(self, entry: &Entry) -> Who {
        self.who(entry.standing.id, &entry.name)
    }

    /// By their name in `entries`, or else today's.
    pub fn find(self, entries: &[Entry], id: PlayerId) -> Who {
        let entry = entries
            .iter()
            .chain(&*self.group.roll)
            .find(|it| it.standing.id == id);
        entry.map_or_else(|| self.who(id, &Name::of(id)), |it| self.who_is(it))
    }

    /// Those who could be paired.
    pub fn present(self) -> u32 {
        let plays = |it: &&Entry| !it.is_away && (!it.is_host || self.group.host_plays);
        self.group.roll.iter().filter(plays).count() as u32
    }

    pub fn unapproved(self) -> impl Iterator<Item = (PlayerId, Name)> {
        let others = self.group.roll.iter().filter(|it| !it.is_you);
        others.filter_map(|it| Some((it.standing.id, it.unapproved.clone()?)))
    }
}
