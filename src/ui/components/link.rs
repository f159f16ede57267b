//! A link to copy, share or scan.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};
use qrcodegen::{QrCode, QrCodeEcc, QrSegment};

use super::button::Button;
use super::line::{Line, sentence};
use crate::ui::context::{text, words};

/// The blank margin that scanners need, in modules.
const QUIET_ZONE: usize = 4;

#[component]
pub fn RoomLink() -> impl IntoView {
    let link = text(|screen| &screen.invite.link);
    view! {
        <Qr link label=Phrase("QR code of the invitation") />
        <Line class="hint" text=text(|screen| &screen.invite.hint) />
        <LinkField link label=words(Phrase("Room link"))>
            <Button intent=Intent::Copy label=Phrase("Copy link") />
            <Button intent=Intent::Share label=Phrase("Share") />
        </LinkField>
    }
}

/// `children` are its buttons. If they fail to copy it, it is selected, to be copied by hand.
#[component]
pub fn LinkField(
    link: ReadSignal<String>,
    label: ReadSignal<String>,
    children: Children,
) -> impl IntoView {
    let (failure, field) = (
        text(|screen| &screen.invite.failure),
        NodeRef::<leptos::html::Input>::new(),
    );
    Effect::new(move || {
        if let Some(field) = field.get().filter(|_| !failure.read().is_empty()) {
            // By then its sheet is open.
            request_animation_frame(move || {
                _ = field.focus();
                field.select();
            });
        }
    });
    view! {
        <div class="link">
            <input readonly node_ref=field aria-label=label prop:value=link />
            {children()}
            <p aria-live="polite" inner_html=sentence(failure)></p>
        </div>
    }
}

/// An image and not markup, since extensions that darken a page would recolour that.
#[component]
pub fn Qr(link: ReadSignal<String>, label: Phrase) -> impl IntoView {
    let image = Memo::new(move |_| qr_image(&link.read()));
    view! { <img class="qr" alt=words(label) hidden=move || image.read().is_none() src=image /> }
}

/// Always black on white, which is all that some cameras can read.
fn qr_image(link: &str) -> Option<String> {
    let segment = (!link.is_empty()).then(|| QrSegment::make_bytes(link.as_bytes()))?;
    let code = QrCode::encode_segments(&[segment], QrCodeEcc::Low).ok()?;
    let modules = code.size() as usize;
    let side = modules + 2 * QUIET_ZONE;
    let mut path = String::new();
    for y in 0..modules {
        for x in (0..modules).filter(|&x| code.get_module(x as i32, y as i32)) {
            path += &format!("M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
        }
    }
    Some(format!(
        "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}' shape-rendering='crispEdges'>\
         <path fill='white' d='M0 0h{side}v{side}H0z'/><path d='{path}'/></svg>"
    ))
}
