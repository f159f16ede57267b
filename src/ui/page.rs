//! The handle through which components read the model and raise intents.
//!
//! Leptos compiles its rendering code afresh for each closure type. The bindings here take plain
//! function pointers, so the whole page shares a few closure types and the download stays small.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MouseEvent};

use super::cues::Cues;
use super::intent::Intent;
use super::model::Model;

#[derive(Clone, Copy)]
pub struct Page(RwSignal<Model>);

impl Page {
    pub fn new() -> Page {
        Page(RwSignal::new(Model::new()))
    }

    /// Subscribes the binding that calls it, if any.
    #[inline(never)]
    pub fn model(self) -> impl std::ops::Deref<Target = Model> {
        self.0.read()
    }

    #[inline(never)]
    pub fn peek(self) -> impl std::ops::Deref<Target = Model> {
        self.0.read_untracked()
    }

    /// The only way in which the model changes.
    pub fn update(self, change: impl FnOnce(&mut Model)) {
        self.update_boxed(Box::new(change));
    }

    fn update_boxed(self, change: Box<dyn FnOnce(&mut Model) + '_>) {
        let mut model = self.0.write();
        let before = Cues::of(&model);
        change(&mut model);
        model.drop_stale_question();
        Cues::of(&model).give(before);
    }

    /// Binds text or an attribute to the model.
    pub fn text(self, pick: fn(&Model) -> String) -> impl Fn() -> String + Copy + Send {
        move || pick(&self.model())
    }

    /// Like [`Page::text`], but wakes its readers only when the text differs.
    pub fn memo(self, pick: fn(&Model) -> String) -> impl Fn() -> String + Copy + Send {
        let memo = Memo::new(move |_| pick(&self.model()));
        move || memo.get()
    }

    /// Binds a boolean attribute to the model.
    pub fn flag(self, pick: fn(&Model) -> bool) -> impl Fn() -> bool + Copy + Send {
        move || pick(&self.model())
    }

    /// Like [`Page::text`], for a component that is about one `item`.
    pub fn text_of<T: Copy + Send>(
        self,
        item: T,
        pick: fn(&Model, T) -> String,
    ) -> impl Fn() -> String + Send {
        move || pick(&self.model(), item)
    }

    /// Like [`Page::flag`], for a component that is about one `item`.
    pub fn flag_of<T: Copy + Send>(
        self,
        item: T,
        pick: fn(&Model, T) -> bool,
    ) -> impl Fn() -> bool + Send {
        move || pick(&self.model(), item)
    }

    /// A click handler.
    pub fn on(self, intent: Intent) -> impl Fn(MouseEvent) + Copy {
        move |_| intent.carry_out(self)
    }

    /// Handles every such event that reaches the window, for the life of the page.
    pub fn listen(self, event: &str, handle: fn(Page, Event)) {
        let listener = Closure::<dyn FnMut(Event)>::new(move |event| handle(self, event));
        _ = window().add_event_listener_with_callback(event, listener.as_ref().unchecked_ref());
        listener.forget();
    }
}
