//! Notifications from a hidden tab. The service worker shows them, since Android lets no page do so.

use js_sys::{Object, Promise, Reflect};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Notification, js_name = requestPermission)]
    fn request_permission() -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "serviceWorker"], js_name = getRegistration)]
    async fn registration() -> Result<JsValue, JsValue>;

    type Registration;
    #[wasm_bindgen(catch, method, js_name = showNotification)]
    async fn show(this: &Registration, title: &str, options: &Object) -> Result<JsValue, JsValue>;
}

/// `None` where there are none to be had, as on plain http or in a tab on iOS.
pub fn is_allowed() -> Option<bool> {
    let class = Reflect::get(&window(), &"Notification".into()).ok()?;
    let permission = Reflect::get(&class, &"permission".into()).ok()?;
    window()
        .is_secure_context()
        .then(|| permission == "granted")
}

pub async fn ask() -> bool {
    match request_permission() {
        Ok(answer) => JsFuture::from(answer).await.is_ok_and(|it| it == "granted"),
        Err(_) => false,
    }
}

/// It replaces this room's last one, and a tap on it leads back here.
pub fn show(title: String) {
    let options = Object::new();
    let here = window().location().href().unwrap_or_default();
    _ = Reflect::set(&options, &"tag".into(), &here.into());
    _ = Reflect::set(&options, &"renotify".into(), &true.into());
    _ = Reflect::set(&options, &"body".into(), &"Noughts".into());
    spawn_local(async move {
        if let Ok(registration) = registration().await {
            _ = registration
                .unchecked_ref::<Registration>()
                .show(&title, &options)
                .await;
        }
    });
}
