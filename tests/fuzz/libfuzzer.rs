//! Runs the target that `FUZZ_TARGET` names, having put its samples in `FUZZ_CORPUS`.
#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use noughts_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap();
    TARGETS
        .iter()
        .find(|it| it.name == name)
        .expect("no such target")
});

libfuzzer_sys::fuzz_target!(
    init: {
        let corpus = env::var("FUZZ_CORPUS").unwrap();
        for (number, sample) in (TARGET.samples)().iter().enumerate() {
            fs::write(format!("{corpus}/sample-{number}"), sample).unwrap();
        }
    },
    |bytes: &[u8]| {
        (TARGET.run)(bytes);
    }
);
