//! Under the board: what needs an answer now, and who is waiting.

use leptos::prelude::*;
use noughts::screen::Action;

use super::button::Button;
use super::line::Line;
use crate::ui::context::{select, text};

#[component]
pub fn Actions() -> impl IntoView {
    let actions = select(|screen| screen.actions.clone());
    view! {
        <div class="actions">
            <div class="bench">
                <Line text=text(|screen| &screen.bench.caption) />
                <Line class="countdown" text=text(|screen| &screen.bench.countdown) />
            </div>
            <For each=move || actions.get() key=|it| (it.label.clone(), it.is_loud) let:action>
                <ActionButton action />
            </For>
        </div>
    }
}

#[component]
pub fn ActionButton(action: Action) -> impl IntoView {
    let class = if action.is_loud { "primary" } else { "" };
    view! { <Button intent=action.intent label=action.label class /> }
}
