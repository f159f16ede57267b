//! Links that an app or a person has damaged before the `#`.

use crate::harness::Server;

#[test]
fn an_encoded_hash_leads_to_the_room() {
    let server = Server::start(&[]);
    for (path, location) in [
        ("/%23friday", "./#friday"),
        ("/%2523friday", "./#friday"),
        ("/index.html%23friday", "./#friday"),
        ("/?%23friday", "./#friday"),
        ("//%23friday", "../#friday"),
        ("/%23caf%25C3%25A9%20au%20lait", "./#caf%C3%A9%20au%20lait"),
        ("/%2350%deal", "./#50%25DEal"),
        ("/%23friday?game=AbC-_", "./#friday?game=AbC-_"),
        ("/%23friday%3Fgame%3DAbC", "./#friday?game=AbC"),
        ("//example.com/%23a/b", "../../../#a/b"),
        ("/%23a%0D%0Aset-cookie:b", "./#a%0D%0Aset-cookie:b"),
    ] {
        let response = server.get(path, &[]);
        assert_eq!(
            (response.status, response.header("location")),
            (303, Some(location)),
            "{path}"
        );
    }
    assert_eq!(server.get("/?utm_campaign=%23summer", &[]).status, 200);
}

#[test]
fn a_link_without_its_hash_is_offered_the_room() {
    let server = Server::start(&[]);
    for (path, link, name) in [
        ("/friday", "./#friday", "friday"),
        ("/friday/?fbclid=1", "../#friday", "friday"),
        ("/caf%C3%A9", "./#caf%C3%A9", "café"),
        ("/tom&jerry", "./#tom&amp;jerry", "tom&amp;jerry"),
        ("/%22%3E%3Cb%3E", "./#%22%3E%3Cb%3E", "\"&gt;&lt;b&gt;"),
        ("/%7Bhome%7D", "./#{home}", "{home}"),
    ] {
        let page = server.get(path, &[]);
        assert_eq!(
            page.header("content-type"),
            Some("text/html; charset=utf-8")
        );
        let offer = format!(r#"href="{link}">Go to <bdi>{name}</bdi></a>"#);
        assert!(page.body.contains(&offer), "{path}: {}", page.body);
    }
}

#[test]
fn what_cannot_be_a_room_is_not_offered_as_one() {
    let server = Server::start(&[]);
    for path in [
        "/missing.js",
        "/a%00",
        "/%20",
        "/).",
        &format!("/{}", "a".repeat(65)),
    ] {
        let page = server.get(path, &[]);
        assert_eq!(page.status, 404);
        assert!(
            page.body.contains("Start a new game") && !page.body.contains("Go to"),
            "{path}"
        );
    }
}

#[test]
fn the_offer_uses_only_colours_and_shapes_that_the_games_stylesheet_defines() {
    let page = Server::start(&[]).get("/friday", &[]).body;
    let uses = page.split("var(").skip(1);
    let names: Vec<&str> = uses
        .filter_map(|rest| rest.split([')', ',']).next())
        .collect();
    assert!(names.contains(&"--paper"));
    for name in names {
        assert!(page.contains(&format!("{name}:")), "{name}");
    }
}
