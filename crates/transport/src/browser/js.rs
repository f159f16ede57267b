//! Small things that the browser provides: time, randomness, configuration and events.

use std::cell::Cell;

use js_sys::Date;
use noughts_authority::timing::Millis;
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn uptime() -> f64;
    /// From the browser's secure source.
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    pub fn fill_randomly(bytes: &mut [u8]);
}

/// The time for the endpoint. `performance.now()` may stand still while a device sleeps and the wall
/// clock may be set, so this runs with the first and jumps forward with the second. A false jump
/// only makes the endpoint check who is there.
pub fn now() -> Millis {
    thread_local! {
        /// The wall clock's lead over `performance.now()` when last read, and its jumps so far.
        static CLOCK: Cell<(f64, f64)> = const { Cell::new((f64::INFINITY, 0.0)) };
    }
    let uptime = uptime();
    let lead = Date::now() - uptime;
    let (last_lead, mut slept) = CLOCK.get();
    if lead - last_lead > 3_000.0 {
        slept += lead - last_lead;
    }
    CLOCK.set((lead, slept));
    (uptime + slept) as Millis
}

/// Milliseconds since 1970, by this device. Never compared with another's.
pub fn wall_clock() -> u64 {
    Date::now() as u64
}

/// The same, as a new array.
pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    fill_randomly(&mut bytes);
    bytes
}

/// The content of `<meta name=...>`, unless it is missing or empty.
pub fn meta(name: &str) -> Option<String> {
    let selector = format!("meta[name={name}]");
    let document = web_sys::window()?.document()?;
    let content = document
        .query_selector(&selector)
        .ok()??
        .get_attribute("content");
    content.filter(|content| !content.is_empty())
}

/// A callback that JavaScript may call for as long as this value lives.
pub type Handler = Closure<dyn Fn(JsValue)>;

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, event: &str, callback: impl Fn(JsValue) + 'static) {
    let callback = Handler::new(callback).into_js_value();
    _ = target.add_event_listener_with_callback(event, callback.unchecked_ref());
}

/// `undefined` if `object` has no such field, or is no object.
pub fn field(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or_default()
}
