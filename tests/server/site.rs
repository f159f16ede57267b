//! The page and its files. Only a release build compresses them, so the browser tests cover that.

use std::fs;

use crate::harness::{PAGE, Response, Server};

/// The content that the server gave a `<meta>` tag.
fn meta<'a>(page: &'a Response, name: &str) -> &'a str {
    let (_, rest) = page
        .body
        .split_once(&format!(r#""{name}" content=""#))
        .unwrap();
    rest.split('"').next().unwrap()
}

fn policy(server: &Server) -> String {
    server
        .get("/", &[])
        .header("content-security-policy")
        .unwrap()
        .to_owned()
}

#[test]
fn the_policy_allows_the_inline_code_by_its_hash() {
    let policy = policy(&Server::start(&[]));
    for directive in [
        "default-src 'none';",
        "'wasm-unsafe-eval' 'sha256-DIm7WJS6ZKDYe5qFLPy+h4JFI9Bol5QmYC57mt3Fb00=';",
        "style-src 'self' 'sha256-p0bF+un5yUb9MBO6xRb8kPHlY2BdpHVtLiFkDrZPF64=';",
        "connect-src 'self' ws://example.org wss://example.org;",
        "worker-src 'self'; child-src 'self';",
        "frame-ancestors 'none'",
    ] {
        assert!(policy.contains(directive), "no {directive} in {policy}");
    }
}

#[test]
fn the_policy_allows_the_signalling_server_that_the_page_names() {
    let server = Server::start(&[]);
    let named = "content=wss://example.org:444/signal/ name=noughts-signal";
    let page = PAGE.replace("content name=noughts-signal", named);
    fs::write(server.dist().join("index.html"), page).unwrap();
    assert!(
        policy(&server)
            .contains("connect-src 'self' wss://example.org:444 https://example.org:444;")
    );
}

#[test]
fn the_page_is_revalidated_and_a_new_build_shows_at_once() {
    let server = Server::start(&[]);
    let first = server.get("/", &[]);
    assert_eq!(first.header("cache-control"), Some("no-cache"));
    let held = format!("if-none-match: {}", first.header("etag").unwrap());
    assert_eq!(server.get("/", &[&held]).status, 304);

    fs::write(server.dist().join("index.html"), "new").unwrap();
    assert_eq!(server.get("/", &[&held]).body, "new");
}

#[test]
fn a_held_tag_is_recognised_however_a_cache_passes_it_on() {
    let server = Server::start(&[]);
    fs::write(server.dist().join("noughts-0123456789abcdef.js"), "").unwrap();
    for path in ["/", "/noughts-0123456789abcdef.js"] {
        let response = server.get(path, &[]);
        let weak = response.header("etag").unwrap();
        let strong = weak.strip_prefix("W/").unwrap();
        let status = |held: &str| {
            server
                .get(path, &[&format!("if-none-match: {held}")])
                .status
        };
        for held in [weak, strong, "*", &format!("\"other\", {strong}")] {
            assert_eq!(status(held), 304, "{path} {held}");
        }
        for held in ["\"other\"", "", "W/", "\"", "é"] {
            assert_eq!(status(held), 200, "{path} {held}");
        }
    }
    assert_eq!(server.get("/missing.js", &["if-none-match: *"]).status, 404);
}

#[test]
fn any_file_in_any_folder_is_served_with_its_type() {
    let server = Server::start(&[]);
    fs::create_dir_all(server.dist().join("more/deeper")).unwrap();
    for (name, path, content_type) in [
        ("worker_bg.wasm", "worker_bg.wasm", "application/wasm"),
        ("pt-BR.json", "pt-BR.json", "application/json"),
        (
            "français 2.txt",
            "fran%C3%A7ais%202.txt",
            "text/plain; charset=utf-8",
        ),
        ("chalk.woff2", "chalk.woff2", "font/woff2"),
        ("BELL.SVG", "BELL.SVG?v=2", "image/svg+xml"),
        (
            "app.webmanifest",
            "app.webmanifest",
            "application/manifest+json",
        ),
        ("unknown", "unknown", "application/octet-stream"),
    ] {
        fs::write(server.dist().join("more/deeper").join(name), name).unwrap();
        let file = server.get(&format!("/more/deeper/{path}"), &[]);
        assert_eq!(file.body, name);
        assert_eq!(file.header("content-type"), Some(content_type));
    }
}

#[test]
fn only_a_file_named_after_its_content_is_immutable() {
    let server = Server::start(&[]);
    fs::create_dir(server.dist().join("noughts-0123456789abcdef")).unwrap();
    let immutable = "max-age=31536000, immutable";
    for (path, content_type, caching) in [
        (
            "noughts-0123456789abcdef_bg.wasm",
            "application/wasm",
            immutable,
        ),
        ("noughts-123456789abcdef.js", "text/javascript", immutable),
        (
            "noughts-0123456789abcdef/snippet.js",
            "text/javascript",
            "no-cache",
        ),
        ("icon-192.png", "image/png", "no-cache"),
    ] {
        fs::write(server.dist().join(path), path).unwrap();
        let file = server.get(&format!("/{path}"), &[]);
        assert_eq!(file.body, path);
        assert_eq!(file.header("content-type"), Some(content_type));
        assert_eq!(file.header("cache-control"), Some(caching), "{path}");
        assert_eq!(file.header("x-content-type-options"), Some("nosniff"));
    }
}

#[test]
fn nothing_hidden_or_outside_the_site_is_served() {
    let server = Server::start(&[]);
    fs::write(server.dist().join(".hidden"), "").unwrap();
    let page = server.dist().join("index.html").display().to_string();
    let name = server.dist().file_name().unwrap().display();
    for path in [
        "/missing.js",
        "/.hidden",
        &format!("/{page}"),
        &format!("/../{name}/index.html"),
        &format!("/%2e%2e%2f{name}%2findex.html"),
        "/%2ehidden",
        "/index.html%00",
    ] {
        let response = server.get(path, &[]);
        assert_eq!(response.status, 404, "{path}");
        assert_eq!(response.header("cache-control"), Some("no-store"));
    }
}

#[test]
fn a_page_that_is_not_built_says_how_to_build_it() {
    let server = Server::start(&[]);
    fs::remove_file(server.dist().join("index.html")).unwrap();
    let response = server.get("/", &[]);
    assert_eq!(response.status, 503);
    assert!(response.body.contains("trunk build"));
}

#[test]
fn the_page_is_told_of_the_built_in_stun_responder_or_of_those_named() {
    let server = Server::start(&[]);
    let built_in = format!("stun:{{host}}:{}", server.address.port());
    assert_eq!(meta(&server.get("/", &[]), "noughts-stun"), built_in);

    let server = Server::start(&["--stun", "stun:a.example,stun:b.example:3479"]);
    let page = server.get("/", &[]);
    assert_eq!(
        meta(&page, "noughts-stun"),
        "stun:a.example stun:b.example:3479"
    );
}

#[test]
fn the_lan_address_is_offered_on_localhost_and_nowhere_else() {
    let server = Server::start(&[]);
    let invite = |headers| meta(&server.get("/", headers), "noughts-lan").to_owned();

    let lan = server.lan_link.clone().unwrap_or_default();
    assert_eq!(invite(&["host: localhost:8080"]), lan);
    assert_eq!(invite(&["host: [::1]"]), lan);
    assert_eq!(invite(&["host: localhost.example"]), "");
    assert_eq!(
        invite(&["host: 127.0.0.1", "x-forwarded-for: 192.0.2.1"]),
        ""
    );
}

#[test]
fn the_public_url_is_used_for_invitations_and_previews() {
    let server = Server::start(&["--public-url", "https://example.org/play"]);
    let page = server.get("/", &["host: localhost"]);
    assert_eq!(meta(&page, "noughts-invite"), "https://example.org/play/");
    assert_eq!(
        meta(&page, "og:image"),
        "https://example.org/play/preview.png"
    );
}
