# Builds the page for release, and the server around it.

mkdir -p "${CARGO_TARGET_DIR:-target}"
target_dir=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
server=$target_dir/release/noughts
# Kept apart from dist/, which every debug build overwrites.
release_page=$target_dir/page

build_release() {
  need_build_tools
  build_page
  say "Building the server"
  NOUGHTS_PREBUILT_PAGE=$release_page cargo build --release --locked
}

# Trunk optimises the wasm anew on every run, so it is skipped when nothing has changed.
build_page() {
  local inputs stamp=$release_page.inputs
  inputs=$(page_inputs)
  if [ ! -d "$release_page" ] || [ "$inputs" != "$(cat "$stamp" 2>/dev/null)" ]; then
    say "Building the page"
    rm -f "$stamp"
    trunk build --release --locked --dist "$release_page"
    echo "$inputs" >"$stamp"
  fi
  rm -rf dist
  cp -R "$release_page" dist
}

page_inputs() {
  rustc --version
  echo "${NOUGHTS_SIGNAL_URL:-}"
  find Cargo.toml Cargo.lock Trunk.toml index.html assets src style \
    -path src/server -prune -o -type f -exec cksum {} + | sort
}
