//! The tree. Each simulation walks down it by UCB1, grows it, plays out and reports back.

use super::bits::{Bits, Fate, Move, cell};
use crate::engine::level::{Effort, Level, Luck, Opinion, best_of};
use crate::rules::{Board, Cell};

const MEDIUM_SIMULATIONS: u32 = 80;
const EXPLORATION: f32 = 0.55;
/// A leaf gets children only after this many visits, which keeps the tree in the processor's cache.
const RIPE: f32 = 3.0;
/// About 40 MB.
const MOST_NODES: usize = 2_000_000;
/// A move that scores less than this probably loses.
const HOPELESS: f32 = 0.3;
const LONGEST_GAME: usize = 81;

/// A move, and what is known of it from the side of whoever makes it.
#[derive(Clone, Copy)]
struct Node {
    visits: f32,
    mean: f32,
    /// One over the square root of the visits.
    doubt: f32,
    first_child: u32,
    children: u8,
    step: Move,
    fate: Fate,
}

struct Tree {
    start: Bits,
    nodes: Vec<Node>,
    path: [usize; LONGEST_GAME + 1],
}

pub fn choose(board: &Board, level: Level, luck: &mut Luck, effort: &mut Effort) -> Option<Cell> {
    let most = match level {
        Level::Easy => return luck.pick(&board.legal_moves().collect::<Vec<_>>()),
        Level::Medium => MEDIUM_SIMULATIONS,
        Level::Hard => u32::MAX,
    };
    let mut tree = Tree::of(board);
    if tree.node(0).children > 1 {
        tree.search(most, luck, effort);
    }
    tree.best(luck).map(|node| cell(node.step))
}

pub fn weigh(board: &Board, choices: &[Cell], effort: &mut Effort) -> Option<Opinion> {
    let (mut tree, mut luck) = (Tree::of(board), Luck(1));
    for node in &mut tree.nodes[1..] {
        if !choices.contains(&cell(node.step)) {
            *node = Node::new(node.step, Fate::Lost);
        }
    }
    tree.prove(0);
    tree.search(u32::MAX, &mut luck, effort);
    let best = tree.best(&mut luck)?;
    let has_hope = match best.fate {
        Fate::Open => best.mean >= HOPELESS,
        fate => fate != Fate::Lost,
    };
    let best = Some(cell(best.step)).filter(|it| choices.contains(it));
    let best = best.or(choices.first().copied())?;
    Some(Opinion { best, has_hope })
}

impl Node {
    #[inline(always)]
    fn new(step: Move, fate: Fate) -> Node {
        Node {
            visits: 0.0,
            // Whatever has not been tried comes first, and a lost cause never.
            mean: if let Fate::Lost = fate { -100.0 } else { 100.0 },
            doubt: 0.0,
            first_child: 0,
            children: 0,
            step,
            fate,
        }
    }
}

impl Tree {
    fn of(board: &Board) -> Tree {
        let mut tree = Tree {
            start: Bits::of(board),
            nodes: vec![Node::new(0, Fate::Open)],
            path: [0; LONGEST_GAME + 1],
        };
        tree.grow(0, tree.start);
        tree
    }

    fn search(&mut self, most: u32, luck: &mut Luck, effort: &mut Effort) {
        while self.node(0).fate == Fate::Open && effort.steps() < most && effort.step() {
            self.simulate(luck);
        }
    }

    fn best(&self, luck: &mut Luck) -> Option<Node> {
        let rated = self.children(0).iter().map(|node| {
            let proof = i32::from(node.fate == Fate::Won) - i32::from(node.fate == Fate::Lost);
            (*node, proof * (1 << 30) + node.visits as i32)
        });
        luck.pick(&best_of(rated))
    }

    /// A browser optimises wasm only between calls, so this must not become part of one long call.
    #[inline(never)]
    fn simulate(&mut self, luck: &mut Luck) {
        let (mut bits, mut at, mut depth) = (self.start, 0, 0);
        let mut score = loop {
            let node = self.node(at);
            match node.fate {
                Fate::Won => break 1.0,
                Fate::Lost => break 0.0,
                Fate::Drawn => break 0.5,
                Fate::Open if node.children > 0 => {
                    at = self.most_promising(at);
                    bits.play(self.node(at).step);
                    depth += 1;
                    self.path[depth] = at;
                }
                Fate::Open if node.visits < RIPE || self.nodes.len() > MOST_NODES => {
                    break bits.play_out(luck);
                }
                Fate::Open => self.grow(at, bits),
            }
        };
        loop {
            let node = &mut self.nodes.as_mut_slice()[self.path[depth]];
            node.visits += 1.0;
            node.doubt = 1.0 / node.visits.sqrt();
            node.mean = match node.fate {
                Fate::Lost => -100.0,
                _ => node.mean + (score - node.mean) / node.visits,
            };
            if depth == 0 {
                return;
            }
            (score, depth) = (1.0 - score, depth - 1);
            if !matches!(node.fate, Fate::Open) {
                self.prove(self.path[depth]);
            }
        }
    }

    #[inline(always)]
    fn most_promising(&self, parent: usize) -> usize {
        let Node {
            visits,
            first_child,
            ..
        } = *self.node(parent);
        // A float's bits are its logarithm, near enough.
        let log = (visits + 1.0).to_bits() as f32 * 8.263e-8 - 88.0;
        let reach = EXPLORATION * log.sqrt();
        let children = self.children(parent);
        let (mut best, mut top, mut n) = (0, f32::MIN, 0);
        while n < children.len() {
            let promise = children[n].mean + reach * children[n].doubt;
            if promise > top {
                (best, top) = (n, promise);
            }
            n += 1;
        }
        first_child as usize + best
    }

    fn grow(&mut self, parent: usize, bits: Bits) {
        let first = self.nodes.len();
        bits.each_move(|step| {
            let mut next = bits;
            let fate = match next.play(step) {
                Fate::Open if next.has_winning_move() => Fate::Lost,
                fate => fate,
            };
            self.nodes.push(Node::new(step, fate));
        });
        self.nodes[parent].first_child = first as u32;
        self.nodes[parent].children = (self.nodes.len() - first) as u8;
        self.prove(parent);
    }

    /// A move is lost if any reply wins, and settled once every reply is.
    fn prove(&mut self, parent: usize) {
        let mut fate = Fate::Won;
        for reply in self.children(parent) {
            fate = match (reply.fate, fate) {
                (Fate::Won, _) | (_, Fate::Lost) => Fate::Lost,
                (Fate::Open, _) => Fate::Open,
                (Fate::Drawn, Fate::Won) => Fate::Drawn,
                _ => fate,
            };
        }
        self.nodes[parent].fate = fate;
    }

    #[inline(always)]
    fn children(&self, parent: usize) -> &[Node] {
        let first = self.node(parent).first_child as usize;
        &self.nodes.as_slice()[first..first + self.node(parent).children as usize]
    }

    /// Compiled for size, indexing a `Vec` is a call, and indexing a slice is not.
    #[inline(always)]
    fn node(&self, at: usize) -> &Node {
        &self.nodes.as_slice()[at]
    }
}
