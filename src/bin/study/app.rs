//! The study's `main`, which is in the document only while the room's is not.

use leptos::html;
use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, Screen, Sheet, StudyIntent, drawing};
use noughts_games::rules::Mark;

use crate::lists::Library;
use crate::parts::part;
use crate::review::{Players, Steps, step_by_key};
use crate::sheets::{ChoosePuzzle, Share};
use crate::ui::components::actions::Actions;
use crate::ui::components::board::Board;
use crate::ui::components::button::Button;
use crate::ui::components::icon;
use crate::ui::components::line::Toast;
use crate::ui::components::news::News;
use crate::ui::components::sheets::sheet::Missed;
use crate::ui::components::sheets::{HowToPlay, Question};
use crate::ui::context::{is_not_phase, select, text, use_act};
use crate::ui::{device, keys};

#[component]
pub fn App(screen: Memo<Screen>) -> impl IntoView {
    let (is_open, phase) = (part(|it| it.is_open), select(|screen| screen.phase));
    let act = use_act();
    device::listen("keydown", move |event| match phase.get_untracked() {
        Phase::Review => step_by_key(&event, act),
        Phase::Puzzle | Phase::Solo => keys::press(&event, screen, act),
        _ => {}
    });
    Effect::watch(
        move || phase.get(),
        |_, _, _| device::scroll_to_top(),
        false,
    );
    // It is built as a review before it is wanted, which leaves only the game to draw.
    let layout = Memo::new(move |_| match is_open.get() {
        true => phase.get(),
        false => Phase::Review,
    });
    let node = NodeRef::<html::Main>::new();
    Effect::new(move || match (node.get(), document().body()) {
        (Some(main), Some(body)) if is_open.get() => _ = body.append_child(&main),
        (Some(main), _) => main.remove(),
        _ => {}
    });
    view! { <Main phase=layout node /> }
}

#[component]
fn Main(phase: Memo<Phase>, node: NodeRef<html::Main>) -> impl IntoView {
    let has_board = Memo::new(move |_| !matches!(phase.get(), Phase::Games | Phase::Outside));
    let is = move |wanted| move || phase.get() == wanted;
    view! {
        <main
            node_ref=node
            class="study"
            data-seat=text(|screen| screen.seat.map_or("none", Mark::as_str))
            data-game=text(|screen| drawing(screen.grid.kind).key())
            data-phase=text(|screen| screen.phase.as_str())
            data-mood=text(|screen| screen.headline.mood)
        >
            <header>
                <Button intent=Intent::Study(StudyIntent::Back) label=Phrase("Back") icon=icon::BACK class="quiet back" />
                <h1>"Noughts"</h1>
                <div hidden=is_not_phase(Phase::Games)>
                    <Button intent=Intent::Puzzles label=Phrase("Puzzles") icon=icon::BULB class="quiet" />
                </div>
                <div hidden=move || !has_board.get()>
                    <Button intent=Intent::Open(Sheet::HowToPlay) label=Phrase("How to play") icon=icon::HELP class="quiet" />
                </div>
            </header>
            <div class="notices" aria-live="polite">
                <Missed way_back=Intent::JoinFriend />
            </div>
            <Show when=is(Phase::Review) fallback=Caption>
                <Players />
            </Show>
            <News />
            <Toast sheet=None />
            <Show when=move || has_board.get()>
                <Board has_coordinates=true />
            </Show>
            <Show when=is(Phase::Review)>
                <Steps />
                <Share />
            </Show>
            <Show when=is(Phase::Games) fallback=Actions>
                <Library />
            </Show>
            <Show when=is(Phase::Puzzle)>
                <ChoosePuzzle />
            </Show>
            <HowToPlay />
            <Question />
        </main>
    }
}

#[component]
fn Caption() -> impl IntoView {
    let moves = part(|it| Some(it.puzzle.clone()).filter(|moves| !moves.is_empty()));
    view! {
        <p class="caption" class:puzzle=move || moves.read().is_some() data-moves=moves prop:textContent=part(|it| it.caption.clone())></p>
    }
}
