# Builds the page for release, and the server around it.

mkdir -p "${CARGO_TARGET_DIR:-target}"
target_dir=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
server=$target_dir/release/noughts
# Kept apart from dist/, which every debug build overwrites.
release_page=$target_dir/page

build_release() {
  need_build_tools
  build_page
  write_dist
  say "Building the server"
  NOUGHTS_PREBUILT_PAGE=$release_page cargo build --release
}

# Trunk optimises the wasm anew on every run, so it is skipped when nothing has changed.
build_page() {
  local inputs stamp=$release_page.inputs
  inputs=$(page_inputs)
  if [ ! -d "$release_page" ] || [ "$inputs" != "$(cat "$stamp" 2>/dev/null)" ]; then
    say "Building the page"
    rm -f "$stamp"
    # Trunk would compile the downloads one after another.
    cargo build --target wasm32-unknown-unknown --profile wasm-release --features downloads --bins
    trunk build --release --dist "$release_page"
    echo "$inputs" >"$stamp"
  fi
}

# The copy for a static host, which has to be told where signalling is.
write_dist() {
  rm -rf dist
  cp -R "$release_page" dist
  local url=${NOUGHTS_SIGNAL_URL:-}
  [ -n "$url" ] || return 0
  [[ $url =~ ^wss?://[][:alnum:].:/_~%[-]+$ ]] ||
    fail "NOUGHTS_SIGNAL_URL should look like wss://example.org/signal/"
  sed "s|<meta[^<>]*noughts-signal[^<>]*>|<meta name=\"noughts-signal\" content=\"$url\">|" \
    "$release_page/index.html" >dist/index.html
}

page_inputs() {
  rustc --version
  find Cargo.toml Cargo.lock Trunk.toml index.html assets crates scripts/finish.sh src style \
    -path src/server -prune -o -type f -exec cksum {} + | sort
}

build_example() {
  say "Building the example game"
  export PIG_PAGE=$target_dir/pig
  (cd examples/pig && CARGO_TARGET_DIR=$target_dir trunk build --locked --dist "$PIG_PAGE")
}
