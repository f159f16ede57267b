//! Views that are built as soon as they are made, and stay for the life of the page.
//!
//! A Leptos view has a type that spells out everything in it, and so has the state that it keeps.
//! Passing those up through every component would add a twentieth to the download.

use std::cell::RefCell;

use leptos::prelude::*;
use leptos::tachys::html::attribute::Attribute;
use leptos::tachys::html::attribute::any_attribute::AnyAttribute;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::view::{Position, PositionState};
use noughts::screen::Screen;
use wasm_bindgen::JsCast;
use web_sys::{Element, Node};

use crate::ui::stage;
use crate::ui::watch::watch;

/// Has only to be put in its place.
pub struct Built<T>(T);

/// What a component returns.
pub fn built(view: impl IntoView) -> Built<Node> {
    let nodes = fragment();
    append(nodes.unchecked_ref(), view);
    Built(nodes)
}

/// A list that never changes.
pub fn each<V: IntoView>(views: impl IntoIterator<Item = V>) -> Built<Node> {
    let nodes = fragment();
    for view in views {
        append(nodes.unchecked_ref(), view);
    }
    Built(nodes)
}

/// A list that is made afresh when it changes, since `For` would add 2.5 KB to the download. It
/// must be all that its element holds.
pub fn rows<T: Clone + PartialEq + 'static, V: IntoView + 'static>(
    pick: fn(&Screen) -> &[T],
    row: fn(usize, T) -> V,
) -> Built<Content> {
    content(Box::new(move |list| {
        let (list, shown) = (list.clone(), RefCell::new((Vec::new(), Vec::new())));
        stage::follow(Box::new(move |screen| {
            let (items, states) = &mut *shown.borrow_mut();
            if items != pick(screen) {
                *items = pick(screen).to_vec();
                states.clear();
                list.set_text_content(None);
                for (index, item) in items.iter().cloned().enumerate() {
                    let mut state = row(index, item).build();
                    state.mount(&list, None);
                    states.push(state);
                }
            }
        }));
    }))
}

/// Has `fill` write all that an element holds, and again whenever something that it read changes.
pub fn content(fill: Fill) -> Built<Content> {
    Built(Content(Some(fill)))
}

#[inline(never)]
fn fragment() -> Node {
    document().create_document_fragment().into()
}

fn append(parent: &Element, view: impl IntoView) {
    let mut state = view.build();
    state.mount(parent, None);
    // Dropping it would stop the view's effects and listeners.
    std::mem::forget(state);
}

type Fill = Box<dyn Fn(&Element) + Send>;

pub struct Content(Option<Fill>);

impl Mountable for Content {
    #[inline(never)]
    fn mount(&mut self, parent: &Element, _: Option<&Node>) {
        if let Some(fill) = self.0.take() {
            let parent = parent.clone();
            watch(Box::new(move || fill(&parent)));
        }
    }

    fn unmount(&mut self) {}

    fn insert_before_this(&self, _: &mut dyn Mountable) -> bool {
        false
    }

    fn elements(&self) -> Vec<Element> {
        Vec::new()
    }
}

impl<T: Mountable> Render for Built<T> {
    type State = T;

    fn build(self) -> T {
        self.0
    }

    fn rebuild(self, _: &mut T) {}
}

// Leptos asks the rest of every view. It is for attributes on components and for servers.

impl<T: Mountable + Send + 'static> AddAnyAttr for Built<T> {
    type Output<A: Attribute> = Self;

    fn add_any_attr<A: Attribute>(self, _: A) -> Self::Output<A> {
        self
    }
}

impl<T: Mountable + Send + 'static> RenderHtml for Built<T> {
    type AsyncOutput = Self;
    type Owned = Self;
    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn to_html_with_buf(
        self,
        _: &mut String,
        _: &mut Position,
        _: bool,
        _: bool,
        _: Vec<AnyAttribute>,
    ) {
    }

    fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) -> T {
        self.0
    }

    fn into_owned(self) -> Self {
        self
    }
}
