//! The handle through which components read the model and raise intents.
//!
//! Leptos compiles its rendering code afresh for each closure type. Every binding comes from
//! [`Page::bind`], so the whole page shares a few closure types and the download stays small.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MouseEvent};

use super::cues::Cues;
use super::intent::Intent;
use super::model::Model;

/// Brings one signal up to date with the model.
type Binding = Box<dyn FnMut(&Model) + Send + Sync>;

#[derive(Clone, Copy)]
pub struct Page {
    model: StoredValue<Model>,
    bindings: StoredValue<Vec<Binding>>,
}

impl Page {
    pub fn new() -> Page {
        Page {
            model: StoredValue::new(Model::new()),
            bindings: StoredValue::new(Vec::new()),
        }
    }

    #[inline(never)]
    pub fn peek(self) -> impl std::ops::Deref<Target = Model> {
        self.model.read_value()
    }

    /// The only way in which the model changes.
    pub fn update(self, change: impl FnOnce(&mut Model)) {
        self.update_boxed(Box::new(change));
    }

    fn update_boxed(self, change: Box<dyn FnOnce(&mut Model) + '_>) {
        let mut model = self.model.write_value();
        let before = Cues::of(&model);
        change(&mut model);
        model.drop_stale_question();
        for binding in self.bindings.write_value().iter_mut() {
            binding(&model);
        }
        Cues::of(&model).give(before);
    }

    /// Follows part of the model for the life of the page, and wakes its readers only when that
    /// part differs. A move changes few parts, and comparing costs far less than an effect or memo.
    #[inline(never)]
    pub fn bind<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        pick: Box<dyn Fn(&Model) -> T + Send + Sync>,
    ) -> impl Fn() -> T + Copy + Send {
        let mut last = pick(&self.peek());
        let signal = RwSignal::new(last.clone());
        self.bindings.write_value().push(Box::new(move |model| {
            let value = pick(model);
            if value != last {
                last = value.clone();
                signal.set(value);
            }
        }));
        move || signal.get()
    }

    /// Binds text or an attribute to the model.
    pub fn text(self, pick: fn(&Model) -> String) -> impl Fn() -> String + Copy + Send {
        self.bind(Box::new(pick))
    }

    /// Binds a boolean attribute to the model.
    pub fn flag(self, pick: fn(&Model) -> bool) -> impl Fn() -> bool + Copy + Send {
        self.bind(Box::new(pick))
    }

    /// Like [`Page::text`], for a component that is about one `item`.
    pub fn text_of<T: Copy + Send + Sync + 'static>(
        self,
        item: T,
        pick: fn(&Model, T) -> String,
    ) -> impl Fn() -> String + Send {
        self.bind(Box::new(move |model| pick(model, item)))
    }

    /// Like [`Page::flag`], for a component that is about one `item`.
    pub fn flag_of<T: Copy + Send + Sync + 'static>(
        self,
        item: T,
        pick: fn(&Model, T) -> bool,
    ) -> impl Fn() -> bool + Send {
        self.bind(Box::new(move |model| pick(model, item)))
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
