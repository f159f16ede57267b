//! The Content-Security-Policy: a page's own files, the inline code it was built with, and no more.

use axum::http::Uri;
use base64::prelude::*;
use sha2::{Digest, Sha256};

use super::html::inline_blocks;

const NEVER: &str = "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The parts of a policy that are the same for every visitor.
#[derive(Clone)]
pub struct Policy {
    script_hashes: String,
    style_hashes: String,
}

impl Policy {
    pub fn of(html: &str) -> Self {
        let hash = |block| {
            format!(
                " 'sha256-{}'",
                BASE64_STANDARD.encode(Sha256::digest(block))
            )
        };
        let hashes = |element| inline_blocks(html, element).into_iter().map(hash).collect();
        Self {
            script_hashes: hashes("script"),
            style_hashes: hashes("style"),
        }
    }

    /// For a page that loads nothing.
    pub fn for_notice(&self) -> String {
        let Self {
            script_hashes,
            style_hashes,
        } = self;
        format!(
            "default-src 'none'; script-src{script_hashes}; style-src{style_hashes}; img-src data:; {NEVER}"
        )
    }

    /// For the game, which may connect to these origins besides its own. Old Safari reads
    /// `child-src` in place of `worker-src`.
    pub fn for_game(&self, origins: &[String], allow_eval: bool) -> String {
        let Self {
            script_hashes,
            style_hashes,
        } = self;
        let eval = if allow_eval { " 'unsafe-eval'" } else { "" };
        let origins: String = origins.iter().flat_map(|origin| [" ", origin]).collect();
        format!(
            "default-src 'none'; script-src 'self'{eval} 'wasm-unsafe-eval'{script_hashes}; \
             style-src 'self'{style_hashes}; img-src 'self' data:; connect-src 'self'{origins}; \
             manifest-src 'self'; worker-src 'self'; child-src 'self'; {NEVER}"
        )
    }
}

/// The host and port in a URL or a `Host` header, if they can mean nothing else in a policy.
pub fn host_of(url: &str) -> Option<String> {
    let host = url.parse::<Uri>().ok()?.authority()?.to_string();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-.:".contains(&byte);
    host.bytes().all(is_plain).then_some(host)
}

/// Whether this browser would refuse to compile wasm without `'unsafe-eval'`. There is no feature
/// test, since the policy comes first. Safari knows `'wasm-unsafe-eval'` from 16, and Chrome from 97.
pub fn needs_eval(user_agent: &str) -> bool {
    let number_after = |label| {
        let (_, rest) = user_agent.split_once(label)?;
        rest.split(['.', '_', ' ']).next()?.parse::<u32>().ok()
    };
    if let Some(chrome) = number_after("Chrome/") {
        return chrome < 97;
    }
    // Every browser on iOS is the system's WebKit. An app's view on an iPad may give no version.
    let webkit = number_after(" OS ").or_else(|| number_after("Version/"));
    user_agent.contains("AppleWebKit/") && webkit.is_none_or(|version| version < 16)
}
