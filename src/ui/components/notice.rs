//! A line about this browser or the other pages, with what can be done about it.

use leptos::prelude::*;
use noughts::screen::{self, Intent, Phrase, sentence_html};

use super::actions::ActionButton;
use super::button::Button;
use super::icon;

#[component]
pub fn Notice(notice: screen::Notice, #[prop(optional)] can_dismiss: bool) -> impl IntoView {
    let dismiss = Intent::Dismiss(notice.topic);
    view! {
        <div class="notice">
            <p inner_html=sentence_html(&notice.text)></p>
            {notice.action.map(|action| view! { <ActionButton action /> })}
            {can_dismiss.then(|| view! { <Button intent=dismiss label=Phrase("Got it") icon=icon::CLOSE class="quiet bare" /> })}
        </div>
    }
}
