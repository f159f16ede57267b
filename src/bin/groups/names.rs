//! The host's list of everyone, and their corrections to it.

use leptos::html::H2;
use leptos::prelude::*;
use noughts::screen::group::NameRow;
use noughts::screen::{GroupIntent, Intent, Phrase, Sheet};
use noughts_core::identity::Name;
use noughts_core::table::charter::Decree;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, HtmlInputElement};

use crate::parts::{line, part};
use crate::ui::components::actions::ActionButton;
use crate::ui::components::button::{Button, press};
use crate::ui::components::face::Badge;
use crate::ui::components::icon::{self, Icon};
use crate::ui::components::sheets::sheet::Dialog;
use crate::ui::context::{use_act, words};
use crate::ui::text::characters;

const TICK: &str = "M5 13l5 5 9-12";

#[component]
pub fn Names() -> impl IntoView {
    let names = part(|it| it.hosting.names.clone());
    // A row that changes in any way is a new one, so a tap meant for the old cannot land on it.
    let key = |row: &NameRow| (row.id, row.remove.clone(), row.detail.clone());
    let (is_hidden, title) = (part(|it| !it.hosting.shows_names), NodeRef::<H2>::new());
    // On a phone it opens out of sight, and the focus brings it in. It must be drawn first.
    let reveal = move || spawn_local(async move { _ = title.get_untracked().map(|it| it.focus()) });
    Effect::watch(
        move || is_hidden.get(),
        move |is_hidden, _, _| _ = (!is_hidden).then(reveal),
        false,
    );
    view! {
        <section class="card names" hidden=is_hidden>
            <h2 node_ref=title tabindex="-1" prop:textContent=words(Phrase("Names"))></h2>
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

fn row(row: NameRow) -> impl IntoView {
    let ask = |intent| press(Intent::Group(intent));
    let approve = row.unapproved.map(|name| {
        view! {
            <button class="bare approve" title=Phrase("Approve").text() aria-label=row.approve on:click=ask(GroupIntent::Approve(row.id, name))>
                <Icon shape=TICK />
            </button>
        }
    });
    let (decree, label) = match row.is_removed {
        true => (Decree::Admit(row.id), Phrase("Undo")),
        false => (Decree::Remove(row.id), Phrase("Remove")),
    };
    view! {
        <li data-removed=row.is_removed>
            <Badge who=row.who />
            <small>{row.detail}</small>
            {approve}
            <button class="quiet bare edit" hidden=row.is_removed aria-label=row.edit on:click=ask(GroupIntent::Edit(row.id))>
                <Icon shape=icon::PENCIL />
            </button>
            <button class="quiet remove" aria-label=row.remove on:click=ask(GroupIntent::Decree(decree))>{label.text()}</button>
        </li>
    }
}

#[component]
pub fn Pupil() -> impl IntoView {
    let (edited, others) = (
        part(|it| it.hosting.edited.clone()),
        part(|it| it.hosting.namesakes.clone()),
    );
    let name = line(|it| it.hosting.edited.as_ref().map_or("", |it| &it.1));
    let rename = move |name| {
        edited.get_untracked().map_or(Intent::Close, |(id, _)| {
            Intent::Group(GroupIntent::Name(Some(id), name))
        })
    };
    view! {
        <Dialog sheet=Sheet::Pupil title=Phrase("Change name")>
            <NameField label=Phrase("Their name") value=name rename=Callback::new(rename) />
            <Button intent=Intent::Close label=Phrase("Done") />
            <p hidden=move || others.read().is_empty() prop:textContent=words(Phrase("Or are they the same person as one of these?"))></p>
            <div class="row">{move || others.get().into_iter().map(|action| view! { <ActionButton action /> }).collect_view()}</div>
        </Dialog>
    }
}

/// Leaving it, or Enter, saves what was typed.
#[component]
pub fn NameField(
    label: Phrase,
    value: ReadSignal<String>,
    rename: Callback<Name, Intent>,
) -> impl IntoView {
    let act = use_act();
    let change = move |event: Event| {
        let field: HtmlInputElement = event_target(&event);
        match Name::typed(&field.value(), characters) {
            Some(name) => {
                field.set_value(name.as_str());
                act.run(rename.run(name));
            }
            None => field.set_value(&value.get_untracked()),
        }
    };
    view! {
        <label class="name">
            <b prop:textContent=words(label)></b>
            <input prop:value=value dir="auto" autocomplete="off" enterkeyhint="done" on:change=change />
        </label>
    }
}
