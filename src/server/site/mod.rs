//! Serves the built page: out of the binary in a release build, and from `dist/` in a debug one.

mod asset;
mod compress;
mod html;
mod page;

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use axum::body::Bytes;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use asset::Asset;
pub use page::PageSettings;
use page::{Audience, PAGE};

/// A file as `build.rs` embeds it.
struct Embedded {
    path: &'static str,
    plain: &'static [u8],
    brotli: &'static [u8],
    gzip: &'static [u8],
}

/// Empty in a debug build.
static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub enum Site {
    /// Prepared once, compressed.
    Embedded {
        files: HashMap<&'static str, Asset>,
        pages: HashMap<Audience, Asset>,
    },
    /// Read afresh for each request, so that a rebuilt page shows without a restart.
    Directory {
        root: PathBuf,
        settings: PageSettings,
    },
}

impl Site {
    /// Serves `directory` if there is one, else the embedded page, else the checkout's `dist/`.
    pub fn new(directory: Option<PathBuf>, settings: PageSettings) -> Self {
        let template = EMBEDDED.iter().find(|file| file.path == PAGE);
        let (None, Some(template)) = (&directory, template) else {
            let checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("dist");
            return Self::Directory {
                root: directory.unwrap_or_else(checkout),
                settings,
            };
        };
        let file = |file: &Embedded| {
            let asset = Asset::new(file.path, Bytes::from_static(file.plain));
            (
                file.path,
                asset.with_encodings(file.brotli.into(), file.gzip.into()),
            )
        };
        let page = |audience| {
            (
                audience,
                settings.render(template.plain, audience).compressed(),
            )
        };
        Self::Embedded {
            files: EMBEDDED.iter().map(file).collect(),
            pages: [Audience::ThisComputer, Audience::Anyone].map(page).into(),
        }
    }

    /// Answers a request from `peer` for the page itself.
    pub async fn serve_page(&self, peer: IpAddr, headers: &HeaderMap) -> Response {
        match self.page(audience(peer, headers)).await {
            Some(page) => page.respond(headers),
            None => {
                let advice = "The page has not been built. Run `./run build` or `trunk build`.\n";
                (StatusCode::SERVICE_UNAVAILABLE, advice).into_response()
            }
        }
    }

    /// Answers a request for anything that the page loads.
    pub async fn serve_file(&self, uri: &Uri, headers: &HeaderMap) -> Response {
        let path = uri.path().strip_prefix('/').unwrap_or_default();
        match self.file(path).await {
            Some(file) => file.respond(headers),
            // Not to be remembered: during a deploy, the next server asked may well have the file.
            None => {
                let uncached = [(header::CACHE_CONTROL, "no-store")];
                (StatusCode::NOT_FOUND, uncached, "Not found.\n").into_response()
            }
        }
    }

    async fn page(&self, audience: Audience) -> Option<Asset> {
        match self {
            Self::Embedded { pages, .. } => pages.get(&audience).cloned(),
            Self::Directory { root, settings } => {
                Some(settings.render(&read(root, PAGE).await?, audience))
            }
        }
    }

    async fn file(&self, path: &str) -> Option<Asset> {
        match self {
            Self::Embedded { files, .. } => files.get(path).cloned(),
            Self::Directory { root, .. } => Some(Asset::new(path, read(root, path).await?.into())),
        }
    }
}

/// Reads a file that is neither hidden nor outside `root`.
async fn read(root: &Path, path: &str) -> Option<Vec<u8>> {
    let is_plain =
        |name: &str| !name.is_empty() && !name.starts_with('.') && !name.contains(['\\', ':']);
    if !path.split('/').all(is_plain) {
        return None;
    }
    tokio::fs::read(root.join(path)).await.ok()
}

/// A proxy on this computer also connects from loopback, but gives itself away in the headers.
fn audience(peer: IpAddr, headers: &HeaderMap) -> Audience {
    let names_loopback = |authority: Authority| {
        let host = authority.host().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    };
    let host = headers.get(header::HOST).map(|host| host.as_bytes());
    let is_local = peer.is_loopback()
        && host.is_some_and(|host| Authority::try_from(host).is_ok_and(names_loopback))
        && !headers.contains_key("x-forwarded-for")
        && !headers.contains_key(header::FORWARDED);
    if is_local {
        Audience::ThisComputer
    } else {
        Audience::Anyone
    }
}
