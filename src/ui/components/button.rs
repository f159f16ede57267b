//! The buttons outside the board.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};
use web_sys::MouseEvent;

use super::icon::Icon;
use super::line::sentence;
use crate::ui::context::{offered, use_act, words};

/// A click handler.
pub fn press(intent: Intent) -> impl Fn(MouseEvent) {
    let act = use_act();
    move |_| act.run(intent.clone())
}

/// Words, which may change.
pub struct Label(pub ReadSignal<String>);

impl From<Phrase> for Label {
    fn from(phrase: Phrase) -> Label {
        Label(words(phrase))
    }
}

impl From<ReadSignal<String>> for Label {
    fn from(text: ReadSignal<String>) -> Label {
        Label(text)
    }
}

impl From<String> for Label {
    fn from(text: String) -> Label {
        Label(signal(text).0)
    }
}

/// Shown while its intent is on offer.
#[component]
pub fn Button(
    intent: Intent,
    #[prop(into)] label: Label,
    /// One of the shapes in [`icon`](super::icon).
    #[prop(optional)]
    icon: &'static str,
    /// `primary`, `quiet`, `bare` to show only the icon, or another class from the stylesheet.
    #[prop(optional)]
    class: &'static str,
    /// A toggle, or one of several choices. It stays pressed while it is the one in force.
    #[prop(optional)]
    is_choice: bool,
) -> impl IntoView {
    view! {
        <Control intent class is_choice>
            <Icon shape=icon />
            <span inner_html=sentence(label.0)></span>
        </Control>
    }
}

/// A [`Button`] with anything in it.
#[component]
pub fn Control(
    intent: Intent,
    #[prop(optional)] class: &'static str,
    #[prop(optional)] is_choice: bool,
    children: Children,
) -> impl IntoView {
    let sheet = match intent {
        Intent::Open(sheet) => Some(sheet.id()),
        _ => None,
    };
    let press = press(intent.clone());
    let choice = intent.clone();
    let hidden = offered(move |offers| !offers.has(&intent));
    let pressed = is_choice.then(|| {
        let is_chosen = offered(move |offers| offers.is_chosen(&choice));
        move || is_chosen.get().to_string()
    });
    view! {
        <button
            class=class
            hidden=hidden
            aria-pressed=pressed
            aria-haspopup=sheet.map(|_| "dialog")
            aria-controls=sheet
            on:click=press
        >
            {children()}
        </button>
    }
}
