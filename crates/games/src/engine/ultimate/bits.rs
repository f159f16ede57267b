//! A position as bits, and a game played out from it as fast as can be.
//!
//! The page is compiled for size, so what must be inlined here says so, and loops use no iterators.

use crate::engine::level::Luck;
use crate::rules::ultimate::{LINES, join, split};
use crate::rules::{Board, Cell};

const ALL: usize = 0o777;

/// For each set of a grid's cells, those that would complete a line with it.
static COMPLETING: [u16; 512] = {
    let mut table = [0; 512];
    let mut n = 0;
    while n < 512 * LINES.len() {
        let missing = LINES[n / 512] & !((n % 512) as u16);
        if missing.count_ones() == 1 {
            table[n % 512] |= missing;
        }
        n += 1;
    }
    table
};

/// For each set of a grid's cells, their numbers, four bits to each.
static MEMBERS: [u64; 512] = {
    let mut table = [0; 512];
    let mut set = 1_usize;
    while set < 512 {
        table[set] = (table[set & (set - 1)] << 4) | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};

/// The small board times 16, plus the place in it.
pub type Move = u8;

pub fn cell(step: Move) -> Cell {
    join(step >> 4, step & 15)
}

pub fn step(cell: Cell) -> Move {
    let [small, place] = split(cell);
    small * 16 + place
}

/// How a move leaves the game, for whoever made it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Open,
    Won,
    Lost,
    Drawn,
}

/// Arrays are rounded up to a power of two, so that masking an index spares a check of its bounds.
#[derive(Clone, Copy)]
pub struct Bits {
    /// X's and O's marks in each small board.
    marks: [[u16; 2]; 16],
    won: [u16; 2],
    closed: usize,
    /// The small boards that may be played in.
    allowed: usize,
    mover: usize,
}

#[inline(always)]
fn completing(held: u16) -> usize {
    COMPLETING[held as usize & ALL] as usize
}

#[inline(always)]
fn nth(set: usize, n: u32) -> usize {
    (MEMBERS[set & ALL] >> (4 * n)) as usize & 15
}

impl Bits {
    pub fn of(board: &Board) -> Bits {
        let mut bits = Bits {
            marks: [[0; 2]; 16],
            won: [0; 2],
            closed: 0,
            allowed: ALL,
            mover: 0,
        };
        for &cell in board.moves() {
            bits.play(step(cell));
        }
        bits
    }

    #[inline(always)]
    pub fn play(&mut self, step: Move) -> Fate {
        let (small, place, me) = (step as usize >> 4, step as usize & 15, self.mover & 1);
        let takes_it = completing(self.marks[small][me]) >> place & 1 == 1;
        self.marks[small][me] |= 1 << place;
        self.mover ^= 1;
        if takes_it {
            if completing(self.won[me]) >> small & 1 == 1 {
                return Fate::Won;
            }
            self.won[me] |= 1 << small;
        }
        self.closed |= ((takes_it | (self.empty(small) == 0)) as usize) << small;
        let open = ALL & !self.closed;
        self.allowed = if open >> place & 1 == 1 {
            1 << place
        } else {
            open
        };
        if open == 0 { Fate::Drawn } else { Fate::Open }
    }

    #[inline(always)]
    pub fn each_move(&self, mut visit: impl FnMut(Move)) {
        let mut boards = self.allowed;
        while boards != 0 {
            let small = boards.trailing_zeros() as usize;
            let mut places = self.empty(small);
            while places != 0 {
                visit((small as u32 * 16 + places.trailing_zeros()) as Move);
                places &= places - 1;
            }
            boards &= boards - 1;
        }
    }

    pub fn count_moves(&self) -> u32 {
        let mut count = 0;
        self.each_move(|_| count += 1);
        count
    }

    /// How many more small boards the side to move must take, for the nearest line still open to it.
    pub fn boards_wanted(&self) -> u32 {
        let won = self.won[self.mover & 1];
        let open = LINES
            .iter()
            .filter(|&&line| line & self.closed as u16 & !won == 0);
        open.map(|line| (line & !won).count_ones())
            .min()
            .unwrap_or(u32::MAX)
    }

    /// A hash. Once a small board is closed, only its winner matters.
    pub fn key(&self) -> u64 {
        let mut key = (self.allowed << 1 | self.mover) as u64;
        for small in 0..9 {
            let [x, o] = match self.closed >> small & 1 {
                0 => self.marks[small],
                _ => self.won.map(|won| won & (1 << small) | 1 << 15),
            };
            key = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            key ^= u64::from(x) << 16 | u64::from(o);
        }
        key
    }

    /// Whether the side to move can win at once.
    #[inline(always)]
    pub fn has_winning_move(&self) -> bool {
        let me = self.mover & 1;
        let mut deciding = completing(self.won[me]) & self.allowed;
        while deciding != 0 {
            let small = deciding.trailing_zeros() as usize & 15;
            if completing(self.marks[small][me]) & self.empty(small) != 0 {
                return true;
            }
            deciding &= deciding - 1;
        }
        false
    }

    /// Plays on at random, except that it takes a small board or the game when it can. Returns
    /// the score of whoever moved last before that, from 0 to 1.
    pub fn play_out(mut self, luck: &mut Luck) -> f32 {
        let mut score = 0.0;
        while !self.has_winning_move() {
            let small = match self.allowed & (self.allowed - 1) {
                0 => self.allowed.trailing_zeros() as usize & 15,
                _ => nth(self.allowed, luck.below(self.allowed.count_ones())),
            };
            let empty = self.empty(small);
            let taking = completing(self.marks[small][self.mover & 1]) & empty;
            let choices = if taking == 0 { empty } else { taking };
            let place = nth(choices, luck.below(choices.count_ones()));
            if let Fate::Drawn = self.play((small * 16 + place) as Move) {
                return 0.5;
            }
            score = 1.0 - score;
        }
        score
    }

    #[inline(always)]
    fn empty(&self, small: usize) -> usize {
        let [x, o] = self.marks[small & 15];
        ALL & !((x | o) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Kind, Outcome};

    #[test]
    fn the_bits_follow_the_rules_through_random_games() {
        let mut luck = Luck(1);
        for _ in 0..200 {
            let mut board = Board::new(Kind::Ultimate);
            while board.outcome().is_none() {
                let (bits, mut cells, mut can_win) = (Bits::of(&board), Vec::new(), false);
                bits.each_move(|step| {
                    let cell = cell(step);
                    let fate = match board.play(cell).unwrap().outcome() {
                        Some(Outcome::Won { .. }) => Fate::Won,
                        Some(Outcome::Draw) => Fate::Drawn,
                        None => Fate::Open,
                    };
                    assert!({ bits }.play(step) == fate, "{cell:?} in {board:?}");
                    can_win |= fate == Fate::Won;
                    cells.push(cell);
                });
                assert_eq!(cells.len(), board.legal_moves().count(), "{board:?}");
                assert_eq!(bits.has_winning_move(), can_win, "{board:?}");
                board = board.play(luck.pick(&cells).unwrap()).unwrap();
            }
        }
    }
}
