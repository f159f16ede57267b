//! What a room's page and a group's have in common. The stylesheet lays it out by `data-phase`.

use leptos::prelude::*;
use noughts::screen::drawing;
use noughts_games::rules::Mark;

use super::actions::Actions;
use super::board::Board;
use super::line::Toast;
use super::news::News;
use super::notice::Notice;
use super::seats::Seats;
use super::sheets::{Backup, Handout, HowToPlay, Menu, Names, Offer, Question};
use super::tools::Tools;
use crate::ui::context::{select, text};

#[component]
pub fn Frame(
    /// The header, and whatever else goes above the game.
    #[prop(into)]
    top: ViewFnOnce,
    /// What goes beneath it, and sheets.
    children: Children,
) -> impl IntoView {
    let round = select(|screen| Some(screen.group.round).filter(|it| !it.is_empty()));
    let is_host = select(|screen| screen.group.is_host.to_string());
    let notice = select(|screen| screen.notice.clone());
    view! {
        <main
            data-seat=text(|screen| screen.seat.map_or("none", Mark::as_str))
            data-owner=select(|screen| screen.is_owner.to_string())
            data-link=text(|screen| screen.route.as_str())
            data-connection=text(|screen| screen.connection)
            data-game=text(|screen| drawing(screen.grid.kind).key())
            data-phase=text(|screen| screen.phase.as_str())
            data-mood=text(|screen| screen.headline.mood)
            data-round=round
            data-host=move || round.get().map(|_| is_host.get())
        >
            {top.run()}
            <div class="notices" aria-live="polite">
                {move || notice.get().map(|notice| view! { <Notice notice can_dismiss=true /> })}
            </div>
            <Seats />
            <News />
            <Toast sheet=None />
            <Board />
            <Actions />
            <Tools />
            {children()}
            <Menu />
            <Offer />
            <HowToPlay />
            <Names />
            <Backup />
            <Handout />
            <Question />
        </main>
    }
}
