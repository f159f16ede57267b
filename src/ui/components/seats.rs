//! The two players, and their score.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Sheet, Side};
use noughts_games::rules::Mark;

use super::button::Button;
use super::cells::glyph;
use super::face::LiveBadge;
use super::icon;
use super::line::Line;
use crate::ui::context::{select, text, words};

#[component]
pub fn Seats() -> impl IntoView {
    view! {
        <div class="seats" hidden=select(|screen| !screen.phase.has_seats())>
            <Seat mark=Mark::X />
            <div class="tally" data-match=text(|screen| screen.tally.series)>
                <b data-versus=words(Phrase("vs")) prop:textContent=text(|screen| &screen.tally.score)></b>
                <Line text=text(|screen| &screen.tally.caption) />
            </div>
            <Seat mark=Mark::O />
        </div>
    }
}

#[component]
fn Seat(mark: Mark) -> impl IntoView {
    let index = mark as usize;
    let place = select(move |screen| match screen.seats[index].side {
        Side::Left => "left".to_owned(),
        Side::Right => "right".to_owned(),
    });
    view! {
        <div class="seat" data-side=mark.as_str() data-place=place data-state=select(move |screen| screen.seats[index].state.to_owned())>
            <LiveBadge who=select(move |screen| screen.seats[index].who.clone()) />
            <span class="glyph" inner_html=glyph("")></span>
            <small prop:textContent=select(move |screen| screen.seats[index].detail.clone())></small>
            <div hidden=select(move |screen| !screen.seats[index].can_rename)>
                <Button intent=Intent::Open(Sheet::Name) label=Phrase("Change name") icon=icon::PENCIL class="quiet bare" />
            </div>
        </div>
    }
}
