//! The two players, the clock and their score.

use leptos::prelude::*;
use noughts::game::Mark;
use noughts::screen::{Phrase, Screen, Side};

use super::button::Controls;
use super::cells::glyph;
use super::face::face;
use super::name::{Badge, NameField};
use super::part::{drawn, flag, text, words};
use super::say::say;

#[component]
pub fn Seats(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    let room = text(screen, |screen| &screen.room);
    let score = text(screen, |screen| &screen.tally.score);
    view! {
        <div class="seats">
            <div class="pair">
                <Seat screen mark=Mark::X />
                <Clock screen />
                <Seat screen mark=Mark::O />
                <div class="fields">
                    <NameField controls index=0 />
                    <NameField controls index=1 />
                </div>
            </div>
            <p class="tally">
                <bdi class="room" translate="no" use:say=room></bdi>
                <b use:say=score></b>
                <span
                    class="strip"
                    role="img"
                    aria-label=text(screen, |screen| &screen.tally.strip_in_words)
                    hidden=flag(screen, |screen| screen.tally.strip.is_empty())
                    inner_html=drawn(screen, strip)
                ></span>
            </p>
        </div>
    }
}

#[component]
fn Seat(screen: Memo<Screen>, mark: Mark) -> impl IntoView {
    let index = mark as usize;
    let place = text(screen, move |screen| match screen.seats[index].side {
        Side::Left => "left",
        Side::Right => "right",
    });
    let detail = text(screen, move |screen| &screen.seats[index].detail);
    view! {
        <div class="seat" data-side=mark.as_str() data-place=place data-state=text(screen, move |screen| screen.seats[index].state)>
            <Badge screen pick=|screen, index| Some(&screen.seats[index].who) index />
            <span class="glyph" inner_html=glyph("")></span>
            <small use:say=detail></small>
        </div>
    }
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
fn Clock(screen: Memo<Screen>) -> impl IntoView {
    let seconds = drawn(screen, |screen| {
        let seconds = screen.clock.seconds;
        seconds.map(|left| left.to_string()).unwrap_or_default()
    });
    view! {
        <div
            class="clock"
            role="timer"
            aria-label=words(Phrase("Seconds left"))
            data-versus=words(Phrase("vs"))
            data-state=text(screen, |screen| screen.clock.state)
            style:--left=drawn(screen, |screen| screen.clock.percent_left.to_string())
            use:say=seconds
        ></div>
    }
}
