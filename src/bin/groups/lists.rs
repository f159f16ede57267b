//! The code, the standings, the podium and the live boards, on a phone and on the big screen.

use leptos::prelude::*;
use noughts::screen::group::{LiveBoard, Place};
use noughts::screen::{GroupIntent, Intent, sentence_html};

use crate::parts::{line, part};
use crate::ui::components::button::press;
use crate::ui::components::face::Badge;
use crate::ui::components::line::Line;
use crate::ui::context::select;

#[component]
pub fn Code() -> impl IntoView {
    let code = part(|it| Some(it.code.clone()).filter(|code| !code.is_empty()));
    let halves = move || {
        code.get()
            .map(|it| format!("{} {}", &it[..4], &it[4..]))
            .unwrap_or_default()
    };
    view! {
        <div class="code">
            <Line text=line(|it| &it.way_in) />
            <b dir="ltr" translate="no" data-code=code prop:textContent=halves></b>
        </div>
    }
}

#[component]
pub fn Standings() -> impl IntoView {
    let places = part(|it| it.standings.clone());
    let row = |place: Place| {
        view! {
            <li data-person=place.tags data-points=place.points.to_string() data-rank=place.rank>
                <Badge who=place.who />
                <small prop:textContent=place.tie_break></small>
                <b prop:textContent=place.score></b>
                <strong role="img" aria-label=place.points_in_words prop:textContent=place.points.to_string()></strong>
            </li>
        }
    };
    view! {
        <ol class="people standings" data-roll-call=part(|it| it.is_roll_call)>
            <For each=move || places.get() key=|it| format!("{it:?}") children=row />
        </ol>
    }
}

#[component]
pub fn Ties() -> impl IntoView {
    let ties = part(|it| it.ties.clone());
    let tie = |it: String| view! { <li inner_html=sentence_html(&it)></li> };
    view! { <ul class="ties" hidden=move || ties.read().is_empty()>{move || ties.get().into_iter().map(tie).collect_view()}</ul> }
}

#[component]
pub fn Podium() -> impl IntoView {
    let places = part(|it| it.podium.clone());
    let step = move |rank: &'static str| {
        let here = move || {
            places
                .get()
                .into_iter()
                .filter(move |place| place.rank == rank)
        };
        // A play-off can put two with different points on one step.
        let points = move || {
            let first = here().next()?;
            here()
                .all(|it| it.points == first.points)
                .then_some(first.points_in_words)
        };
        view! {
            <li data-step=rank>
                {move || here().map(|place| view! { <div><Badge who=place.who /></div> }).collect_view()}
                <p>
                    <b>{rank}</b>
                    {points}
                </p>
            </li>
        }
    };
    view! {
        <ol class="podium" hidden=move || places.read().is_empty()>
            {["1", "2", "3"].map(step)}
        </ol>
    }
}

#[component]
pub fn Boards() -> impl IntoView {
    let (boards, is_host) = (
        part(|it| it.boards.clone()),
        select(|screen| screen.group.is_host),
    );
    let table = move |board: LiveBoard| {
        let ([x, o], label) = (board.players, board.label.clone());
        let project = press(Intent::Group(GroupIntent::Project(board.ids)));
        let button = view! { <button aria-label=label aria-pressed=board.is_projected.to_string() on:click=project></button> };
        view! {
            <li data-table=board.game>
                <p data-plays="X"><Badge who=x /></p>
                <div role="img" aria-label=board.label inner_html=board.svg></div>
                <p data-plays="O"><Badge who=o /></p>
                {is_host.get_untracked().then_some(button)}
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
            <For each=move || boards.get() key=|it| format!("{it:?}") children=table />
        </ul>
    }
}
