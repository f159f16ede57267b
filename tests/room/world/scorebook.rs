//! The scorekeeper's notes on one game, and what they allow it to count for.

use noughts_authority::timing::Millis;
use noughts_core::identity::PlayerId;
use noughts_core::room::View;
use noughts_games::rules::{Kind, Mark};

use super::network::Who;
use super::referee::Worth;

/// A forfeit that an owner has ruled.
#[derive(Debug)]
pub struct Ruling {
    pub worth: Worth,
    pub after_moves: usize,
    /// Another owner had both players before it at the time.
    pub is_contested: bool,
}

#[derive(Debug, Default)]
pub struct Game {
    pub players: Option<[PlayerId; 2]>,
    pub kind: Option<Kind>,
    /// The moves that it began with.
    pub opening: Vec<u8>,
    pub first_to: u8,
    /// How many games had been seen before it.
    pub order: usize,
    /// One player has accepted the other's offer.
    pub is_draw_agreed: bool,
    /// Each position that the player to move has clicked their way to.
    pub clicked: Vec<Vec<u8>>,
    /// The longest that a player has seen with a move of their own at its end.
    pub confirmed: Vec<u8>,
    /// What it would be worth if someone who tapped Resign or Leave meant this game.
    pub given_up: Vec<Worth>,
    /// Those of them whose author had not seen it end, with how many moves there had been.
    pub given_up_unaware: Vec<(Worth, usize)>,
    /// One of its players has tapped Reset, while it was on offer.
    pub was_reset: bool,
    pub rulings: Vec<Ruling>,
    /// A dishonest page has made a forfeit up.
    pub is_slandered: bool,
    /// Who has been shown it ending, how, and whether on the board.
    pub shown: Vec<(Who, Worth, bool)>,
    /// The owners who have had both players before them, and since when each was steady.
    pub keepers: Vec<(Who, Millis)>,
}

pub fn moves(view: &View) -> Vec<u8> {
    view.board.moves().iter().map(|it| it.0).collect()
}

impl Game {
    pub fn has_reached(&self, moves: &[u8]) -> bool {
        self.opening == moves || self.clicked.iter().any(|it| it == moves)
    }

    pub fn mark_of(&self, id: PlayerId) -> Option<Mark> {
        let side = self.players?.iter().position(|&it| it == id)?;
        Some([Mark::X, Mark::O][side])
    }

    pub fn longest(&self) -> usize {
        self.clicked
            .iter()
            .map(Vec::len)
            .max()
            .unwrap_or(self.opening.len())
    }

    /// Everything that it may rightly count for, once those who have `returned` have met.
    pub fn may_be_worth(&self, has_returned: &dyn Fn(Who) -> bool) -> Vec<Worth> {
        let played = self
            .clicked
            .iter()
            .map(|moves| Worth::of_board(self.kind.unwrap(), moves));
        let mut allowed: Vec<Worth> = played.filter(|&it| it != Worth::Nothing).collect();
        let differ = |all: &[Worth]| all.iter().any(|&it| it != all[0]);
        let mut shown = self.shown.iter().filter(|(who, ..)| has_returned(*who));
        let mut may_be_unscored = shown.clone().next().is_none() || differ(&allowed);
        if !shown.any(|&(.., is_played)| is_played) {
            let mut others = self.given_up.clone();
            others.extend(self.rulings.iter().map(|ruling| ruling.worth));
            if self.is_slandered {
                others.extend([Worth::WinFor(Mark::X), Worth::WinFor(Mark::O)]);
            }
            let is_void = |it: &Ruling| it.is_contested || self.longest() >= it.after_moves + 2;
            may_be_unscored |= differ(&others) || self.rulings.iter().any(is_void);
            allowed.extend(others);
        } else {
            // A resignation stands against the last move, if they crossed.
            let crossed = self
                .given_up_unaware
                .iter()
                .filter(|it| it.1 + 1 >= self.longest());
            let crossed: Vec<Worth> = crossed.map(|it| it.0).collect();
            may_be_unscored |= differ(&crossed);
            allowed.extend(crossed);
        }
        if self.is_draw_agreed {
            may_be_unscored |= !self.given_up.is_empty();
            allowed.push(Worth::Draw);
        }
        allowed.extend(may_be_unscored.then_some(Worth::Nothing));
        allowed
    }
}
