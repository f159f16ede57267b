//! A target for each thing that Noughts decodes. `./run fuzz` gives them to libFuzzer, and the test
//! here makes a short seeded pass. Where a format has a checksum, the target supplies it.

mod links;
mod server;
mod stored;
mod wire;

pub struct Target {
    pub name: &'static str,
    /// Panics on a finding, and otherwise returns whether the input was understood.
    pub run: fn(&[u8]) -> bool,
    pub samples: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 5] = [
    wire::TARGET,
    links::TARGET,
    stored::STORAGE,
    stored::BACKUPS,
    server::TARGET,
];

/// A fixture with one value a line.
fn from_hex(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let byte = |digits| u8::from_str_radix(str::from_utf8(digits).unwrap(), 16).unwrap();
    text.lines()
        .map(move |line| line.as_bytes().chunks(2).map(byte).collect())
}

/// A target with several ways in takes the choice from its first byte.
fn tagged(tag: u8, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    [&[tag], bytes.as_ref()].concat()
}

#[cfg(test)]
fn mutate(rng: &mut fastrand::Rng, original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(..4) {
        let at = rng.usize(..=bytes.len());
        match (rng.u32(..5), bytes.get_mut(at)) {
            (0, Some(byte)) => *byte ^= 1 << rng.u32(..8),
            (1, Some(byte)) => *byte = rng.u8(..),
            // The largest number there is, where a counter or a time may have been.
            (2, Some(_)) => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            (3, _) => bytes.truncate(at),
            _ => bytes.insert(at, rng.u8(..)),
        }
    }
    bytes
}

#[test]
fn each_target_understands_its_samples_and_survives_their_mutants() {
    for Target { name, run, samples } in TARGETS {
        let (samples, mut rng) = (samples(), fastrand::Rng::with_seed(1));
        for sample in &samples {
            assert!(run(sample), "{name}: {sample:?}");
        }
        let mut try_one = || {
            let sample = rng.choice(&samples).unwrap();
            run(&mutate(&mut rng, sample))
        };
        let understood = (0..2_000).filter(|_| try_one()).count();
        assert!(
            (500..1_900).contains(&understood),
            "{name} understood {understood}"
        );
    }
}
