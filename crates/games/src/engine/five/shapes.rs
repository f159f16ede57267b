//! What a mark would make along one line, given the four cells on either side of it.

use std::sync::OnceLock;

/// Each is one mark short of the shape two above it. An open one has two ways to get there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

const WORTH: [i16; 10] = [0, 0, 1, 3, 9, 11, 26, 30, 120, 300];
/// A mark that makes a three is worth at least this.
pub const THREE: i16 = WORTH[Shape::Three as usize];

/// The eight neighbours that hold one's own marks, in the low byte, and those that are barred.
pub type Neighbours = u16;

pub type Shapes = [Shape; 1 << 16];

pub fn shapes() -> &'static Shapes {
    static SHAPES: OnceLock<Box<Shapes>> = OnceLock::new();
    SHAPES.get_or_init(|| {
        let mut shapes = Box::new([Shape::Dead; 1 << 16]);
        // Backwards, so that every line with one mark more is known already.
        for key in (0..=Neighbours::MAX).rev() {
            let [own, barred] = key.to_le_bytes();
            if own & barred == 0 {
                shapes[usize::from(key)] = classify(key, &shapes);
            }
        }
        shapes
    })
}

fn classify(key: Neighbours, known: &Shapes) -> Shape {
    let [own, barred] = key.to_le_bytes();
    if (0..5).any(|start| own >> start & 0b1111 == 0b1111) {
        return Shape::Five;
    }
    let empty = (0..8).filter(|bit| (own | barred) >> bit & 1 == 0);
    let next = empty.map(|bit| known[usize::from(key | 1 << bit)]);
    match next.clone().max().unwrap_or(Shape::Dead) {
        Shape::Five if next.filter(|&it| it == Shape::Five).count() > 1 => Shape::OpenFour,
        Shape::Five => Shape::Four,
        Shape::OpenFour => Shape::OpenThree,
        Shape::Four => Shape::Three,
        Shape::OpenThree => Shape::OpenTwo,
        Shape::Three => Shape::Two,
        Shape::OpenTwo => Shape::OpenOne,
        Shape::Two => Shape::One,
        _ => Shape::Dead,
    }
}

/// What a mark would make along all four lines together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    /// Must be answered at once.
    Four,
    /// An open four, or two fours. It wins unless the other side has five first.
    Unstoppable,
    Five,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Prospect {
    pub threat: Threat,
    pub worth: i16,
}

/// Indexed by four shapes, as the digits of a decimal number.
pub fn prospects() -> &'static [Prospect] {
    static PROSPECTS: OnceLock<Vec<Prospect>> = OnceLock::new();
    PROSPECTS.get_or_init(|| (0..10_000).map(prospect).collect())
}

fn prospect(digits: usize) -> Prospect {
    let lines = [1, 10, 100, 1_000].map(|unit| digits / unit % 10);
    let at_least = |shape: Shape| lines.iter().filter(|&&it| it >= shape as usize).count();
    let (fours, threes) = (at_least(Shape::Four), at_least(Shape::OpenThree));
    let threat = match fours {
        _ if at_least(Shape::Five) > 0 => Threat::Five,
        _ if at_least(Shape::OpenFour) > 0 => Threat::Unstoppable,
        0 => Threat::None,
        1 => Threat::Four,
        _ => Threat::Unstoppable,
    };
    // Lines that cross are worth more than their sum.
    let fork = match (threes, at_least(Shape::OpenTwo)) {
        (2.., _) if fours > 0 => 130,
        (2.., _) => 80,
        (1, lines @ 2..) => 14 * (lines as i16 - 1),
        (_, 2..) => 8,
        _ => 0,
    };
    let worth = lines.iter().map(|&line| WORTH[line]).sum::<i16>() + fork;
    Prospect { threat, worth }
}
