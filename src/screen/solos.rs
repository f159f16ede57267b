//! The page's own tables. Each game has one for each opponent, so trying another loses nothing.

use noughts_core::formats::SoloGame;
use noughts_core::identity::Name;
use noughts_games::engine::Level;
use noughts_games::rules::Kind;

use super::phrase::Phrase;
use super::picture::Picture;
use super::solo::Solo;
use super::table::Table;
use super::who::Who;

const OPPONENTS: [Option<Level>; 4] = [
    Some(Level::Easy),
    Some(Level::Medium),
    Some(Level::Hard),
    None,
];

pub struct Solos {
    tables: Vec<Solo>,
    /// Of two people on one screen, from the left.
    pub names: [Option<Name>; 2],
    /// The table that is on the screen.
    open: Option<usize>,
}

impl Default for Solos {
    fn default() -> Solos {
        Solos::new(0)
    }
}

impl Solos {
    /// `seed` must be random: game ids come from it.
    pub fn new(seed: u64) -> Solos {
        let tables = Kind::ALL
            .into_iter()
            .flat_map(|kind| OPPONENTS.map(|computer| (kind, computer)));
        let table = |(n, (kind, computer))| Solo::new(kind, computer, seed.wrapping_add(n));
        Solos {
            tables: (0..).zip(tables).map(table).collect(),
            names: [None, None],
            open: None,
        }
    }

    /// The table at which a stored game was played.
    pub fn table_of(&mut self, game: &SoloGame) -> Option<&mut Solo> {
        let index = self.find(game.board.kind(), game.computer)?;
        self.tables.get_mut(index)
    }

    /// Names the open table, for the browser's history.
    pub fn bookmark(&self) -> Option<usize> {
        self.open
    }

    pub fn turn_to(&mut self, bookmark: Option<usize>) {
        self.open = bookmark.filter(|&index| index < self.tables.len());
    }

    /// Someone who comes back to a table whose game is over wants another.
    pub fn open(&mut self, kind: Kind, computer: Option<Level>) {
        let index = self.find(kind, computer);
        if std::mem::replace(&mut self.open, index) != index
            && let Some(solo) = self.current_mut().filter(|solo| solo.is_over())
        {
            solo.restart();
        }
    }

    /// Whether any has had a game.
    pub fn are_used(&self) -> bool {
        self.tables.iter().any(Solo::is_used)
    }

    fn find(&self, kind: Kind, computer: Option<Level>) -> Option<usize> {
        (self.tables.iter()).position(|solo| solo.kind() == kind && solo.computer() == computer)
    }

    pub fn current(&self) -> Option<&Solo> {
        self.tables.get(self.open?)
    }

    pub fn current_mut(&mut self) -> Option<&mut Solo> {
        self.tables.get_mut(self.open?)
    }

    pub fn table(&self, you: &Who) -> Option<Table> {
        let solo = self.current()?;
        let named = |side: usize, unnamed: Phrase, picture| {
            let unnamed = unnamed.text();
            Who::called(
                self.names[side]
                    .as_ref()
                    .map_or(unnamed.as_str(), Name::as_str),
                picture,
            )
        };
        Some(solo.table(match solo.computer() {
            Some(_) => [
                you.clone(),
                Who::called(&Phrase("Computer").text(), Picture::Computer),
            ],
            None => {
                let mut pair = [
                    named(0, Phrase("Player 1"), you.picture),
                    named(1, Phrase("Player 2"), you.picture.another()),
                ];
                if pair[0].name == pair[1].name {
                    pair[1].suffix = " (2)".into();
                }
                pair
            }
        }))
    }
}
