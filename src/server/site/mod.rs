//! Serves the built page: out of the binary in a release build, and from `dist/` in a debug one.

mod asset;
mod compress;
mod html;
mod page;
mod policy;
mod stray;

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use axum::body::Bytes;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;

use super::forwarded::is_forwarded;
use asset::Asset;
pub use page::PageSettings;
use page::{Audience, PAGE, Page};

/// A file as `build.rs` embeds it.
struct Embedded {
    path: &'static str,
    plain: &'static [u8],
    brotli: &'static [u8],
    gzip: &'static [u8],
}

/// Empty in a debug build.
static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub struct Site {
    source: Source,
    settings: Mutex<PageSettings>,
}

enum Source {
    /// Prepared once, compressed.
    Embedded {
        template: &'static [u8],
        files: HashMap<&'static str, Asset>,
        pages: Mutex<HashMap<Audience, Page>>,
    },
    /// Read afresh for each request, so that a rebuilt page shows without a restart.
    Directory(PathBuf),
}

impl Site {
    /// Serves `directory` if there is one, else the embedded page, else the checkout's `dist/`.
    pub fn new(directory: Option<PathBuf>, settings: PageSettings) -> Self {
        let file = |file: &Embedded| {
            let asset = Asset::new(file.path, Bytes::from_static(file.plain));
            (
                file.path,
                asset.with_encodings(file.brotli.into(), file.gzip.into()),
            )
        };
        let source = match (directory, EMBEDDED.iter().find(|file| file.path == PAGE)) {
            (Some(directory), _) => Source::Directory(directory),
            (None, Some(template)) => Source::Embedded {
                template: template.plain,
                files: EMBEDDED
                    .iter()
                    .filter(|file| file.path != PAGE)
                    .map(file)
                    .collect(),
                pages: Mutex::default(),
            },
            (None, None) => Source::Directory(Path::new(env!("CARGO_MANIFEST_DIR")).join("dist")),
        };
        let site = Self {
            source,
            settings: Mutex::new(settings),
        };
        site.prepare_pages();
        site
    }

    /// Changes the address that pages invite people to.
    pub fn set_public_url(&self, url: Option<String>) {
        self.settings.lock().public_url = url;
        self.prepare_pages();
    }

    /// Answers a request from `peer` for the page itself.
    pub async fn serve_page(&self, peer: IpAddr, uri: &Uri, headers: &HeaderMap) -> Response {
        if let Some(redirect) = stray::redirect_query(uri) {
            return redirect;
        }
        match self.page(audience(peer, headers)).await {
            Some(page) => page.respond(headers),
            None => {
                let advice = "The page has not been built. Run `./run build` or `trunk build`.\n";
                (StatusCode::SERVICE_UNAVAILABLE, advice).into_response()
            }
        }
    }

    /// Answers a request for any other path: something that the page loads, or a damaged link.
    pub async fn serve_file(&self, uri: &Uri, headers: &HeaderMap) -> Response {
        let path = uri.path().strip_prefix('/').unwrap_or_default();
        match self
            .file(&percent_decode_str(path).decode_utf8_lossy())
            .await
        {
            Some(file) => file.respond(headers),
            None => stray::answer(uri),
        }
    }

    fn prepare_pages(&self) {
        if let Source::Embedded {
            template, pages, ..
        } = &self.source
        {
            let settings = self.settings.lock();
            let page = |audience| {
                (
                    audience,
                    Page::new(template, &settings, audience).compressed(),
                )
            };
            *pages.lock() = [Audience::ThisComputer, Audience::Anyone].map(page).into();
        }
    }

    async fn page(&self, audience: Audience) -> Option<Page> {
        match &self.source {
            Source::Embedded { pages, .. } => pages.lock().get(&audience).cloned(),
            Source::Directory(root) => {
                let template = read(root, PAGE).await?;
                Some(Page::new(&template, &self.settings.lock(), audience))
            }
        }
    }

    async fn file(&self, path: &str) -> Option<Asset> {
        match &self.source {
            Source::Embedded { files, .. } => files.get(path).cloned(),
            Source::Directory(root) => Some(Asset::new(path, read(root, path).await?.into())),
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
        && !is_forwarded(headers);
    if is_local {
        Audience::ThisComputer
    } else {
        Audience::Anyone
    }
}
