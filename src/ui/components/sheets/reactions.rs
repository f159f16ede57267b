//! The six things that anyone can say.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Sheet, look};
use noughts_core::table::Reaction;

use super::sheet::Dialog;
use crate::ui::components::button::{Button, press};
use crate::ui::context::{select, words};

#[component]
pub fn Reactions() -> impl IntoView {
    let button = |reaction| {
        let (picture, meaning) = look(reaction);
        view! { <button aria-label=words(meaning) on:click=press(Intent::React(reaction))>{picture}</button> }
    };
    view! {
        <Dialog sheet=Sheet::Reactions title=Phrase("Reactions")>
            <div class="reactions">{Reaction::ALL.into_iter().map(button).collect_view()}</div>
            <div class="row" hidden=select(|screen| screen.hides_reactions)>
                <Button intent=Intent::ToggleReactions label=Phrase("Hide reactions") class="quiet" />
            </div>
        </Dialog>
    }
}
