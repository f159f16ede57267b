//! For someone whose browser has forgotten them.

use leptos::prelude::*;
use noughts::screen::{Phrase, Sheet};

use super::sheet::Dialog;
use crate::ui::components::actions::ActionButton;
use crate::ui::context::select;

#[component]
pub fn Claim() -> impl IntoView {
    let claims = select(|screen| screen.people.claims.clone());
    let promise = select(|screen| {
        match screen.group.round {
        "" => Phrase("Once someone you played confirms it, your score and any unfinished game are yours again.").text(),
        _ => Phrase("Once the host confirms it, your points are yours again.").text(),
    }
    });
    view! {
        <Dialog sheet=Sheet::Claim title=Phrase("Who were you?")>
            <p prop:textContent=promise></p>
            {move || claims.get().into_iter().map(|action| view! { <ActionButton action /> }).collect_view()}
        </Dialog>
    }
}
