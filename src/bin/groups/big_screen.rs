//! The projector's page, to be read from the back of a room. It has no controls.

use leptos::prelude::*;
use noughts::screen::Phrase;

use crate::lists::{Boards, Podium, Standings};
use crate::ui::components::line::{Line, sentence};
use crate::ui::components::link::Qr;
use crate::ui::context::{select, text};

#[component]
pub fn BigScreen() -> impl IntoView {
    let link = text(|screen| &screen.invite.link);
    // A browser supplies the rest to whoever types it.
    let typed = select(|screen| {
        let link = &screen.invite.link;
        link.split_once("://")
            .map_or(link.as_str(), |it| it.1)
            .replace('#', "\n#")
    });
    view! {
        <main
            class="big"
            data-seat="none"
            data-owner="false"
            data-host="false"
            data-round=text(|screen| screen.group.round)
            data-connection=text(|screen| screen.connection)
            data-link=text(|screen| screen.route.as_str())
            data-mood=text(|screen| screen.headline.mood)
            data-crowd=select(|screen| screen.group.standings.len() > 20)
        >
            <div class="news">
                <h1 class="headline" aria-live="polite" inner_html=sentence(text(|screen| &screen.headline.title))></h1>
                <Line class="note" text=text(|screen| &screen.headline.note) />
            </div>
            <p class="time" data-ending=select(|screen| screen.group.is_ending) inner_html=sentence(text(|screen| &screen.group.time))></p>
            <section class="join">
                <Qr link label=Phrase("QR code of the invitation") />
                <p dir="ltr" translate="no" prop:textContent=typed></p>
            </section>
            <section class="ranks">
                <h2 inner_html=sentence(text(|screen| &screen.group.standings_title))></h2>
                <Standings />
            </section>
            <Boards />
            <Podium />
        </main>
    }
}
