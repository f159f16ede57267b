//! Proof search: deepening through every defence, until a win is certain.

use std::collections::BTreeMap;

use super::level::Effort;
use crate::rules::Cell;

/// How the side to move wins, in a form that the rules alone can check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The move to make. Unless it wins at once, every reply has an answer below.
    pub cell: Cell,
    pub replies: Vec<(Cell, Proof)>,
    /// For any reply that is not listed.
    pub otherwise: Option<Box<Proof>>,
}

impl Proof {
    pub(super) fn at_once(cell: Cell) -> Proof {
        Proof {
            cell,
            replies: Vec::new(),
            otherwise: None,
        }
    }
}

/// A game as the solver walks it. `moves` is always how many the attacker has left.
pub(super) trait Tree {
    /// Equal for equal positions.
    fn key(&self) -> u64;

    /// One with which the side to move wins at once.
    fn winning_cell(&self) -> Option<Cell>;

    /// The attacker's moves, the likeliest first. Leaving one out can only miss a win.
    fn attacks(&self, moves: u8) -> Vec<Cell>;

    /// Every reply that [`threat`](Self::threat) does not answer. None if the attack has failed.
    fn defences(&self, moves: u8) -> Vec<Cell>;

    /// With the defender to move, how the attacker wins if ignored.
    fn threat(&mut self) -> Option<Proof> {
        None
    }

    fn play(&mut self, cell: Cell);

    fn undo(&mut self, cell: Cell);
}

pub(super) struct Solver<'a, 'b> {
    tree: Box<dyn Tree>,
    effort: &'a mut Effort<'b>,
    /// By position, the moves that it was last searched to, and the win if there was one.
    known: BTreeMap<u64, (u8, Option<Cell>)>,
}

impl<'a, 'b> Solver<'a, 'b> {
    pub fn new(tree: Box<dyn Tree>, effort: &'a mut Effort<'b>) -> Self {
        let known = BTreeMap::new();
        Solver {
            tree,
            effort,
            known,
        }
    }

    pub fn quickest_win(&mut self, most: u8) -> Option<u8> {
        (1..=most).find(|&moves| self.attack(moves).is_some())
    }

    pub fn prove(&mut self, moves: u8) -> Option<Proof> {
        if let Some(cell) = self.tree.winning_cell() {
            return Some(Proof::at_once(cell));
        }
        let moves = self.quickest_win(moves)?;
        let cell = self.attack(moves)?;
        self.after(cell, |this| {
            let otherwise = this.tree.threat().map(Box::new);
            let defences = this.tree.defences(moves - 1).into_iter();
            let answer = |reply| Some((reply, this.after(reply, |it| it.prove(moves - 1))?));
            let replies = defences.map(answer).collect::<Option<_>>()?;
            Some(Proof {
                cell,
                replies,
                otherwise,
            })
        })
    }

    /// The first move of a win that takes at most this many.
    fn attack(&mut self, moves: u8) -> Option<Cell> {
        let at_once = self.tree.winning_cell();
        if at_once.is_some() || moves < 2 || self.effort.is_spent() {
            return at_once;
        }
        let key = self.tree.key();
        match self.known.get(&key) {
            Some(&(searched, Some(cell))) if searched <= moves => return Some(cell),
            Some(&(searched, None)) if searched >= moves => return None,
            _ => {}
        }
        let found = (self.tree.attacks(moves).into_iter())
            .find(|&cell| self.effort.step() && self.after(cell, |it| it.is_helpless(moves - 1)));
        self.known.insert(key, (moves, found));
        found
    }

    fn is_helpless(&mut self, moves: u8) -> bool {
        if self.tree.winning_cell().is_some() {
            return false;
        }
        let defences = self.tree.defences(moves);
        !defences.is_empty()
            && (defences.into_iter()).all(|cell| self.after(cell, |it| it.attack(moves)).is_some())
    }

    fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.tree.play(cell);
        let seen = look(self);
        self.tree.undo(cell);
        seen
    }
}
