//! The projector's page, to be read from the back of a room. It has no controls.

use leptos::prelude::*;
use noughts::screen::Phrase;

use crate::lists::{Boards, Podium, Standings};
use crate::ui::components::built::built;
use crate::ui::components::invite::qr_code;
use crate::ui::components::part::{drawn_from, flag, text, words};
use crate::ui::components::say::{Line, markup, say};

#[component]
pub fn BigScreen() -> impl IntoView {
    let link = text(|screen| &screen.invite.link);
    // A browser supplies the rest to whoever types it.
    let typed = drawn_from(link, |link| {
        link.strip_prefix("https://")
            .or(link.strip_prefix("http://"))
            .unwrap_or(link)
            .replace('#', "\n#")
    });
    built(view! {
        <main
            class="big"
            data-seat="none"
            data-owner="false"
            data-host="false"
            data-round=text(|screen| screen.group.round)
            data-connection=text(|screen| screen.connection)
            data-link=text(|screen| screen.route.as_str())
            data-crowd=flag(|screen| screen.group.standings.len() > 20)
        >
            <div class="news" data-mood=text(|screen| screen.headline.mood)>
                <h1 class="headline" aria-live="polite">{say(text(|screen| &screen.headline.title))}</h1>
                <Line class="note" text=text(|screen| &screen.headline.note) />
            </div>
            <p class="time" data-ending=flag(|screen| screen.group.is_ending)>{say(text(|screen| &screen.group.time))}</p>
            <section class="join">
                <div class="qr" role="img" aria-label=words(Phrase("QR code of the invitation"))>{markup(drawn_from(link, qr_code))}</div>
                <p dir="ltr" translate="no">{say(typed)}</p>
            </section>
            <section class="people">
                <h2>{say(text(|screen| &screen.group.standings_title))}</h2>
                <Standings />
            </section>
            <Boards />
            <Podium />
        </main>
    })
}
