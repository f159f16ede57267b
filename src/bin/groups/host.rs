//! The host's controls.

use leptos::prelude::*;
use noughts::screen::group::Request;
use noughts::screen::{GroupIntent, Intent, Phrase, fill, sentence_html};
use noughts_core::table::TurnLimit;
use noughts_core::table::charter::{Decree, Length};

use crate::lists::Code;
use crate::names::NameField;
use crate::parts::{line, part};
use crate::ui::components::actions::ActionButton;
use crate::ui::components::button::Button;
use crate::ui::components::games::Picker;
use crate::ui::components::line::{Line, sentence};
use crate::ui::components::link::RoomLink;
use crate::ui::context::{offered, select, use_act, words};

#[component]
pub fn HostControls() -> impl IntoView {
    let decree = |decree| Intent::Group(GroupIntent::Decree(decree));
    let number = move |phrase: Phrase, number: u32| select(move |_| fill(phrase, &[&number]));
    let limit = move |limit: TurnLimit| {
        let label = number(Phrase("{0} s"), limit.seconds()?);
        Some(view! { <Button intent=Intent::TurnLimit(limit) label is_choice=true /> })
    };
    let length = move |length: Length| {
        view! { <Button intent=decree(Decree::Length(length)) label=number(Phrase("{0} min"), length.minutes()) is_choice=true /> }
    };
    let (playoff, act) = (Intent::Group(GroupIntent::TogglePlayoff), use_act());
    let has_playoff = offered(|it| it.is_chosen(&Intent::Group(GroupIntent::TogglePlayoff)));
    view! {
        <section class="card host">
            <h2 inner_html=sentence(line(|it| &it.hosting.title))></h2>
            <div class="setup" hidden=select(|screen| !screen.can_choose_game)>
                <Picker />
                <fieldset class="row">
                    <legend prop:textContent=words(Phrase("Time for each turn"))></legend>
                    {TurnLimit::FOR_A_TURN.into_iter().filter_map(limit).collect_view()}
                </fieldset>
                <fieldset class="row">
                    <legend prop:textContent=words(Phrase("Length"))></legend>
                    {Length::ALL.into_iter().map(length).collect_view()}
                    <label class="tick">
                        <input type="checkbox" prop:checked=has_playoff on:change=move |_| act.run(playoff.clone()) />
                        <span prop:textContent=words(Phrase("Play-off"))></span>
                    </label>
                </fieldset>
            </div>
            <Button intent=decree(Decree::Start) label=Phrase("Start") class="primary" />
            <Button intent=decree(Decree::Pause(false)) label=Phrase("Resume") class="primary" />
            <Line class="hint" text=line(|it| &it.here) />
            <Line class="hint" text=line(|it| &it.hosting.note) />
            <div class="row">
                <Button intent=decree(Decree::Pause(true)) label=Phrase("Pause") />
                <Button intent=decree(Decree::AddTime) label=Phrase("Add 5 minutes") />
                <Button intent=Intent::Group(GroupIntent::End) label=Phrase("End now") />
                <Button intent=Intent::Group(GroupIntent::BigScreen) label=Phrase("Big screen") />
                <Button intent=Intent::Group(GroupIntent::ToggleNames) label=line(|it| &it.hosting.names_button) is_choice=true />
                <Button intent=Intent::Group(GroupIntent::ToggleLock) label=Phrase("Lock room") is_choice=true />
                <Button intent=Intent::Group(GroupIntent::TogglePlaying) label=Phrase("I play too") is_choice=true />
            </div>
        </section>
    }
}

#[component]
pub fn WayIn() -> impl IntoView {
    let name = |name| Intent::Group(GroupIntent::Name(None, name));
    view! {
        <section class="card way-in" aria-label=words(Phrase("Invitation"))>
            <NameField label=Phrase("Group name") value=line(|it| &it.name) rename=Callback::new(name) />
            <Code />
            <RoomLink />
        </section>
    }
}

#[component]
pub fn Requests() -> impl IntoView {
    let requests = part(|it| it.hosting.requests.clone());
    let request = |Request { text, answers }| {
        view! {
            <div class="notice">
                <p inner_html=sentence_html(&text)></p>
                {answers.into_iter().map(|action| view! { <ActionButton action /> }).collect_view()}
            </div>
        }
    };
    view! {
        <div class="requests" aria-live="polite" hidden=move || requests.read().is_empty()>
            <For each=move || requests.get() key=|it| format!("{:?}", it.answers) children=request />
        </div>
    }
}
