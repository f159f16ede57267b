//! Deepening alpha-beta. A reply that is forced costs no depth, and each leaf tries a run of fours.

use super::field::{Field, Spot, cell, spot};
use super::shapes::Threat;
use crate::engine::level::{Effort, Level, Luck, Opinion};
use crate::rules::{Board, Cell};

/// Less one for each mark that it takes.
const WIN: i32 = 1_000_000;
const PROVEN: i32 = WIN - 1_000;
/// The most cells tried at the root, and further down.
const ROOT_WIDTH: usize = 24;
const WIDTH: usize = 12;
/// The most fours in a run, from the root and from a leaf.
const ROOT_FOURS: u32 = 12;
const LEAF_FOURS: u32 = 4;
/// How far Medium may overrate a cell. An open three is worth 26.
const MISJUDGEMENT: u32 = 110;
const DEEPEST: i16 = 30;
const REMEMBERED: usize = 1 << 17;

/// What is known of a position that has been searched.
#[derive(Clone, Copy, Default)]
struct Memo {
    hash: u64,
    at_least: i32,
    at_most: i32,
    best: u16,
    depth: i16,
}

struct Search<'a, 'b> {
    field: Field,
    effort: &'a mut Effort<'b>,
    memos: Vec<Memo>,
    leaf_fours: u32,
}

pub fn choose(board: &Board, level: Level, luck: &mut Luck, effort: &mut Effort) -> Option<Cell> {
    if board.ply() == 0 {
        return luck
            .pick(&[96, 97, 98, 111, 112, 113, 126, 127, 128])
            .map(Cell);
    }
    let mut search = Search::new(board, level, effort);
    let best = match level {
        Level::Easy => search.dawdle(luck),
        Level::Medium => search.glance(luck),
        Level::Hard => search
            .shortest_run_of_fours()
            .or_else(|| search.ponder(luck)),
    };
    // Late in a drawn game no cell has any prospects.
    best.map(cell).or(board.legal_moves().next())
}

