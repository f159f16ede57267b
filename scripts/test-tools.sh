# Finds or installs what the tests and benchmarks need, and tells them where it is.

matchbox_server_version=0.15.0
figrid_version=1.2.0
open_spiel_version=2.0.2

need_lint_tools() {
  need_rust
  need_node
  need_node_modules .
  need_shellcheck
}

need_native_test_tools() {
  PATH=$cache/conda/bin:$PATH
  # Any Rust will do, with or without its wasm target.
  { have cc && cargo --version >/dev/null 2>&1; } || need_rust
  need_system_packages
}

# need_browser_test_tools FILE...
need_browser_test_tools() {
  need_node
  need_node_modules .
  local packages=(chromium)
  if mentions nginx.mjs "$@"; then packages+=(nginx-light openssl); fi
  if mentions caddy.mjs "$@"; then packages+=(caddy curl); fi
  if mentions image.mjs "$@" && is_linux; then packages+=(buildah); fi
  if mentions homes.mjs "$@"; then packages+=(nftables); fi
  if mentions webkit.mjs "$@"; then packages+=(webkit2gtk-driver); fi
  need_system_packages "${packages[@]}"
  if mentions 'FIREFOX|firefox.mjs' "$@"; then need_firefox; fi
  if mentions docker-compose "$@" && is_linux; then need_compose; fi
  if mentions workbook.mjs "$@"; then need_openpyxl; fi
  if mentions MATCHBOX_SERVER "$@"; then need_matchbox_server dev; fi
}

need_bench_tools() {
  need_node
  need_node_modules .
  need_system_packages chromium
  need_matchbox_server release
}

need_engine_bench_tools() {
  need_node
  need_rust
  pip_install "open_spiel-$open_spiel_version" "open_spiel==$open_spiel_version"
  export OPEN_SPIEL_PYTHON=$cache/open_spiel-$open_spiel_version/bin/python
  export FIGRID=$cache/figrid-board-$figrid_version/bin/pbrain-figrid
  have "$FIGRID" && return
  # From source, as a ready-made binary may have other features and weights.
  say "Installing figrid-board $figrid_version into $cache"
  cargo install --quiet --root "$cache/figrid-board-$figrid_version" "figrid-board@$figrid_version" \
    --features embed-weights,codebook-eval --bin pbrain-figrid
}

# mentions PATTERN FILE...
# What a test imports, or reads from the environment, tells which tools it needs.
mentions() { grep -Eq "$@"; }

need_shellcheck() {
  PATH=$cache/shellcheck/bin:$PATH
  have shellcheck && return
  if have_conda; then conda_install shellcheck shellcheck; else apt_install shellcheck; fi
}

# libFuzzer is built from source.
need_cpp() { have c++ || apt_install g++; }

need_compose() {
  PATH=$cache/docker-compose/bin:$PATH
  have docker-compose && return
  if have_conda; then conda_install docker-compose docker-compose; else apt_install docker-compose; fi
}

need_node() {
  PATH=$cache/node/bin:$PATH
  have node && [ "$(node --print 'parseInt(process.versions.node)')" -ge 20 ] && return
  have_conda || fail "please install Node.js 20 or later, then try again"
  conda_install node nodejs
  hash -r
}

# need_node_modules DIRECTORY
need_node_modules() {
  [ "$1/package-lock.json" -nt "$1/node_modules/.package-lock.json" ] || return 0
  say "Installing the npm packages in $1/package.json"
  (cd "$1" && npm ci --no-audit --no-fund)
}

find_chromium() {
  first_of "${CHROMIUM:-chromium}" chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

# need_system_packages [PACKAGE...]
# Adds iproute2, for the private network, and with Chromium the fonts that the tests try.
need_system_packages() {
  PATH=$PATH:/usr/sbin:/sbin
  local package missing=()
  for package in iproute2 "$@"; do
    case $package in
      chromium)
        find_chromium >/dev/null || missing+=(chromium)
        ! is_linux || have_fonts :color=true "DejaVu Serif" "Noto Sans" ||
          missing+=(fontconfig fonts-noto-color-emoji fonts-dejavu-core fonts-noto-core)
        ;;
      iproute2) ! is_linux || have ip || missing+=(iproute2) ;;
      nftables) ! is_linux || have nft || missing+=(nftables) ;;
      webkit2gtk-driver)
        ! is_linux || { have WebKitWebDriver && have xvfb-run && have xauth; } ||
          missing+=(webkit2gtk-driver xvfb xauth)
        ;;
      nginx-light) have nginx || missing+=(nginx-light) ;;
      *) have "$package" || missing+=("$package") ;;
    esac
  done
  [ ${#missing[@]} = 0 ] || apt_install "${missing[@]}"
  if CHROMIUM=$(find_chromium); then export CHROMIUM; fi
}

# have_fonts PATTERN...
have_fonts() {
  local pattern
  for pattern; do [ -n "$(fc-list "$pattern" 2>/dev/null)" ] || return 1; done
}

is_linux() { [ "$(uname)" = Linux ]; }

find_firefox() {
  first_of "${FIREFOX:-$cache/firefox/bin/firefox}" firefox firefox-esr \
    /Applications/Firefox.app/Contents/MacOS/firefox
}

need_firefox() {
  if ! find_firefox >/dev/null; then
    if have_conda; then conda_install firefox firefox; else apt_install firefox-esr; fi
  fi
  FIREFOX=$(find_firefox)
  export FIREFOX
}

# need_matchbox_server PROFILE
need_matchbox_server() {
  local directory=matchbox_server-$matchbox_server_version-$1
  : "${MATCHBOX_SERVER:=$cache/$directory/bin/matchbox_server}"
  export MATCHBOX_SERVER
  have "$MATCHBOX_SERVER" && return
  need_rust
  cargo_install "$directory" matchbox_server "$matchbox_server_version" --profile "$1"
}
