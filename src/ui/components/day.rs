//! A date, as the reader's language writes it.

use js_sys::{Date, Object, Reflect};
use leptos::prelude::*;

use crate::ui::context::select;

/// `at` is in milliseconds since 1970, or 0 if it is not known.
#[component]
pub fn Day(at: u64) -> impl IntoView {
    let day = select(move |screen| {
        let options = Object::new();
        _ = Reflect::set(&options, &"dateStyle".into(), &"medium".into());
        String::from(
            Date::new(&(at as f64).into()).to_locale_date_string(&screen.language, &options),
        )
    });
    (at > 0).then(|| view! { " " <span class="day" prop:textContent=day></span> })
}
