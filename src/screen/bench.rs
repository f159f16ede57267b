//! The people who are not at the table, and when it will be theirs.

use noughts_core::room::{Person, Stage, Standing, View};

use super::handout::is_by_post;
use super::phrase::{Phrase, fill};
use super::table::Table;
use super::who::Who;

/// How many faces there is room for.
const PLACES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bench {
    pub people: Vec<Who>,
    /// Who is waiting, or plays next.
    pub caption: String,
    /// To the next game, or until an empty seat is no longer safe.
    pub countdown: String,
}

impl Bench {
    pub(super) fn of(view: &View, table: &Table) -> Bench {
        let who = |person: &Person| Who::of(view, person.id, &person.name);
        let is_on_bench =
            |it: &&Person| !it.is_away && !matches!(it.standing, Standing::Playing(_));
        let people: Vec<&Person> = view.people.iter().filter(is_on_bench).collect();
        let queue = people.iter().filter(|it| it.standing != Standing::Watching);
        let caption = match queue.clone().next().map(|&it| who(it)) {
            Some(next) if table.next_game_in.is_some() => next_game(&next, table),
            Some(next) if table.seat.is_some() => match queue.count() as u32 - 1 {
                0 => fill(Phrase("{0} is waiting to play."), &[&next]),
                more => fill(
                    Phrase("{1} and {0} more are waiting to play."),
                    &[&more, &next],
                ),
            },
            _ => String::new(),
        };
        // A reaction needs a face to show by.
        let (reacting, silent): (Vec<_>, Vec<_>) =
            people.into_iter().partition(|it| it.reaction.is_some());
        Bench {
            people: reacting
                .into_iter()
                .chain(silent)
                .take(PLACES)
                .map(who)
                .collect(),
            caption,
            // By post, or with someone asking for their seat back, an absence is no emergency.
            countdown: match is_by_post(view) || view.claimant.is_some() || view.claiming.is_some()
            {
                true => String::new(),
                false => countdown(table),
            },
        }
    }
}

fn countdown(table: &Table) -> String {
    let mut held = table.players.iter().flatten().filter_map(|it| it.seat_held);
    match (table.next_game_in, held.next(), table.stage) {
        (Some(seconds), ..) => fill(Phrase("Next game in {0} s"), &[&seconds]),
        (_, Some(seconds @ 1..), Stage::Turn(_)) => {
            fill(Phrase("Seat saved for {0} s"), &[&seconds])
        }
        _ => String::new(),
    }
}

fn next_game(next: &Who, table: &Table) -> String {
    let winner = table.winner().and_then(|mark| table.player(mark));
    let winner = winner.map(|player| &player.who);
    let phrase = match winner {
        None if next.is_you => Phrase("You play next."),
        None => Phrase("{0} plays next."),
        Some(_) if next.is_you => Phrase("You play {1} next."),
        Some(winner) if winner.is_you => Phrase("You play {0} next."),
        Some(_) => Phrase("{0} plays {1} next."),
    };
    fill(phrase, &[next, winner.unwrap_or(next)])
}
