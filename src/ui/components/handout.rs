//! A link that carries a move or the player, to copy or scan.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};

use super::button::{Button, Controls};
use super::invite::qr_code;
use super::part::{drawn_from, flag, text, words};
use super::say::{Line, say};

#[component]
pub fn Handout(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    let label = text(screen, |screen| &screen.handout.label);
    let code = drawn_from(text(screen, |screen| &screen.handout.code), qr_code);
    let is_hidden = flag(screen, |screen| screen.handout.link.is_empty());
    let copied = text(screen, |screen| &screen.invite.copied);
    // The invitation has the same notice, for its own link.
    let notice = move || view! { <p class="copied" aria-live="polite" use:say=copied></p> };
    view! {
        <section class="card invite handout" hidden=is_hidden>
            <div class="ask">
                <h2 use:say=label></h2>
                <Line class="hint" text=text(screen, |screen| &screen.handout.hint) />
            </div>
            <div class="qr" role="img" aria-label=words(Phrase("QR code for your other device")) inner_html=code></div>
            <div class="link">
                <input readonly aria-label=label prop:value=text(screen, |screen| &screen.handout.link) />
                <Button controls intent=Intent::CopyHandout label=Phrase("Copy") />
                <Button controls intent=Intent::CloseHandout label=Phrase("Done") class="quiet" />
            </div>
            {move || (!is_hidden.get()).then(notice)}
        </section>
    }
}
