//! The two players, and their score.

use leptos::prelude::*;
use noughts::screen::{self, Intent, Phrase, Sheet, Side};
use noughts_games::rules::Mark;

use super::button::Button;
use super::cells::glyph;
use super::face::Badge;
use super::icon;
use super::line::Line;
use crate::ui::context::{select, text, words};

#[component]
pub fn Seats() -> impl IntoView {
    let seat = |mark: Mark| select(move |screen| screen.seats[mark as usize].clone());
    view! {
        <div class="seats" hidden=select(|screen| !screen.phase.has_seats())>
            <Seat mark=Mark::X seat=seat(Mark::X) />
            <div class="tally">
                <b data-versus=words(Phrase("vs")) prop:textContent=text(|screen| &screen.tally.score)></b>
                <Line text=text(|screen| &screen.tally.caption) />
            </div>
            <Seat mark=Mark::O seat=seat(Mark::O) />
        </div>
    }
}

#[component]
fn Seat(mark: Mark, seat: Memo<screen::Seat>) -> impl IntoView {
    let who = Memo::new(move |_| seat.read().who.clone());
    let place = move || match seat.read().side {
        Side::Left => "left",
        Side::Right => "right",
    };
    view! {
        <div class="seat" data-side=mark.as_str() data-place=place data-state=move || seat.read().state>
            {move || view! { <Badge who=who.get() /> }}
            <span class="glyph" inner_html=glyph("")></span>
            <small prop:textContent=move || seat.read().detail.clone()></small>
            <div hidden=move || !seat.read().can_rename>
                <Button intent=Intent::Open(Sheet::Name) label=Phrase("Change name") icon=icon::PENCIL class="quiet bare" />
            </div>
        </div>
    }
}
