//! Flags and variables, as operators and platforms really set them.

use std::process::Command;

use crate::harness::{Server, command, complaint};

/// Checks that the command tries the port which another server has taken.
#[track_caller]
fn assert_tries(taken: &Server, command: &mut Command) {
    let expected = format!("port {} is already in use", taken.address.port());
    let complaint = complaint(command);
    assert!(complaint.contains(&expected), "{complaint}");
}

#[test]
fn the_platforms_port_is_used_unless_ours_is_set() {
    let taken = Server::start(&[]);
    let port = taken.address.port().to_string();
    assert_tries(
        &taken,
        command().env_remove("NOUGHTS_PORT").env("PORT", &port),
    );
    for unset in ["", " ", "\"\"", "tcp://10.0.0.7:8080"] {
        assert_tries(
            &taken,
            command().env("NOUGHTS_PORT", unset).env("PORT", &port),
        );
    }
    assert_tries(
        &taken,
        command().env("NOUGHTS_PORT", &port).env("PORT", "0"),
    );
    assert_tries(
        &taken,
        command().args(["--port", &port]).env("PORT", "junk"),
    );

    let complaint = complaint(command().env_remove("NOUGHTS_PORT").env("PORT", "http"));
    assert!(complaint.contains("or PORT"), "{complaint}");
}

#[test]
fn a_service_link_or_an_empty_port_leaves_the_default() {
    let mut command = command();
    command
        .env("NOUGHTS_PORT", "tcp://10.0.0.7:9")
        .env("PORT", "");
    // An address that no computer has, so that the real port 8080 is never taken.
    let complaint = complaint(command.args(["--bind", "192.0.2.1"]));
    assert!(
        complaint.contains("cannot listen on 192.0.2.1:8080"),
        "{complaint}"
    );
    assert!(complaint.contains("--bind"), "{complaint}");
}

#[test]
fn every_variable_may_be_empty() {
    let help = String::from_utf8(command().arg("--help").output().unwrap().stdout).unwrap();
    let names: Vec<&str> = help
        .split("[env: ")
        .skip(1)
        .filter_map(|rest| rest.split('=').next())
        .collect();
    assert!(names.contains(&"NOUGHTS_PUBLIC_URL"), "{help}");

    let empty = names.iter().map(|name| (name, ""));
    let server = Server::launch(command().envs(empty).args(["--port", "0"]));
    let page = server.get("/", &[]).body;
    assert!(page.contains(r#""noughts-invite" content="""#), "{page}");
    assert!(page.contains("stun:{host}"), "{page}");
}

#[test]
fn a_list_may_have_spaces_or_be_given_in_parts() {
    let server = Server::launch(
        command()
            .env("NOUGHTS_TRUSTED_PROXY", "10.0.0.0/8, localhost,")
            .env("NOUGHTS_SHARE", "0")
            .args(["--stun", "stun:a, stun:b", "--stun", "stun:c"]),
    );
    assert!(
        server
            .get("/", &[])
            .body
            .contains("\"stun:a stun:b stun:c\"")
    );
    assert_eq!(
        server
            .get(
                "/metrics",
                &["x-forwarded-for: 192.0.2.1", crate::harness::LOCAL]
            )
            .status,
        404
    );
}

#[test]
fn the_documented_flags_and_defaults_are_the_real_ones() {
    let help = String::from_utf8(command().arg("-h").output().unwrap().stdout).unwrap();
    let docs = include_str!("../../docs/hosting.md");
    let flags: Vec<&str> = help.split("\n      --").skip(1).collect();
    assert_eq!(flags.len(), docs.matches("\n| `--").count());
    for entry in flags {
        let name = entry.split_whitespace().next().unwrap();
        let row = docs
            .lines()
            .find(|line| line.starts_with(&format!("| `--{name}")));
        let row = row.unwrap_or_else(|| panic!("--{name} is not documented"));
        if let Some((_, rest)) = entry.split_once("[default: ") {
            let default = rest.split(']').next().unwrap();
            assert!(
                row.contains(&format!("| `{default}` |")),
                "{default}: {row}"
            );
        }
    }
}
