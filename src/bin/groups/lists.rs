//! The standings, the podium and the live boards, on a phone and on the big screen.

use leptos::prelude::*;
use noughts::screen::group::{LiveBoard, Place};

use crate::ui::components::face::Badge;
use crate::ui::context::select;

#[component]
pub fn Standings() -> impl IntoView {
    let places = select(|screen| screen.group.standings.clone());
    let row = |place: Place| {
        view! {
            <li data-person=place.tags data-points=place.points.to_string() data-rank=place.rank>
                <Badge who=place.who />
                <b prop:textContent=place.score></b>
                <strong role="img" aria-label=place.points_in_words prop:textContent=place.points.to_string()></strong>
            </li>
        }
    };
    view! { <ol class="people standings">{move || places.get().into_iter().map(row).collect_view()}</ol> }
}

#[component]
pub fn Podium() -> impl IntoView {
    let places = select(|screen| screen.group.podium.clone());
    let step = move |rank: &'static str| {
        let here = move || {
            places
                .get()
                .into_iter()
                .filter(move |place| place.rank == rank)
        };
        view! {
            <li data-step=rank>
                {move || here().map(|place| view! { <div><Badge who=place.who /></div> }).collect_view()}
                <p>
                    <b>{rank}</b>
                    {move || here().next().map(|place| place.points_in_words)}
                </p>
            </li>
        }
    };
    view! {
        <ol class="podium" hidden=select(|screen| screen.group.podium.is_empty())>
            {["1", "2", "3"].map(step)}
        </ol>
    }
}

#[component]
pub fn Boards() -> impl IntoView {
    let boards = select(|screen| screen.group.boards.clone());
    let table = |LiveBoard {
                     players: [x, o],
                     game,
                     svg,
                     label,
                 }| {
        view! {
            <li data-table=game>
                <p data-plays="X"><Badge who=x /></p>
                <div role="img" aria-label=label inner_html=svg></div>
                <p data-plays="O"><Badge who=o /></p>
            </li>
        }
    };
    // The big screen's space for boards is about three wide to two high.
    let rows = move || {
        (1..5)
            .find(|rows| boards.read().len() <= rows * (rows + rows / 2 + 1))
            .unwrap_or(5)
    };
    let columns = move || boards.read().len().div_ceil(rows()).max(1).to_string();
    view! {
        <ul class="boards" style:--rows=move || rows().to_string() style:--columns=columns>
            {move || boards.get().into_iter().map(table).collect_view()}
        </ul>
    }
}
