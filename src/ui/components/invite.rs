//! The invitation: the room's link, as a QR code and to copy or share.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};
use qrcodegen::{QrCode, QrCodeEcc, QrSegment};

use super::button::Button;
use super::line::{Line, sentence};
use crate::ui::context::{text, words};

/// The blank margin that scanners need, in modules.
const QUIET_ZONE: usize = 4;

#[component]
pub fn Invite(hidden: Memo<bool>) -> impl IntoView {
    let link = text(|screen| &screen.invite.link);
    let code = Memo::new(move |_| qr_code(&link.read()));
    let copied = text(|screen| &screen.invite.copied);
    view! {
        <section class="card invite" aria-label=words(Phrase("Invitation")) hidden=hidden>
            <div class="ask">
                <Button intent=Intent::Invite label=Phrase("Invite a friend") class="primary" />
                <Line class="hint" text=text(|screen| &screen.invite.hint) />
            </div>
            <div class="qr" role="img" aria-label=words(Phrase("QR code of the invitation")) inner_html=code></div>
            <div class="link">
                <input readonly aria-label=words(Phrase("Room link")) prop:value=link />
                <Button intent=Intent::Copy label=Phrase("Copy link") />
                <Button intent=Intent::Share label=Phrase("Share") />
            </div>
            <p class="copied" aria-live="polite" inner_html=sentence(copied)></p>
        </section>
    }
}

/// An SVG made of numbers only, so it is safe as markup.
pub fn qr_code(link: &str) -> String {
    if link.is_empty() {
        return String::new();
    }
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
