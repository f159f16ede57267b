//! The grid and its marks, drawn as pen strokes that the stylesheet reveals.

use leptos::prelude::*;
use noughts::game::{Cell, Mark};
use noughts::screen::{Intent, Screen};

use super::button::raise;
use super::part::{drawn, text};

/// The side of a cell in the drawings' units.
const UNIT: usize = 100;
const SIDE: usize = 3;

const GLYPH: &str = concat!(
    r#"<svg viewBox="0 0 100 100" aria-hidden="true">"#,
    r#"<path class="x" pathLength="1" d="M26 24Q47 47 76 76"/>"#,
    r#"<path class="x second" pathLength="1" d="M75 23Q47 48 25 77"/>"#,
    r#"<path class="o" pathLength="1" d="M56 23C34 19 21 36 22 53S38 79 53 78 79 63 78 47 62 22 43 27"/>"#,
    "</svg>",
);

#[component]
pub fn Grid(screen: Memo<Screen>, on_intent: Callback<Intent>) -> impl IntoView {
    let side = SIDE * UNIT;
    let cells: Vec<_> = (0..9).map(Cell)
        .map(|cell| view! { <Square screen cell on_intent /> })
        .collect();
    view! {
        <div
            class="board"
            role="group"
            aria-label="Board"
            data-next=text(screen, |screen| screen.grid.next.map_or("", Mark::as_str))
            style:--side=SIDE.to_string()
        >
            {cells}
            <svg class="lines" viewBox=format!("0 0 {side} {side}") aria-hidden="true">
                <path d=grid_lines()></path>
                <path class="strike" pathLength="1" d=drawn(screen, strike)></path>
            </svg>
        </div>
    }
}

/// A cell that cannot be played is not disabled, so that it can still be focused and read out.
#[component]
fn Square(screen: Memo<Screen>, cell: Cell, on_intent: Callback<Intent>) -> impl IntoView {
    let index = cell.index();
    view! {
        <button
            data-cell=index.to_string()
            data-mark=text(screen, move |screen| screen.grid.squares[index].mark.map_or("", Mark::as_str))
            data-note=text(screen, move |screen| screen.grid.squares[index].note)
            data-legal=drawn(screen, move |screen| screen.grid.squares[index].is_legal.to_string())
            aria-label=text(screen, move |screen| &screen.grid.squares[index].label)
            on:click=raise(on_intent, Intent::Play(cell))
        >
            <Glyph />
        </button>
    }
}

/// The strokes of both marks. The stylesheet shows those that the parent calls for.
#[component]
pub fn Glyph() -> impl IntoView {
    view! { <span class="glyph" inner_html=GLYPH></span> }
}

/// Each line bows a little, as if ruled by hand.
fn grid_lines() -> String {
    let (middle, end) = (SIDE * UNIT / 2, SIDE * UNIT - 5);
    let mut path = String::new();
    for n in 1..SIDE {
        let at = n * UNIT;
        let (from, bow) = if n % 2 == 0 {
            (at - 1, at + 3)
        } else {
            (at + 2, at - 3)
        };
        path += &format!("M{from} 5Q{bow} {middle} {at} {end}M5 {at}Q{middle} {bow} {end} {from}");
    }
    path
}

/// Through the winning line, and a little beyond the centres of its end cells.
fn strike(screen: &Screen) -> String {
    let Some([first, last]) = screen.grid.line else {
        return String::new();
    };
    let overshoot = UNIT * 36 / 100;
    let end = |here: usize, there: usize| {
        here * UNIT + UNIT / 2 + overshoot * usize::from(here > there)
            - overshoot * usize::from(here < there)
    };
    let point = |here: Cell, there: Cell| {
        format!(
            "{} {}",
            end(here.index() % SIDE, there.index() % SIDE),
            end(here.index() / SIDE, there.index() / SIDE)
        )
    };
    ["M", &point(first, last), "L", &point(last, first)].concat()
}