pub fn weigh(board: &Board, choices: &[Cell], effort: &mut Effort) -> Option<Opinion> {
    let mut search = Search::new(board, Level::Hard, effort);
    let mut spots = match choices {
        &[only] => vec![spot(only)],
        _ => search.candidates(ROOT_WIDTH, &mut || 0),
    };
    spots.retain(|&it| choices.contains(&cell(it)));
    let has_hope = search.deepen(&mut spots) > -PROVEN;
    let best = cell(*spots.first()?);
    Some(Opinion { best, has_hope })
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(board: &Board, level: Level, effort: &'a mut Effort<'b>) -> Self {
        Search {
            field: Field::of(board),
            effort,
            memos: vec![Memo::default(); if level == Level::Hard { REMEMBERED } else { 1 }],
            leaf_fours: if level == Level::Hard { LEAF_FOURS } else { 0 },
        }
    }

    /// Stays near the play, and gets in the way only by chance.
    fn dawdle(&self, luck: &mut Luck) -> Option<Spot> {
        let worth = |spot, side| i32::from(self.field.prospect(spot, side).worth);
        let me = self.field.mover;
        let rate = |spot| worth(spot, me).min(12) + worth(spot, me ^ 1).min(12);
        let near = Field::SPOTS.filter(|&spot| rate(spot) > 0);
        near.max_by_key(|&spot| rate(spot) + luck.below(14) as i32)
    }

    /// Meets every threat that is on the board, but looks no further, and often misjudges.
    fn glance(&mut self, luck: &mut Luck) -> Option<Spot> {
        let mut misjudge = || luck.below(MISJUDGEMENT) as i32;
        let liked = self.candidates(ROOT_WIDTH, &mut misjudge);
        let holds = |&spot: &Spot| self.try_spot(spot, 0, 0, -WIN, WIN, false) > -PROVEN;
        let safe = liked.iter().copied().find(holds);
        self.run_of_fours(0).or(safe).or(liked.first().copied())
    }

    fn shortest_run_of_fours(&mut self) -> Option<Spot> {
        (0..=ROOT_FOURS).find_map(|fours| self.run_of_fours(fours))
    }

    fn ponder(&mut self, luck: &mut Luck) -> Option<Spot> {
        let mut spots = self.candidates(ROOT_WIDTH, &mut || luck.below(3) as i32);
        if spots.len() > 1 {
            self.deepen(&mut spots);
        }
        spots.first().copied()
    }

    /// Puts the best first, and returns its worth at the last depth that was searched in full.
    fn deepen(&mut self, spots: &mut [Spot]) -> i32 {
        let mut known = 0;
        for depth in 1..=DEEPEST {
            let mut top = -WIN;
            for n in 0..spots.len() {
                let worth = self.try_spot(spots[n], depth, 0, top, WIN, n > 0);
                if self.effort.is_spent() {
                    return known;
                }
                // When all is lost, the last depth's choice puts up the best fight.
                if worth > top.max(-PROVEN) {
                    spots[..=n].rotate_right(1);
                }
                top = top.max(worth);
            }
            known = top;
            if top.abs() > PROVEN {
                break;
            }
        }
        known
    }

    /// What a move is worth to whoever makes it. One that `is_doubted` must first beat the floor.
    fn try_spot(
        &mut self,
        spot: Spot,
        depth: i16,
        marks: i32,
        floor: i32,
        ceiling: i32,
        is_doubted: bool,
    ) -> i32 {
        self.field.play(spot);
        let mut worth = floor + 1;
        if is_doubted {
            worth = -self.worth(depth - 1, marks + 1, -floor - 1, -floor);
        }
        if !is_doubted || (worth > floor && worth < ceiling) {
            worth = -self.worth(depth - 1, marks + 1, -ceiling, -floor);
        }
        self.field.undo(spot);
        worth
    }

    /// What the position is worth to the side to move, `marks` below the root.
    fn worth(&mut self, depth: i16, marks: i32, floor: i32, ceiling: i32) -> i32 {
        let (me, hash) = (self.field.mover, self.field.hash);
        if self.field.can_make(me, Threat::Five) {
            return WIN - marks - 1;
        }
        if self.field.can_make(me ^ 1, Threat::Five)
            && let Some(block) = self.field.find(me ^ 1, Threat::Five)
        {
            return self.try_spot(block, depth + 1, marks, floor, ceiling, false);
        }
        if self.field.can_make(me, Threat::Unstoppable) {
            return WIN - marks - 3;
        }
        // An open three is answered even at the horizon, or making one would look like a gain.
        let is_threatened = self.field.can_make(me ^ 1, Threat::Unstoppable);
        if !self.effort.step() || depth <= -i16::from(is_threatened) {
            let guess = self.field.worth[me] * 5 / 4 - self.field.worth[me ^ 1];
            let wins = guess < ceiling
                && self.leaf_fours > 0
                && self.run_of_fours(self.leaf_fours).is_some();
            return if wins { WIN - marks - 15 } else { guess };
        }
        let slot = (hash >> 32) as usize % self.memos.len();
        let memo = Some(self.memos[slot]).filter(|memo| memo.hash == hash);
        match memo.filter(|memo| memo.depth >= depth) {
            Some(memo) if memo.at_least >= ceiling => return memo.at_least,
            Some(memo) if memo.at_most <= floor => return memo.at_most,
            _ => {}
        }
        let mut spots = self.candidates(WIDTH, &mut || 0);
        if let Some(n) =
            memo.and_then(|memo| spots.iter().position(|&it| it == usize::from(memo.best)))
        {
            spots[..=n].rotate_right(1);
        }
        let (mut top, mut best) = (if spots.is_empty() { 0 } else { -WIN }, 0);
        for (n, &spot) in spots.iter().enumerate() {
            let floor = floor.max(top);
            // A late choice gets a shallower look, unless that finds something in it.
            let is_late = n >= 3 && depth >= 3 && !is_threatened;
            if is_late
                && top > -PROVEN
                && self.try_spot(spot, depth - 2, marks, floor, floor + 1, false) <= floor
            {
                top = top.max(floor.min(PROVEN));
                continue;
            }
            let worth = self.try_spot(spot, depth, marks, floor, ceiling, n > 0);
            if worth > top {
                (top, best) = (worth, spot as u16);
            }
            if top >= ceiling {
                break;
            }
        }
        self.memos[slot] = Memo {
            hash,
            at_least: if top > floor { top } else { -WIN },
            at_most: if top < ceiling { top } else { WIN },
            best,
            depth,
        };
        top
    }

    /// The cells worth trying, the likeliest first. Against a threat, only those that meet it.
    fn candidates(&self, width: usize, jitter: &mut dyn FnMut() -> i32) -> Vec<Spot> {
        let (field, me) = (&self.field, self.field.mover);
        if field.can_make(me ^ 1, Threat::Five) {
            return field.find(me ^ 1, Threat::Five).into_iter().collect();
        }
        let is_threatened = field.can_make(me ^ 1, Threat::Unstoppable);
        let mut rated: Vec<(i32, Spot)> = Vec::with_capacity(width + 1);
        let mut least = 4;
        let mut spot = Field::SPOTS.start;
        while spot < Field::SPOTS.end {
            let (mine, theirs) = (field.prospect(spot, me), field.prospect(spot, me ^ 1));
            let rating = mine.worth as i32 * 3 / 2 + theirs.worth as i32;
            if rating > least
                && (!is_threatened || mine.threat != Threat::None || theirs.threat != Threat::None)
            {
                let rating = rating + jitter();
                rated.insert(rated.partition_point(|it| it.0 >= rating), (rating, spot));
                if rated.len() > width {
                    least = rated.pop().map_or(least, |it| it.0);
                }
            }
            spot += 1;
        }
        rated.into_iter().map(|(_, spot)| spot).collect()
    }

    /// The first move of a win in which every reply is forced, with at most this many fours before
    /// the unstoppable one.
    fn run_of_fours(&mut self, fours: u32) -> Option<Spot> {
        let me = self.field.mover;
        let must_block = self.field.can_make(me ^ 1, Threat::Five);
        if self.field.can_make(me, Threat::Unstoppable) && !must_block {
            return self.field.find(me, Threat::Unstoppable);
        }
        if !must_block && (fours == 0 || !self.field.can_make(me, Threat::Four)) {
            return None;
        }
        let (hash, slot) = (
            !self.field.hash,
            (!self.field.hash >> 32) as usize % self.memos.len(),
        );
        // Fours can be made in any order, so failures are remembered, under a hash of their own.
        if self.memos[slot].hash == hash && self.memos[slot].depth >= fours as i16 {
            return None;
        }
        let mut spots = match must_block {
            true => self.field.find(me ^ 1, Threat::Five).map(|it| it..it + 1)?,
            false => Field::SPOTS,
        };
        let first = spots.find(|&spot| {
            if self.field.prospect(spot, me).threat == Threat::None || !self.effort.step() {
                return false;
            }
            self.field.play(spot);
            let block = self.field.find(me, Threat::Five);
            let block = block.filter(|_| !self.field.can_make(me ^ 1, Threat::Five));
            let wins = block.is_some_and(|block| {
                self.field.play(block);
                let wins = self.field.can_make(me, Threat::Five)
                    || (fours > 0 && self.run_of_fours(fours - 1).is_some());
                self.field.undo(block);
                wins
            });
            self.field.undo(spot);
            wins
        });
        if first.is_none() {
            let depth = fours as i16;
            self.memos[slot] = Memo {
                hash,
                depth,
                ..Memo::default()
            };
        }
        first
    }
}
