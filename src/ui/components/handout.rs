//! A link that carries a move or the player, to copy or scan.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};

use super::button::Button;
use super::invite::qr_code;
use super::line::{Line, sentence};
use crate::ui::context::{select, text, words};

#[component]
pub fn Handout() -> impl IntoView {
    let label = text(|screen| &screen.handout.label);
    let code = text(|screen| &screen.handout.code);
    let code = Memo::new(move |_| qr_code(&code.read()));
    let is_hidden = select(|screen| screen.handout.link.is_empty());
    // The invitation has the same notice, for its own link.
    let copied = text(|screen| match screen.handout.link.is_empty() {
        true => "",
        false => &screen.invite.copied,
    });
    view! {
        <section class="card invite handout" hidden=is_hidden>
            <div class="ask">
                <h2 inner_html=sentence(label)></h2>
                <Line class="hint" text=text(|screen| &screen.handout.hint) />
            </div>
            <div class="qr" role="img" aria-label=words(Phrase("QR code for your other device")) inner_html=code></div>
            <div class="link">
                <input readonly aria-label=label prop:value=text(|screen| &screen.handout.link) />
                <Button intent=Intent::CopyHandout label=Phrase("Copy") />
                <Button intent=Intent::CloseHandout label=Phrase("Done") class="quiet" />
            </div>
            <p aria-live="polite" inner_html=sentence(copied)></p>
        </section>
    }
}
