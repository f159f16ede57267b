//! The creature that stands for a person.

use noughts_core::identity::PlayerId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Picture {
    #[default]
    Nobody,
    Computer,
    Person(Features),
}

/// Each picks from a list, and starts again at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    pub colour: usize,
    pub ears: usize,
    pub head: usize,
    pub eyes: usize,
}

impl Features {
    /// Of colours, and of ears.
    pub const KINDS: usize = 8;

    /// They come from the player's key, so a new name keeps them.
    fn of(PlayerId([first, second, ..]): PlayerId) -> Features {
        let look = usize::from(u16::from_le_bytes([first, second]));
        Features {
            colour: look % Features::KINDS,
            ears: look / Features::KINDS % Features::KINDS,
            head: 0,
            eyes: look / Features::KINDS.pow(2),
        }
    }
}

impl Picture {
    /// Unlike that of anyone before them among `arrivals`, in colour and in shape. Once the ears
    /// have run out, heads differ.
    pub(super) fn of(id: PlayerId, arrivals: &[PlayerId]) -> Picture {
        let (mut colours, mut ears) = ([0; Features::KINDS], [0; Features::KINDS]);
        for &arrival in arrivals {
            let mut features = Features::of(arrival);
            features.colour = take_rarest(&mut colours, features.colour);
            features.ears = take_rarest(&mut ears, features.ears);
            features.head = ears[features.ears] - 1;
            if arrival == id {
                return Picture::Person(features);
            }
        }
        Picture::Person(Features::of(id))
    }

    /// For a second person on the same screen.
    pub(super) fn another(self) -> Picture {
        match self {
            Picture::Person(it) => Picture::Person(Features {
                colour: it.colour + Features::KINDS / 2,
                ears: it.ears + 3,
                ..it
            }),
            other => other,
        }
    }
}

/// The first of the least used, counting round from `wanted`.
fn take_rarest(uses: &mut [usize; Features::KINDS], wanted: usize) -> usize {
    let choices = (0..uses.len()).map(|step| (wanted + step) % uses.len());
    let choice = choices.min_by_key(|&it| uses[it]).unwrap_or(wanted);
    uses[choice] += 1;
    choice
}
