//! Who is in the room, and their scores.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Row, Screen, Sheet};

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::components::face::{Badge, face};
use crate::ui::components::line::Line;
use crate::ui::components::notice::Notice;
use crate::ui::context::{select, text, words};

#[component]
pub fn People() -> impl IntoView {
    let rows = select(|screen| screen.people.rows.clone());
    let offers_claim = select(|screen| {
        screen
            .actions
            .iter()
            .all(|it| it.intent != Intent::Open(Sheet::Claim))
    });
    view! {
        <Dialog sheet=Sheet::People title=Phrase("In this room")>
            <div>
                <div class="legend">
                    <bdi class="room" translate="no" prop:textContent=text(|screen| &screen.room)></bdi>
                    <span aria-hidden="true" prop:textContent=words(Phrase("won–drawn–lost"))></span>
                </div>
                <ul class="people">{move || rows.get().into_iter().map(person).collect_view()}</ul>
            </div>
            <div
                class="strip"
                role="img"
                aria-label=text(|screen| &screen.tally.strip_in_words)
                hidden=select(|screen| screen.tally.strip.is_empty())
                data-label=words(Phrase("Last games"))
                inner_html=select(strip)
            ></div>
            <Line class="hint last-result" text=text(|screen| &screen.people.last_game) />
            <Others />
            // Under the board it is offered only until they have moved.
            <Show when=move || offers_claim.get()>
                <Button intent=Intent::Open(Sheet::Claim) label=Phrase("I have played here") />
            </Show>
            <Button intent=Intent::Watch label=Phrase("Just watch") />
        </Dialog>
    }
}

/// What else there is to know about the scores, and whom else this page could be.
#[component]
pub fn Others() -> impl IntoView {
    let others = select(|screen| screen.people.others.clone());
    view! {
        <Line class="notice" text=text(|screen| &screen.people.caveat) />
        {move || others.get().into_iter().map(|notice| view! { <Notice notice /> }).collect_view()}
    }
}

fn person(row: Row) -> impl IntoView {
    view! {
        <li data-person=row.tags data-side=row.side>
            <Badge who=row.who />
            <small prop:textContent=row.standing></small>
            <b role="img" aria-label=row.score_in_words prop:textContent=row.score></b>
        </li>
    }
}

fn strip(screen: &Screen) -> String {
    let winner = |&winner| format!(r#"<span class="face">{}</span>"#, face(winner));
    screen.tally.strip.iter().map(winner).collect()
}
