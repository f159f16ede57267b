//! Browser features that may be missing or refused: the clipboard and share sheet on plain http,
//! sound before the first tap, vibration on iOS. The game goes on without any of them.

use std::cell::OnceCell;

use js_sys::{Array, Date, Object, Promise, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AudioContext, Blob, BlobPropertyBag, Event, HtmlElement, HtmlInputElement, Url};

const NOTE_SECONDS: f64 = 0.11;
const BUZZ_MS: u32 = 40;

// Declared here with `catch`, because web-sys would trap where one is missing.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = document, js_name = execCommand)]
    fn exec_command(command: &str) -> Result<bool, JsValue>;
    #[wasm_bindgen(catch, js_namespace = navigator, js_name = share)]
    fn open_share_sheet(data: &Object) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = navigator)]
    fn vibrate(ms: u32) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"])]
    fn persist() -> Result<Promise, JsValue>;
}

thread_local! {
    static SPEAKER: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// Handles every such event that reaches the window, for the life of the page.
pub fn listen(event: &str, handle: impl Fn(Event) + 'static) {
    let listener = Closure::<dyn Fn(Event)>::wrap(Box::new(handle)).into_js_value();
    _ = window().add_event_listener_with_callback(event, listener.unchecked_ref());
}

/// Reports whether the link really reached the clipboard.
pub fn copy(link: String, report: impl FnOnce(bool) + 'static) {
    let written = write_text(&link).map(JsFuture::from);
    spawn_local(async move {
        let done = match written {
            Ok(written) => written.await.is_ok(),
            Err(_) => false,
        };
        report(done || copy_by_selecting(&link) == Some(true));
    });
}

/// The only way on plain http.
fn copy_by_selecting(link: &str) -> Option<bool> {
    let focused = find(":focus");
    let field: HtmlInputElement = document().create_element("input").ok()?.unchecked_into();
    field.set_value(link);
    // Or a phone would bring up its keyboard.
    field.set_read_only(true);
    field.set_class_name("offstage");
    find("dialog[open]")
        .or(find("main"))?
        .append_child(&field)
        .ok()?;
    _ = field.focus();
    field.select();
    let done = exec_command("copy").ok();
    field.remove();
    _ = focused.map(|it| it.focus());
    done
}

pub fn can_share() -> bool {
    let navigator = Reflect::get(&window(), &"navigator".into());
    navigator
        .and_then(|navigator| Reflect::get(&navigator, &"share".into()))
        .is_ok_and(|share| share.is_function())
}

pub fn share(message: &str, link: &str) {
    let data = Object::new();
    _ = Reflect::set(&data, &"text".into(), &message.into());
    _ = Reflect::set(&data, &"url".into(), &link.into());
    // Cancelling the sheet rejects the promise. A future absorbs that, even when dropped.
    drop(open_share_sheet(&data).map(JsFuture::from));
}

/// Has the browser save `text` as a file.
pub fn download(name: &str, media_type: &str, text: &str) -> Option<()> {
    let options = BlobPropertyBag::new();
    options.set_type(&format!("{media_type};charset=utf-8"));
    let file = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options).ok()?;
    let link = document().create_element("a").ok()?;
    link.set_attribute("href", &Url::create_object_url_with_blob(&file).ok()?)
        .ok()?;
    link.set_attribute("download", name).ok()?;
    link.unchecked_ref::<HtmlElement>().click();
    Some(())
}

/// Such as `2026-01-31`, by this device's calendar.
pub fn today() -> String {
    day_of(&Date::new_0())
}

pub fn day_of(date: &Date) -> String {
    format!(
        "{}-{:02}-{:02}",
        date.get_full_year(),
        date.get_month() + 1,
        date.get_date()
    )
}

/// Asks the browser not to clear this site's storage when it is short of space. Firefox alone
/// would put the question to the player, and nothing but its name tells that beforehand.
pub fn ask_to_keep_storage() {
    if window()
        .navigator()
        .user_agent()
        .is_ok_and(|it| !it.contains("Firefox/"))
    {
        drop(persist().map(JsFuture::from));
    }
}

/// Browsers allow sound only once it has been started from a tap or a key press.
pub fn unlock_sound() {
    SPEAKER.with(|speaker| {
        if let Some(speaker) = speaker.get_or_init(|| AudioContext::new().ok()) {
            drop(speaker.resume().map(JsFuture::from));
        }
    });
}

/// Plays notes, given in hertz, one after another, and buzzes.
pub fn chime(notes: &[f32]) {
    let speaker = SPEAKER.with(|speaker| speaker.get().cloned().flatten());
    let Some(speaker) = speaker.filter(|_| !notes.is_empty()) else {
        return;
    };
    _ = vibrate(BUZZ_MS);
    let mut start = speaker.current_time();
    for &pitch in notes {
        _ = pluck(&speaker, pitch, start);
        start += NOTE_SECONDS;
    }
}

fn pluck(speaker: &AudioContext, pitch: f32, start: f64) -> Result<(), JsValue> {
    let (tone, volume) = (speaker.create_oscillator()?, speaker.create_gain()?);
    tone.frequency().set_value(pitch);
    volume.gain().set_value(0.15);
    volume
        .gain()
        .set_target_at_time(0.0, start, NOTE_SECONDS / 2.0)?;
    tone.connect_with_audio_node(&volume)?
        .connect_with_audio_node(&speaker.destination())?;
    tone.start_with_when(start)?;
    tone.stop_with_when(start + NOTE_SECONDS * 4.0)
}
