//! The host's controls, and the panel of names.

use leptos::prelude::*;
use noughts::screen::group::{GroupEffect, NameRow};
use noughts::screen::{GroupIntent, Intent, Phrase, fill, group};
use noughts_core::table::TurnLimit;
use noughts_core::table::charter::{Decree, Length};

use crate::net;
use crate::ui::components::button::{Button, press};
use crate::ui::components::face::Badge;
use crate::ui::components::games::Picker;
use crate::ui::components::line::sentence;
use crate::ui::context::{select, text, words};
use crate::ui::device;
use crate::ui::page::Page;

pub fn act(page: Page, intent: Intent) {
    let Intent::Group(intent) = intent else {
        return page.act(intent);
    };
    let effect = group::apply(&mut page.model.write(), intent);
    match effect {
        Some(GroupEffect::Send(command)) => net::send(command),
        Some(GroupEffect::Download(file)) => {
            _ = device::download("noughts-results.csv", "text/csv", &file)
        }
        Some(GroupEffect::OpenBigScreen) => {
            let link = format!("?screen{}", location().hash().unwrap_or_default());
            // With no opener it gets no copy of this tab's storage.
            _ = window().open_with_url_and_target_and_features(&link, "_blank", "noopener");
        }
        None => {}
    }
}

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
    view! {
        <section class="card host" hidden=select(|screen| !screen.group.is_host)>
            <h2 inner_html=sentence(text(|screen| &screen.group.host_title))></h2>
            <div class="setup" hidden=select(|screen| !screen.can_choose_game)>
                <Picker />
                <fieldset class="row">
                    <legend prop:textContent=words(Phrase("Time for each turn"))></legend>
                    {TurnLimit::ALL.into_iter().filter_map(limit).collect_view()}
                </fieldset>
                <fieldset class="row">
                    <legend prop:textContent=words(Phrase("Length"))></legend>
                    {Length::ALL.into_iter().map(length).collect_view()}
                </fieldset>
            </div>
            <Button intent=decree(Decree::Start) label=Phrase("Start") class="primary" />
            <div class="row">
                <Button intent=Intent::Group(GroupIntent::BigScreen) label=Phrase("Big screen") />
                <Button intent=Intent::Group(GroupIntent::ToggleNames) label=text(|screen| &screen.group.names_button) is_choice=true />
                <Button intent=Intent::Group(GroupIntent::ToggleLock) label=Phrase("Lock room") is_choice=true />
                <Button intent=Intent::Group(GroupIntent::TogglePlaying) label=Phrase("I play too") is_choice=true />
                <Button intent=Intent::Group(GroupIntent::Download) label=Phrase("Download results") />
                <Button intent=Intent::Group(GroupIntent::End) label=Phrase("End now") />
            </div>
        </section>
    }
}

#[component]
pub fn Names() -> impl IntoView {
    let row = move |row: NameRow| {
        let ask = |intent| press(Intent::Group(intent));
        let approve = row.unapproved.map(|name| {
            view! { <button aria-label=row.approve on:click=ask(GroupIntent::Approve(row.id, name))>{Phrase("Approve").text()}</button> }
        });
        view! {
            <li>
                <Badge who=row.who />
                <small>{row.detail}</small>
                {approve}
                <button class="quiet" aria-label=row.remove on:click=ask(GroupIntent::Decree(Decree::Remove(row.id)))>{Phrase("Remove").text()}</button>
            </li>
        }
    };
    let names = select(|screen| screen.group.names.clone());
    // A row that changes in any way is a new one, so a tap meant for the old cannot land on it.
    let key = |row: &NameRow| (row.id, row.remove.clone(), row.detail.clone());
    view! {
        <section class="card names" hidden=select(|screen| !screen.group.shows_names)>
            <h2 prop:textContent=words(Phrase("Names"))></h2>
            <div class="row">
                <Button intent=Intent::Group(GroupIntent::ToggleApproval) label=Phrase("Check typed names first") is_choice=true />
                <Button intent=Intent::Group(GroupIntent::ApproveAll) label=Phrase("Approve all") />
            </div>
            <ul>
                <For each=move || names.get() key children=row />
            </ul>
        </section>
    }
}
