//! The projector's page, to be read from the back of a room. It has no controls.

use leptos::prelude::*;
use noughts::screen::{Phrase, Screen};

use crate::lists::{Boards, Podium, Standings};
use crate::ui::components::invite::qr_code;
use crate::ui::components::part::{drawn_from, flag, text, words};
use crate::ui::components::say::{Line, say};

#[component]
pub fn BigScreen(screen: Memo<Screen>) -> impl IntoView {
    let link = text(screen, |screen| &screen.invite.link);
    // A browser supplies the rest to whoever types it.
    let typed = drawn_from(link, |link| {
        link.strip_prefix("https://")
            .or(link.strip_prefix("http://"))
            .unwrap_or(link)
            .replace('#', "\n#")
    });
    view! {
        <main
            class="big"
            data-seat="none"
            data-owner="false"
            data-host="false"
            data-round=text(screen, |screen| screen.group.round)
            data-connection=text(screen, |screen| screen.connection)
            data-link=text(screen, |screen| screen.route.as_str())
            data-crowd=flag(screen, |screen| screen.group.standings.len() > 20)
        >
            <div class="news" data-mood=text(screen, |screen| screen.headline.mood)>
                <h1 class="headline" aria-live="polite" use:say=text(screen, |screen| &screen.headline.title)></h1>
                <Line class="note" text=text(screen, |screen| &screen.headline.note) />
            </div>
            <p class="time" data-ending=flag(screen, |screen| screen.group.is_ending) use:say=text(screen, |screen| &screen.group.time)></p>
            <section class="join">
                <div class="qr" role="img" aria-label=words(Phrase("QR code of the invitation")) inner_html=drawn_from(link, qr_code)></div>
                <p dir="ltr" translate="no" use:say=typed></p>
            </section>
            <section class="people">
                <h2 use:say=text(screen, |screen| &screen.group.standings_title)></h2>
                <Standings screen />
            </section>
            <Boards screen />
            <Podium screen />
        </main>
    }
}
