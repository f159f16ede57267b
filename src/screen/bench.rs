//! The people who are not at the table, shown right under the game.

use noughts_core::room::{Person, Standing, View};

use super::phrase::{Phrase, fill};
use super::table::Table;
use super::who::Who;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bench {
    pub caption: String,
    pub people: Vec<Who>,
    /// How many did not fit.
    pub more: String,
}

impl Bench {
    pub const PLACES: usize = 4;

    /// The queue, or with nobody in it those who only watch.
    pub(super) fn of(view: &View, table: &Table) -> Bench {
        let is_queued = |person: &Person| matches!(person.standing, Standing::Queued { .. });
        let has_queue = view
            .people
            .iter()
            .any(|person| is_queued(person) && !person.is_away);
        let mut bench = Bench::default();
        let mut more = 0_u32;
        for person in &view.people {
            let is_seated = matches!(person.standing, Standing::Playing(_));
            let is_reacting = person.reaction.is_some();
            if is_seated || person.is_away || (is_queued(person) != has_queue && !is_reacting) {
                continue;
            }
            // A reaction needs a picture to show by, so its sender takes the last place.
            if bench.people.len() == Bench::PLACES {
                more += 1;
                if !is_reacting {
                    continue;
                }
                bench.people.pop();
            }
            bench.people.push(Who::of(view, person.id, &person.name));
        }
        if more > 0 {
            bench.more = fill(Phrase("and {0} more|and {0} more"), &[&more]);
        }
        bench.caption = match bench.people.first() {
            None => String::new(),
            Some(next) if table.next_game_in.is_some() => next_game(next, table),
            Some(_) if has_queue => Phrase("Waiting to play:").into(),
            Some(_) => Phrase("Watching:").into(),
        };
        bench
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
