# Finds or installs what the tests and benchmarks need, and tells them where it is.

matchbox_server_version=0.15.0

need_test_tools() {
  need_rust
  need_node
  need_node_modules .
  need_system_packages
  need_firefox
  need_matchbox_server
  CHROMIUM=$(find_chromium)
  export CHROMIUM FIREFOX MATCHBOX_SERVER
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

need_system_packages() {
  PATH=$PATH:/usr/sbin:/sbin
  local missing=()
  find_chromium >/dev/null || missing+=(chromium)
  have nginx || missing+=(nginx-light)
  have openssl || missing+=(openssl)
  if [ "$(uname)" = Linux ]; then
    have nft || missing+=(nftables)
    have ip || missing+=(iproute2)
    [ -n "$(fc-list :color=true 2>/dev/null)" ] || missing+=(fontconfig fonts-noto-color-emoji)
  fi
  [ ${#missing[@]} = 0 ] || apt_install "${missing[@]}"
}

find_firefox() {
  first_of "${FIREFOX:-$cache/firefox/bin/firefox}" firefox firefox-esr \
    /Applications/Firefox.app/Contents/MacOS/firefox
}

need_firefox() {
  if ! find_firefox >/dev/null; then
    if have_conda; then conda_install firefox firefox; else apt_install firefox-esr; fi
  fi
  FIREFOX=$(find_firefox)
}

need_matchbox_server() {
  local directory=matchbox_server-$matchbox_server_version
  : "${MATCHBOX_SERVER:=$cache/$directory/bin/matchbox_server}"
  have "$MATCHBOX_SERVER" || cargo_install "$directory" matchbox_server "$matchbox_server_version"
}
