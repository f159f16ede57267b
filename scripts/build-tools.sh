# Finds or installs what building needs: Rust with its wasm target, Trunk and Trunk's helpers.

conda_rust_version=1.96.0
trunk_version=0.21.14

need_build_tools() {
  need_rust
  need_trunk
  need_trunk_helpers
}

have_wasm_target() {
  have rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]
}

need_rust() {
  have cc || fail "Rust needs a C compiler to link with. Install gcc or clang, then try again."
  PATH=$cache/conda/bin:$PATH
  if have_wasm_target; then
    return
  elif have_conda; then
    conda_install conda "rust=$conda_rust_version" \
      "rust-std-wasm32-unknown-unknown=$conda_rust_version" trunk binaryen
    hash -r
  elif have rustup; then
    say "Adding Rust's wasm target"
    rustup target add wasm32-unknown-unknown
  else
    fail "Rust with its wasm target is missing. Install Rust from https://rustup.rs, then try again."
  fi
}

need_trunk() {
  PATH=$cache/trunk/bin:$PATH
  if have trunk; then
    return
  elif have_conda; then
    conda_install trunk trunk binaryen
  elif ! download_trunk; then
    cargo_install trunk trunk "$trunk_version" --locked
  fi
}

# Fetches Trunk's own release, and fails if there is none that runs on this machine.
download_trunk() {
  local host release=https://github.com/trunk-rs/trunk/releases/download/v$trunk_version
  host=$(rustc --print host-tuple)
  say "Downloading Trunk $trunk_version into $cache/trunk"
  mkdir -p "$cache/trunk/bin"
  curl --fail --silent --location --connect-timeout 10 "$release/trunk-$host.tar.gz" |
    tar -xzf - -C "$cache/trunk/bin" trunk && trunk --version >/dev/null && return
  rm -rf "$cache/trunk"
  hash -r
  return 1
}

# Trunk downloads wasm-bindgen and wasm-opt by itself. Where tools come from package registries, it
# may have no way to, so there it is given both and kept offline.
need_trunk_helpers() {
  local bindgen_version
  # The command has to be the same version as the library.
  bindgen_version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
  PATH=$cache/wasm-bindgen-$bindgen_version/bin:$PATH
  [[ $(command -v wasm-opt) == "$cache"/* || ${TRUNK_OFFLINE:-} == true ]] || return 0
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen_version" ]; then
    # Optimising it takes minutes, and saves seconds.
    cargo_install "wasm-bindgen-$bindgen_version" wasm-bindgen-cli "$bindgen_version" \
      --bin wasm-bindgen --profile dev
  fi
  export TRUNK_OFFLINE=true
}
