//! People's pictures: small creatures in the same pen as the marks.

use leptos::prelude::*;
use noughts::screen::{Features, Picture, Who, look};

const COLOURS: [&str; Features::KINDS] = [
    "ff9f8a", "ffc46b", "f4e56b", "a5dd7f", "7fdcd0", "92c5ff", "c5adff", "ffaddb",
];
/// Drawn behind the head.
const EARS: [&str; Features::KINDS] = [
    "M8 18 7 4l11 6M32 18 33 4 22 10",
    "M9 17a6 6 0 1 1 8-7M31 17a6 6 0 1 0-8-7",
    "M12 13C5-2 20-2 18 10M28 13C35-2 20-2 22 10",
    "M11 13 12 4l5 4 3-6 3 6 5-4 1 9",
    "M20 11C20 3 14 1 9 3c1 5 7 6 11 5 2-6 7-7 11-5-1 5-7 6-11 5",
    "M11 13 23 1l6 12",
    "M13 11C2 8-1 26 4 27l6-6M27 11c11-3 14 15 9 16l-6-6",
    "M15 11a6 5 0 1 1 10 0",
];
const EYES: [&str; 3] = [
    "M15 20v2M25 20v2",
    "M13 22q2-4 4 0M23 22q2-4 4 0",
    "M15 20v2M23 21.5q2-2 5 0",
];
const HEADS: [&str; 4] = [
    "M20 9C29 8 35 15 34 24S28 37 20 37 5 32 6 23 11 9 20 9z",
    "M10 10 30 9q4 0 4 4v20q0 4-4 4H10q-4 0-4-4V14q0-4 4-4z",
    "M20 9q15-1 15 9Q32 32 20 39 8 32 5 18q0-10 15-9z",
    "M20 9q8 0 11 9l6 14q1 5-17 5T3 32l6-14q3-9 11-9z",
];
/// The stylesheet shows the one that suits how the game went.
const MOUTHS: &str = concat!(
    r#"<path class="smile" d="M16 28q4 4 8 0"/>"#,
    r#"<path class="grin" d="M14 27q6 11 12 0z"/>"#,
    r#"<path class="frown" d="M16 31q4-4 8 0"/>"#,
);

/// Someone's picture and name.
#[component]
pub fn Badge(who: Who) -> impl IntoView {
    view! {
        <Face who=who.clone() />
        <span class="called">
            <bdi translate="no" prop:textContent=who.name></bdi>
            <span prop:textContent=who.suffix></span>
        </span>
    }
}

/// For a place whose occupant changes.
#[component]
pub fn LiveBadge(who: ReadSignal<Who>) -> impl IntoView {
    move || view! { <Badge who=who.get() /> }
}

/// With their reaction, if they have one.
#[component]
pub fn Face(who: Who) -> impl IntoView {
    let says = who.reaction.map(|reaction| look(reaction).0);
    view! { <span class="face" data-says=says inner_html=face(who.picture)></span> }
}

/// An SVG made only of the pieces above, so it is safe as markup.
pub fn face(picture: Picture) -> String {
    let pick = |list: &[&'static str], n: usize| list[n % list.len()];
    let (colour, ears, head, eyes) = match picture {
        Picture::Nobody => return String::new(),
        Picture::Computer => (
            "c9d2d6",
            "M20 11V6a2 2 0 1 1 .1 0M7 19H3v9h4M33 19h4v9h-4",
            "M8 11 33 10 34 36 6 37z",
            "M13 19h3v3h-3zM24 19h3v3h-3z",
        ),
        Picture::Person(it) => (
            pick(&COLOURS, it.colour),
            pick(&EARS, it.ears),
            pick(&HEADS, it.head),
            pick(&EYES, it.eyes),
        ),
    };
    format!(
        r##"<svg viewBox="0 0 40 40" aria-hidden="true" fill="#{colour}"><path d="{ears}"/><path d="{head}"/><g><path d="{eyes}"/>{MOUTHS}</g></svg>"##
    )
}
