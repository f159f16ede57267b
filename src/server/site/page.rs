//! Fills in what the page needs to know about this server, and writes its security policy.

use axum::http::{HeaderName, Uri, header};
use base64::prelude::*;
use sha2::{Digest, Sha256};

use super::asset::Asset;
use super::html::{Meta, inline_blocks};

pub const PAGE: &str = "index.html";

const SIGNAL: Meta = Meta("name", "noughts-signal");
const STUN: Meta = Meta("name", "noughts-stun");
const INVITE: Meta = Meta("name", "noughts-invite");
const LAN: Meta = Meta("name", "noughts-lan");
const PREVIEW_IMAGE: Meta = Meta("property", "og:image");

const PERMISSIONS_POLICY: HeaderName = HeaderName::from_static("permissions-policy");

/// Who the page is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Audience {
    /// Opened on localhost, so it needs another address to invite people to.
    ThisComputer,
    /// Has no business knowing the server's address on its private network.
    Anyone,
}

pub struct PageSettings {
    /// STUN URLs, separated by spaces. The page replaces `{host}` by the host it came from.
    pub stun: String,
    pub public_url: Option<String>,
    pub lan_url: Option<String>,
}

impl PageSettings {
    pub fn render(&self, template: &[u8], audience: Audience) -> Asset {
        let lan_url = self
            .lan_url
            .as_deref()
            .filter(|_| audience == Audience::ThisComputer);

        // Browsers hash inline code after turning its line ends into plain newlines.
        let mut html = String::from_utf8_lossy(template).replace("\r\n", "\n");
        html = STUN.fill(&html, &self.stun);
        html = INVITE.fill(&html, self.public_url.as_deref().unwrap_or_default());
        html = LAN.fill(&html, lan_url.unwrap_or_default());
        // Most chat apps show a preview image only if its URL is absolute.
        if let Some(base) = &self.public_url
            && let Some(image) = PREVIEW_IMAGE.content(&html)
            && !image.contains("://")
        {
            html = PREVIEW_IMAGE.fill(&html, &format!("{base}{}", image.trim_start_matches("./")));
        }

        let policy = content_security_policy(&html);
        Asset::new(PAGE, html.into())
            .with_header(header::CONTENT_SECURITY_POLICY, &policy)
            .with_header(header::REFERRER_POLICY, "no-referrer")
            .with_header(
                PERMISSIONS_POLICY,
                "camera=(), geolocation=(), microphone=()",
            )
    }
}

/// Allows the page's own files, the inline code that it was built with, and nothing else.
fn content_security_policy(html: &str) -> String {
    let hashes = |element| -> String {
        let hash = |block| {
            format!(
                " 'sha256-{}'",
                BASE64_STANDARD.encode(Sha256::digest(block))
            )
        };
        inline_blocks(html, element).into_iter().map(hash).collect()
    };
    let (scripts, styles) = (hashes("script"), hashes("style"));
    let signalling = signalling_origin(html).unwrap_or_default();
    format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'{scripts}; \
         style-src 'self'{styles}; img-src 'self' data:; connect-src 'self'{signalling}; \
         manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
}

/// The source to allow, with its leading space, if the page was built to signal elsewhere.
fn signalling_origin(html: &str) -> Option<String> {
    let url: Uri = SIGNAL.content(html)?.parse().ok()?;
    Some(format!(" {}://{}", url.scheme()?, url.authority()?))
}
