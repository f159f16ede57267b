//! One file as HTTP serves it: its type, how long it may be cached, and its encodings.

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use base64::prelude::*;
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use sha2::{Digest, Sha256};

use super::compress;

#[derive(Clone)]
pub struct Asset {
    headers: HeaderMap,
    plain: Bytes,
    /// Named as in `Content-Encoding`, smallest first.
    encodings: Vec<(&'static str, Bytes)>,
}

impl Asset {
    pub fn new(path: &str, plain: Bytes) -> Self {
        let caching = if is_hashed(path) {
            "max-age=31536000, immutable"
        } else {
            "no-cache"
        };
        let etag = etag(&plain);
        Self {
            headers: HeaderMap::new(),
            plain,
            encodings: Vec::new(),
        }
        .with_header(header::CONTENT_TYPE, &content_type(path))
        .with_header(header::CACHE_CONTROL, caching)
        .with_header(header::ETAG, &etag)
    }

    /// The policy becomes part of the tag, or a cache could go on using an old one.
    pub fn with_policy(self, policy: &str) -> Self {
        let etag = etag(&[self.headers[header::ETAG].as_bytes(), policy.as_bytes()].concat());
        self.with_header(header::CONTENT_SECURITY_POLICY, policy)
            .with_header(header::ETAG, &etag)
    }

    /// Adds a header, whose value must be printable ASCII.
    pub fn with_header(mut self, name: HeaderName, value: &str) -> Self {
        let value = HeaderValue::from_str(value).expect("our own header values are printable");
        self.headers.insert(name, value);
        self
    }

    /// Offers these encodings too, where they are smaller than the file itself.
    pub fn with_encodings(mut self, brotli: Bytes, gzip: Bytes) -> Self {
        self.encodings = vec![("br", brotli), ("gzip", gzip)];
        self.encodings
            .retain(|(_, body)| body.len() < self.plain.len());
        self.with_header(header::VARY, "accept-encoding")
    }

    pub fn compressed(self) -> Self {
        let (brotli, gzip) = (compress::brotli(&self.plain), compress::gzip(&self.plain));
        self.with_encodings(brotli.into(), gzip.into())
    }

    pub fn respond(mut self, request: &HeaderMap) -> Response {
        if self.is_cached_by(request) {
            return (StatusCode::NOT_MODIFIED, self.headers).into_response();
        }
        let accepted = self
            .encodings
            .into_iter()
            .find(|(name, _)| accepts(request, name));
        let Some((name, body)) = accepted else {
            return (self.headers, self.plain).into_response();
        };
        self.headers
            .insert(header::CONTENT_ENCODING, HeaderValue::from_static(name));
        (self.headers, body).into_response()
    }

    fn is_cached_by(&self, request: &HeaderMap) -> bool {
        let held = request.typed_get::<IfNoneMatch>();
        held.zip(self.headers.typed_get::<ETag>())
            .is_some_and(|(held, etag)| !held.precondition_passes(&etag))
    }
}

/// Whether the client names this encoding without ruling it out by `q=0`.
fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let lines = request.get_all(header::ACCEPT_ENCODING).into_iter();
    let mut entries = lines
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split(','));
    entries.any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let weight = weight
            .trim()
            .trim_start_matches(['q', 'Q', '='])
            .parse::<f32>();
        name.trim().eq_ignore_ascii_case(encoding) && weight != Ok(0.0)
    })
}

/// Weak, so that one tag stands for every encoding.
fn etag(content: &[u8]) -> String {
    format!(
        "W/\"{}\"",
        BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(content)[..12])
    )
}

/// Whether Trunk named the file after its content, as in `noughts-0123456789abcdef_bg.wasm`.
/// A hash in a directory's name does not count, as it stays the same when a snippet changes.
fn is_hashed(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    // Trunk drops leading zeros from some hashes.
    let is_hash = |part: &str| {
        (12..=16).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    name.split(['-', '_', '.']).skip(1).any(is_hash)
}

/// Scripts and styles take their encoding from the page. Other text has to state it.
fn content_type(path: &str) -> String {
    match mime_guess::from_path(path).first_raw() {
        Some(text @ ("text/html" | "text/plain")) => format!("{text}; charset=utf-8"),
        known => known.unwrap_or("application/octet-stream").to_owned(),
    }
}
