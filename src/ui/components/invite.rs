//! The invitation: the room's link, as a QR code and to copy or share.

use leptos::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc, QrSegment};

use super::button::Button;
use crate::ui::intent::Intent;
use crate::ui::model::Model;
use crate::ui::page::Page;
use crate::ui::words;

/// The blank margin that scanners need, in modules.
const QUIET_ZONE: usize = 4;

#[component]
pub fn Invite(page: Page) -> impl IntoView {
    let link = page.text(|model| model.invitation.link.clone());
    let code = move || qr_code(&link());
    view! {
        <section class="card invite" hidden=page.flag(Model::is_outside)>
            <h2>"Invite a friend"</h2>
            <div class="qr" role="img" aria-label="QR code of the invitation" inner_html=code></div>
            <p class="hint">{page.text(words::reach)}</p>
            <label class="link">
                <span class="unseen">"Room link"</span>
                <input readonly prop:value=link />
            </label>
            <div class="row">
                <Button page intent=Intent::Share label="Share" class="primary" />
                <Button page intent=Intent::Copy label="Copy link" class="primary copy" />
            </div>
            <p class="copied" aria-live="polite">{page.text(words::copy_result)}</p>
        </section>
    }
}

/// An SVG made of numbers only, so it is safe as markup.
fn qr_code(link: &str) -> String {
    let segment = QrSegment::make_bytes(link.as_bytes());
    let Ok(code) = QrCode::encode_segments(&[segment], QrCodeEcc::Low) else {
        return String::new();
    };
    let modules = code.size() as usize;
    let side = modules + 2 * QUIET_ZONE;
    let mut svg = format!(r#"<svg viewBox="0 0 {side} {side}"><path d=""#);
    for y in 0..modules {
        for x in (0..modules).filter(|&x| code.get_module(x as i32, y as i32)) {
            svg += &format!("M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
        }
    }
    svg + r#""/></svg>"#
}
