//! The page's security policy in browsers that know only part of it.

use crate::harness::{Response, Server};

const WEBKIT: &str = "AppleWebKit/605.1.15 (KHTML, like Gecko)";
const MAC: &str = "Macintosh; Intel Mac OS X 10_15_7";

fn directive<'a>(page: &'a Response, name: &str) -> &'a str {
    let policy = page.header("content-security-policy").unwrap();
    policy
        .split("; ")
        .find_map(|part| part.strip_prefix(name))
        .unwrap()
        .trim()
}

fn agent(system: &str, product: &str) -> String {
    format!("user-agent: Mozilla/5.0 ({system}) {WEBKIT} {product}")
}

#[test]
fn eval_is_allowed_only_where_wasm_would_not_compile_without_it() {
    let server = Server::start(&[]);
    let iphone = |version| format!("iPhone; CPU iPhone OS {version} like Mac OS X");
    for (agent, is_needed) in [
        (
            agent(&iphone("15_8"), "Version/15.6.6 Mobile/15E148 Safari/604.1"),
            true,
        ),
        (
            agent(
                &iphone("15_4"),
                "CriOS/120.0.6099.119 Mobile/15E148 Safari/604.1",
            ),
            true,
        ),
        (
            agent("iPad; CPU OS 15_7 like Mac OS X", "Mobile/15E148"),
            true,
        ),
        (agent(MAC, "Version/15.4 Safari/605.1.15"), true),
        (agent(MAC, ""), true),
        (
            agent(
                "Linux; Android 9",
                "Chrome/96.0.4664.45 Mobile Safari/537.36",
            ),
            true,
        ),
        (agent(&iphone("16_0"), "Mobile/15E148"), false),
        (
            agent(&iphone("18_6"), "Version/26.0 Mobile/15E148 Safari/604.1"),
            false,
        ),
        (agent(MAC, "Version/16.0 Safari/605.1.15"), false),
        (agent(MAC, "Chrome/131.0.0.0 Safari/537.36"), false),
        (
            agent(
                "Linux; Android 14; wv",
                "Version/4.0 Chrome/131.0.0.0 Safari/537.36",
            ),
            false,
        ),
        (
            format!("user-agent: Mozilla/5.0 ({MAC}) Gecko/20100101 Firefox/133.0"),
            false,
        ),
        ("user-agent: é".to_owned(), false),
    ] {
        let page = server.get("/", &[&agent]);
        let scripts = directive(&page, "script-src");
        assert_eq!(scripts.contains("'unsafe-eval'"), is_needed, "{agent}");
        assert!(scripts.contains("'wasm-unsafe-eval'") && !scripts.contains("inline"));
    }
}

#[test]
fn a_cache_cannot_give_one_browser_the_policy_of_another() {
    let server = Server::start(&[]);
    let old = agent(MAC, "Version/15.4 Safari/605.1.15");
    let held = format!(
        "if-none-match: {}",
        server.get("/", &[]).header("etag").unwrap()
    );
    let page = server.get("/", &[&old, &held]);
    assert_eq!(page.status, 200);
    assert!(page.header("vary").unwrap().contains("user-agent"));
}

#[test]
fn our_own_websockets_are_named_and_a_host_header_can_add_nothing_else() {
    let server = Server::start(&["--public-url", "https://example.org:444/play"]);
    for (host, named) in [
        (
            "192.168.1.5:8080",
            " ws://192.168.1.5:8080 wss://192.168.1.5:8080",
        ),
        ("a; script-src *", ""),
        ("a;b", ""),
        ("*", ""),
        ("", ""),
    ] {
        let page = server.get("/", &[&format!("host: {host}")]);
        let expected = format!("'self'{named} wss://example.org:444");
        assert_eq!(directive(&page, "connect-src"), expected);
    }
}
