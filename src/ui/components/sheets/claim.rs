//! For someone whose browser has forgotten them.

use leptos::prelude::*;
use noughts::screen::{Phrase, Sheet};

use super::sheet::Dialog;
use crate::ui::components::actions::ActionButton;
use crate::ui::context::{select, words};

#[component]
pub fn Claim() -> impl IntoView {
    let claims = select(|screen| screen.people.claims.clone());
    view! {
        <Dialog sheet=Sheet::Claim title=Phrase("Who were you?")>
            <p prop:textContent=words(Phrase("Once someone you played confirms it, your score and any unfinished game are yours again."))></p>
            {move || claims.get().into_iter().map(|action| view! { <ActionButton action /> }).collect_view()}
        </Dialog>
    }
}
