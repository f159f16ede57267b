//! The two players, the clock and their score.

use leptos::prelude::*;
use noughts::game::Mark;
use noughts::screen::{Phrase, Screen, Side};

use super::built::built;
use super::cells::glyph;
use super::face::face;
use super::name::{Badge, NameField};
use super::part::{drawn, flag, text, words};
use super::say::{markup, say};

#[component]
pub fn Seats() -> impl IntoView {
    let room = text(|screen| &screen.room);
    let score = text(|screen| &screen.tally.score);
    built(view! {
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
                <bdi class="room" translate="no">{say(room)}</bdi>
                <b>{say(score)}</b>
                <span
                    class="strip"
                    role="img"
                    aria-label=text(|screen| &screen.tally.strip_in_words)
                    hidden=flag(|screen| screen.tally.strip.is_empty())>{markup(drawn(strip))}</span>
            </p>
        </div>
    })
}

#[component]
fn Seat(mark: Mark) -> impl IntoView {
    let index = mark as usize;
    let place = drawn(move |screen| match screen.seats[index].side {
        Side::Left => "left".into(),
        Side::Right => "right".into(),
    });
    let detail = drawn(move |screen| screen.seats[index].detail.clone());
    built(view! {
        <div class="seat" data-side=mark.as_str() data-place=place data-state=drawn(move |screen| screen.seats[index].state.into())>
            <Badge pick=|screen, index| Some(&screen.seats[index].who) index />
            <span class="glyph" inner_html=glyph("")></span>
            <small>{say(detail)}</small>
        </div>
    })
}

fn strip(screen: &Screen) -> String {
    let mut markup = String::new();
    for &winner in &screen.tally.strip {
        markup += &[r#"<span class="face">"#, &face(winner), "</span>"].concat();
    }
    markup
}

/// A timer is not a live region, so screen readers do not recite it.
#[component]
fn Clock() -> impl IntoView {
    let seconds = drawn(|screen| {
        let seconds = screen.clock.seconds;
        seconds.map(|left| left.to_string()).unwrap_or_default()
    });
    built(view! {
        <div
            class="clock"
            role="timer"
            aria-label=words(Phrase("Seconds left"))
            data-versus=words(Phrase("vs"))
            data-state=text(|screen| screen.clock.state)
            style:--left=drawn(|screen| screen.clock.percent_left.to_string())>{say(seconds)}</div>
    })
}
