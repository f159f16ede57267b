//! Finds every phrase in the source, as docs/languages.md describes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use noughts_core::identity::Name;

pub fn all() -> BTreeSet<String> {
    let mut phrases = BTreeSet::new();
    in_code(Path::new("src"), &mut phrases);
    for file in [
        "src/server/refusal.rs",
        "crates/core/src/identity/room_name.rs",
    ] {
        phrases.extend(reasons(&read(file)));
    }
    phrases.extend(in_placeholder(&read("index.html")));
    phrases.extend([Name::MOODS, Name::ANIMALS].map(String::from));
    phrases.remove("");
    phrases
}

pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn in_code(path: &Path, phrases: &mut BTreeSet<String>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            in_code(&entry.unwrap().path(), phrases);
        }
    } else if path.extension().is_some_and(|it| it == "rs") {
        let code = read(path).replace("struct Phrase(", "");
        for rest in code.split("Phrase(").skip(1) {
            let quoted = rest
                .trim_start()
                .strip_prefix('"')
                .and_then(|it| it.split('"').next());
            let literal = quoted.filter(|it| !it.contains('\\'));
            let literal = literal
                .unwrap_or_else(|| panic!("{path:?} has a Phrase that is not a plain literal"));
            phrases.insert(literal.to_owned());
        }
    }
}

fn reasons(code: &str) -> Vec<String> {
    let (_, rest) = code.split_once("pub fn reason(").unwrap();
    let (body, _) = rest.split_once("\n    }").unwrap();
    body.split('"')
        .skip(1)
        .step_by(2)
        .map(str::to_owned)
        .collect()
}

/// Without JavaScript nothing can be translated, so `noscript` is left out.
fn in_placeholder(html: &str) -> Vec<String> {
    let (_, rest) = html.split_once("<main").unwrap();
    let (body, _) = rest.split_once("<noscript").unwrap();
    let text = |piece: &str| {
        let (tag, text) = piece.split_once('>')?;
        ["h2", "p", "button"]
            .contains(&tag.split(' ').next()?)
            .then(|| text.to_owned())
    };
    body.split('<').filter_map(text).collect()
}
