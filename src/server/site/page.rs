//! Fills in what the page needs to know about this server, and sends it with its security policy.

use axum::http::{HeaderMap, HeaderName, header};
use axum::response::Response;

use super::asset::Asset;
use super::html::Meta;
use super::policy::{Policy, host_of, needs_eval};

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

#[derive(Clone)]
pub struct Page {
    asset: Asset,
    policy: Policy,
    /// The signalling server, if the page was built to use another than ours.
    signal_url: Option<String>,
    public_url: Option<String>,
}

impl Page {
    pub fn new(template: &[u8], settings: &PageSettings, audience: Audience) -> Self {
        let lan_url = settings
            .lan_url
            .as_deref()
            .filter(|_| audience == Audience::ThisComputer);

        // Browsers hash inline code after turning its line ends into plain newlines.
        let mut html = String::from_utf8_lossy(template).replace("\r\n", "\n");
        html = STUN.fill(&html, &settings.stun);
        html = INVITE.fill(&html, settings.public_url.as_deref().unwrap_or_default());
        html = LAN.fill(&html, lan_url.unwrap_or_default());
        // Most chat apps show a preview image only if its URL is absolute.
        if let Some(base) = &settings.public_url
            && let Some(image) = PREVIEW_IMAGE.content(&html)
            && !image.contains("://")
        {
            html = PREVIEW_IMAGE.fill(&html, &format!("{base}{}", image.trim_start_matches("./")));
        }

        Self {
            policy: Policy::of(&html),
            signal_url: SIGNAL
                .content(&html)
                .filter(|url| url.contains("://"))
                .map(str::to_owned),
            public_url: settings.public_url.clone(),
            asset: Asset::new(PAGE, html.into())
                .with_header(header::REFERRER_POLICY, "no-referrer")
                .with_header(
                    PERMISSIONS_POLICY,
                    "camera=(), geolocation=(), microphone=()",
                ),
        }
    }

    pub fn compressed(mut self) -> Self {
        self.asset = self.asset.compressed();
        self
    }

    pub fn respond(self, request: &HeaderMap) -> Response {
        let text = |name| {
            request
                .get(name)
                .and_then(|value| value.to_str().ok())
                .unwrap_or_default()
        };
        let allow_eval = needs_eval(text(header::USER_AGENT));
        let policy = self
            .policy
            .for_game(&self.origins(text(header::HOST)), allow_eval);
        let mut asset = self.asset.with_policy(&policy);
        if allow_eval {
            asset = asset.with_header(header::VARY, "accept-encoding, user-agent");
        }
        asset.respond(request)
    }

    /// Where the page signals, named in full: to old Safari, `'self'` does not cover WebSockets.
    fn origins(&self, own_host: &str) -> Vec<String> {
        let origin = |scheme: &str, url: &str| Some(format!("{scheme}://{}", host_of(url)?));
        let secure = |url: &str| {
            if url.starts_with("wss:") || url.starts_with("https:") {
                "s"
            } else {
                ""
            }
        };
        let socket = |url| origin(&format!("ws{}", secure(url)), url);
        let origins = match self.signal_url.as_deref() {
            // The page also asks over HTTP whether that server is up.
            Some(url) => vec![socket(url), origin(&format!("http{}", secure(url)), url)],
            // A proxy may have ended the TLS, and may have put its own name in `Host`.
            None => vec![
                origin("ws", own_host),
                origin("wss", own_host),
                self.public_url.as_deref().and_then(socket),
            ],
        };
        origins.into_iter().flatten().collect()
    }
}
