//! The two players, the clock and their score.

use leptos::prelude::*;
use noughts::screen::{Phrase, Screen, Side};
use noughts_games::rules::Mark;

use super::cells::glyph;
use super::face::face;
use super::line::sentence;
use super::name::{Badge, NameField};
use crate::ui::context::{select, text, words};

#[component]
pub fn Seats() -> impl IntoView {
    let room = text(|screen| &screen.room);
    let score = text(|screen| &screen.tally.score);
    view! {
        <div class="seats">
            <div class="pair">
                <Seat mark=Mark::X />
                <Clock />
                <Seat mark=Mark::O />
                <div class="fields">
                    <NameField index=0 />
                    <NameField index=1 />
                </div>
            </div>
            <p class="tally">
                <bdi class="room" translate="no" prop:textContent=room></bdi>
                <b prop:textContent=score></b>
                <span
                    class="strip"
                    role="img"
                    aria-label=text(|screen| &screen.tally.strip_in_words)
                    hidden=select(|screen| screen.tally.strip.is_empty()) inner_html=select(strip)></span>
            </p>
        </div>
    }
}

#[component]
fn Seat(mark: Mark) -> impl IntoView {
    let index = mark as usize;
    let place = select(move |screen| match screen.seats[index].side {
        Side::Left => "left",
        Side::Right => "right",
    });
    let detail = select(move |screen| screen.seats[index].detail.clone());
    view! {
        <div class="seat" data-side=mark.as_str() data-place=place data-state=select(move |screen| screen.seats[index].state)>
            <Badge pick=|screen, index| Some(&screen.seats[index].who) index />
            <span class="glyph" inner_html=glyph("")></span>
            <small inner_html=sentence(detail)></small>
        </div>
    }
}

fn strip(screen: &Screen) -> String {
    let winner = |&winner| format!(r#"<span class="face">{}</span>"#, face(winner));
    screen.tally.strip.iter().map(winner).collect()
}

/// A timer is not a live region, so screen readers do not recite it.
#[component]
fn Clock() -> impl IntoView {
    let seconds = select(|screen| {
        let seconds = screen.clock.seconds;
        seconds.map(|left| left.to_string()).unwrap_or_default()
    });
    view! {
        <div
            class="clock"
            role="timer"
            aria-label=words(Phrase("Seconds left"))
            data-versus=words(Phrase("vs"))
            data-state=text(|screen| screen.clock.state)
            style:--left=select(|screen| screen.clock.percent_left.to_string()) prop:textContent=seconds></div>
    }
}
