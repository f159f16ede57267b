//! Puts changing text on the page.
//!
//! A browser that translates the page swaps its text nodes for elements, after which updating
//! those nodes shows nothing. So an element's whole content is replaced each time.

use leptos::prelude::*;
use web_sys::Element;

use super::built::{Built, Content, built, content};
use super::part::Text;

/// More characters than any generated name has.
const LONG_NAME: usize = 16;

/// A paragraph, which the stylesheet hides while it is empty.
#[component]
pub fn Line(text: Text, #[prop(optional)] class: &'static str) -> impl IntoView {
    built(view! { <p class=class>{say(text)}</p> })
}

/// All that an element holds: `<p>{say(text)}</p>`.
#[inline(never)]
pub fn say(text: Text) -> Built<Content> {
    content(Box::new(move |element| write(element, &text.read())))
}

/// The same for markup, which must hold nothing that anyone has typed.
#[inline(never)]
pub fn markup(html: Text) -> Built<Content> {
    content(Box::new(move |element| {
        element.set_inner_html(&html.read())
    }))
}

/// The names in a sentence are marked not to be translated.
fn write(element: &Element, text: &str) {
    element.set_text_content(None);
    let mut piece = String::new();
    for c in text.chars() {
        match c {
            '\u{2068}' => _ = element.append_with_str_1(&std::mem::take(&mut piece)),
            '\u{2069}' => _ = append_name(element, &std::mem::take(&mut piece)),
            _ => piece.push(c),
        }
    }
    if !piece.is_empty() {
        _ = element.append_with_str_1(&piece);
    }
}

fn append_name(element: &Element, name: &str) -> Option<()> {
    let isolated = document().create_element("bdi").ok()?;
    isolated.set_attribute("translate", "no").ok()?;
    if name.chars().count() > LONG_NAME {
        isolated.set_attribute("class", "long").ok()?;
    }
    isolated.set_text_content(Some(name));
    element.append_with_node_1(&isolated).ok()
}
