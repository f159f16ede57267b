//! The repository as Git hands it out.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

#[test]
fn the_entry_point_runs_in_a_clone_that_converts_line_ends() {
    let script = r#"set -e
        git init -q origin && cd origin
        cp -R "$0/run" "$0/scripts" "$0/Cargo.lock" "$0/.gitattributes" .
        git add . && git -c core.autocrlf=true checkout-index --all --prefix=../clone/
        ../clone/run help"#;
    let directory = TempDir::new().unwrap();
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_MANIFEST_DIR")])
        .current_dir(&directory)
        // A Git hook that runs the tests would otherwise lend us its repository.
        .env_remove("GIT_DIR")
        .env_remove("GIT_INDEX_FILE")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let lock = fs::read_to_string(directory.path().join("clone/Cargo.lock")).unwrap();
    assert!(!lock.contains('\r'), "the scripts read a version out of it");
}
