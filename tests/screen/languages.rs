//! Each language has every phrase, and everything on the screen is a phrase.

use std::collections::BTreeSet;
use std::fs;

use noughts::screen::set_translator;
use noughts_core::identity::Name;
use noughts_core::results::{Pair, Score};
use noughts_games::rules::Kind;
use serde_json::{Map, Value, json};

use crate::phrases::{self, read};
use crate::scene::{name, plain, room, room_for, screen};

/// The categories of `Intl.PluralRules` that counts under a million fall in.
fn plural_forms(code: &str) -> &'static [&'static str] {
    match code {
        "zh" => &["other"],
        "de" | "es" | "fr" | "hi" | "pt" => &["one", "other"],
        "ar" => &["zero", "one", "two", "few", "many", "other"],
        _ => panic!("add the plural forms of {code} here"),
    }
}

/// The codes in language.js, English aside.
fn listed() -> BTreeSet<String> {
    let script = read("src/ui/language.js");
    let (_, rest) = script.split_once("const LANGUAGES").unwrap();
    let (list, _) = rest.split_once("const ").unwrap();
    let codes = list.split('\'').skip(1).step_by(4);
    codes
        .filter(|&code| code != "en")
        .map(str::to_owned)
        .collect()
}

fn gaps(text: &str) -> BTreeSet<&str> {
    text.split('{')
        .skip(1)
        .map(|rest| rest.get(..2).unwrap_or(rest))
        .collect()
}

/// Only `other` has to show the count: some languages have a word for "one win" or "two wins".
fn is_faithful(english: &str, form: &str, translation: &Value) -> bool {
    translation.as_str().is_some_and(|text| {
        let mut found = gaps(text);
        found.extend((form != "other").then_some("0}"));
        !text.trim().is_empty() && found == gaps(english)
    })
}

fn is_complete(code: &str, english: &str, translation: &Value) -> bool {
    match english.contains('|') {
        true => {
            (plural_forms(code).iter()).all(|form| is_faithful(english, form, &translation[form]))
        }
        false => is_faithful(english, "other", translation),
    }
}

/// A blank for each phrase that is missing or faulty, to hand to a translator.
fn wanting(code: &str, file: &Value, phrases: &BTreeSet<String>) -> Map<String, Value> {
    let blank = |english: &String| match english.contains('|') {
        true => plural_forms(code).iter().map(|&form| (form, "")).collect(),
        false => json!(""),
    };
    let faulty = phrases
        .iter()
        .filter(|english| !is_complete(code, english, &file[english]));
    faulty
        .map(|english| (english.clone(), blank(english)))
        .collect()
}

#[test]
fn every_language_has_every_phrase_and_no_others() {
    let (phrases, mut faults) = (phrases::all(), String::new());
    for code in listed() {
        let text = fs::read_to_string(format!("assets/languages/{code}.json"));
        let file: Value = serde_json::from_str(text.as_deref().unwrap_or("{}")).expect(&code);
        let wanting = wanting(&code, &file, &phrases);
        if !wanting.is_empty() {
            faults += &format!(
                "{code}.json lacks all or part of:\n{:#}\n",
                Value::Object(wanting)
            );
        }
        for stale in file
            .as_object()
            .unwrap()
            .keys()
            .filter(|it| !phrases.contains(*it))
        {
            faults += &format!("{code}.json has a phrase that is not in use: {stale}\n");
        }
    }
    for file in fs::read_dir("assets/languages").into_iter().flatten() {
        let path = file.unwrap().path();
        if !listed().contains(path.file_stem().unwrap().to_str().unwrap()) {
            faults += &format!("{path:?} is not listed in language.js\n");
        }
    }
    assert!(faults.is_empty(), "\n{faults}");
}

#[test]
fn a_missing_phrase_gap_or_plural_form_is_found() {
    let plural = "{0} win|{0} wins";
    for (code, english, translation, is_sound) in [
        ("de", "{0} beat {1}", json!("{1} verlor gegen {0}"), true),
        ("de", "{0} beat {1}", json!("{0} gewann"), false),
        ("de", "{0} left", json!("{0} ging {1}"), false),
        ("de", "Back", json!(null), false),
        ("de", "Back", json!(""), false),
        (
            "de",
            plural,
            json!({ "one": "ein Sieg", "other": "{0} Siege" }),
            true,
        ),
        (
            "de",
            plural,
            json!({ "one": "ein Sieg", "other": "Siege" }),
            false,
        ),
        ("de", plural, json!("{0} Siege"), false),
        ("ar", plural, json!({ "one": "{0}", "other": "{0}" }), false),
    ] {
        let (file, phrases) = (
            json!({ english: translation }),
            BTreeSet::from([english.to_owned()]),
        );
        assert_eq!(
            wanting(code, &file, &phrases).is_empty(),
            is_sound,
            "{file}"
        );
    }
}

#[test]
fn phrases_are_found_in_each_kind_of_source() {
    let phrases = phrases::all();
    for english in [
        "Your turn",
        "House rules",
        "{0} draw|{0} draws",
        "The server is full just now.",
        "Its room name is only punctuation. Add a letter.",
        "The game didn't load",
    ] {
        assert!(phrases.contains(english), "{english}");
    }
}

#[test]
fn a_translator_is_given_the_count_and_may_reorder_or_miss_a_phrase() {
    let mut view = room("Ann", &[]);
    let score = Score {
        wins: 1,
        draws: 2,
        losses: 0,
    };
    view.pair = Some(Pair {
        score,
        ..Pair::default()
    });
    assert_eq!(screen(view.clone()).tally.caption, "2 draws");
    set_translator(Some(|english, count| match (english, count) {
        ("{0} draw|{0} draws", 2) => Some("two draws{7}{".into()),
        ("{1} and {0} more are waiting to play.", _) => Some("{0}+{1}".into()),
        _ => None,
    }));
    assert_eq!(screen(view.clone()).tally.caption, "two draws");
    assert_eq!(plain(&screen(view).bench.caption), "1+Cat");
    assert_eq!(
        screen(room_for(Kind::Five, "Ann", &[])).grid.label(0),
        "Row 1, column 1: empty"
    );
}

#[test]
fn each_language_has_a_word_of_its_own_for_each_half_of_a_generated_name() {
    for code in listed() {
        let file: Value =
            serde_json::from_str(&read(format!("assets/languages/{code}.json"))).unwrap();
        for list in [Name::MOODS, Name::ANIMALS] {
            let words: Vec<_> = file[list].as_str().unwrap().split(' ').collect();
            let distinct = BTreeSet::from_iter(&words).len();
            assert_eq!(
                [words.len(), distinct],
                [list.split(' ').count(); 2],
                "{code}"
            );
        }
    }
}

#[test]
fn a_generated_name_is_read_in_the_pages_language_and_a_typed_one_as_it_is() {
    let mut view = room("Ann", &[4]);
    (view.people[1].name, view.name) = (name("Bold Beaver"), "Brave Badger".into());
    set_translator(Some(|english, _| {
        let file: Value = serde_json::from_str(&read("assets/languages/fr.json")).unwrap();
        file[english].as_str().map(String::from)
    }));
    let screen = screen(view);
    assert_eq!(screen.seats.map(|it| it.who.name), ["Ann", "Castor Hardi"]);
    assert!(screen.headline.title.contains("Castor Hardi"));
    assert_eq!(screen.naming.fields[2].name, "Blaireau Brave");
}
