//! Builds the page and embeds it, compressed, in a release build of the server.
//!
//! A debug server reads `dist/` instead, so that native builds and tests never wait for wasm.

#[path = "src/server/site/compress.rs"]
mod compress;

use std::error::Error;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs, io};

use walkdir::{DirEntry, WalkDir};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Names a finished `dist/` to embed, which saves compiling the page a second time.
const PREBUILT_PAGE: &str = "NOUGHTS_PREBUILT_PAGE";
const WASM_TARGET: &str = "wasm32-unknown-unknown";
const PAGE_SOURCES: [&str; 9] = [
    "Cargo.toml",
    "Cargo.lock",
    "Trunk.toml",
    "index.html",
    "assets",
    "crates",
    "scripts/finish.sh",
    "src",
    "style",
];

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cannot put the page in the server: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let entries = match env::var("PROFILE")?.as_str() {
        "release" => embed(&find_or_build_page(&out)?, &out)?,
        _ => String::new(),
    };
    Ok(fs::write(out.join("embedded.rs"), format!("&[{entries}]"))?)
}

fn find_or_build_page(out: &Path) -> Result<PathBuf> {
    println!("cargo::rerun-if-env-changed={PREBUILT_PAGE}");
    if let Ok(dist) = env::var(PREBUILT_PAGE) {
        println!("cargo::rerun-if-changed={dist}");
        return Ok(dist.into());
    }

    for source in PAGE_SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    require_wasm_target()?;
    let dist = out.join("dist");
    run_trunk(&dist, &out.join("target"))?;
    Ok(dist)
}

fn require_wasm_target() -> Result<()> {
    let libraries = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", WASM_TARGET])
        .output()?;
    if Path::new(String::from_utf8(libraries.stdout)?.trim()).is_dir() {
        return Ok(());
    }
    Err(
        format!("Rust's {WASM_TARGET} target is missing. Run `rustup target add {WASM_TARGET}`.")
            .into(),
    )
}

/// Trunk writes only under `OUT_DIR`: the outer cargo holds the lock on its own target directory,
/// and a packaged crate's source must stay as it is.
fn run_trunk(dist: &Path, target: &Path) -> Result<()> {
    let status = Command::new("trunk")
        .args(["build", "--release", "--dist"])
        .arg(dist)
        .env("CARGO_TARGET_DIR", target)
        .env("CARGO_BUILD_BUILD_DIR", target)
        // These were meant for the native build.
        .env_remove("CARGO_BUILD_TARGET")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WRAPPER")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        // Trunk refuses to start on the usual value, 1.
        .env_remove("NO_COLOR")
        // Cargo reads our standard output as instructions.
        .stdout(Stdio::from(io::stderr()))
        .status()
        .map_err(|error| format!("`trunk` did not start ({error}). Run `cargo install trunk`."))?;
    if status.success() {
        return Ok(());
    }
    Err(
        "`trunk build` failed, as shown above. Where Trunk cannot download `wasm-bindgen` and \
         `wasm-opt`, put them on PATH and set TRUNK_OFFLINE=true."
            .into(),
    )
}

/// Writes each file's encodings under `out`, and returns the Rust expressions that include them.
fn embed(dist: &Path, out: &Path) -> Result<String> {
    let paths = list_files(dist)?;
    for needed in ["index.html", ".wasm"] {
        if !paths.iter().any(|path| path.ends_with(needed)) {
            return Err(format!("{} has no {needed} file", dist.display()).into());
        }
    }

    let mut entries = String::new();
    for (index, path) in paths.iter().enumerate() {
        let plain = fs::read(dist.join(path))?;
        entries += &format!("Embedded {{ path: {path:?}, ");
        for (field, bytes) in [
            ("brotli", compress::brotli(&plain)),
            ("gzip", compress::gzip(&plain)),
            ("plain", plain),
        ] {
            let file = out.join(format!("{index}.{field}"));
            fs::write(&file, bytes)?;
            entries += &format!("{field}: include_bytes!({file:?}), ");
        }
        entries += "},\n";
    }
    Ok(entries)
}

/// The URL paths of the files under `directory` that are not hidden, in a repeatable order.
fn list_files(directory: &Path) -> Result<Vec<String>> {
    let is_shown = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let walk = WalkDir::new(directory)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name();
    let mut paths = Vec::new();
    for entry in walk.into_iter().filter_entry(is_shown) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(directory)?;
            paths.push(path.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
        }
    }
    Ok(paths)
}
