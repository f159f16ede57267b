# Makes the archive that a release offers, and checks the workflow that publishes it.

actionlint_version=1.7.12

# Leaves the archive's path in $archive.
package() {
  [ "$(uname)" = Linux ] ||
    fail "only Linux links a whole program statically. Here, use the server that ./run build makes."
  need_build_tools
  build_page
  say "Building the server, statically linked"
  local name staging
  # Only the last crate gets these flags, so the rest are those of an ordinary build. Any
  # RUSTFLAGS would displace the one in .cargo/config.toml.
  env -u RUSTFLAGS NOUGHTS_PREBUILT_PAGE="$release_page" cargo rustc --release --locked --bin noughts -- \
    -C target-feature=+crt-static -C strip=symbols ||
    fail "the build failed. If the linker found no libc.a, install glibc-static or libc6-dev."
  [[ $(readelf --program-headers "$server") != *INTERP* ]] || fail "$server is not statically linked"

  name=$("$server" --version | tr ' ' -)-linux-$(uname -m)
  staging=$target_dir/$name
  rm -rf "$staging"
  mkdir "$staging"
  cp "$server" "$staging"
  linked_from README.md docs/*.md | grep -v '^docs/' |
    tar --create --files-from=- README.md LICENSE-* deploy docs | tar --extract --directory="$staging"
  third_party_licences >"$staging/LICENSES-THIRD-PARTY.txt"
  (
    cd "$target_dir" || exit
    tar --create --gzip --owner=0 --group=0 --file "$name.tar.gz" "$name"
    sha256sum "$name.tar.gz" >"$name.tar.gz.sha256"
  )
  rm -r "$staging"
  archive=$staging.tar.gz
  say "The archive is $archive"
}

# linked_from MARKDOWN...
# Prints the files and directories of the checkout that these pages link to.
linked_from() {
  local page
  for page in "$@"; do
    grep -oP '\]\(\K[^):#]+(?=[)#])' "$page" | sed "s|^|$(dirname "$page")/|" || true
  done | xargs realpath --canonicalize-missing --relative-to=. | sort -u
}

# Prints the terms of everything that is linked into the server or into its page.
third_party_licences() {
  local crate version terms file
  cat <<'END'
noughts is linked with the Rust standard library (MIT OR Apache-2.0), the crates below, and the GNU
C Library (LGPL-2.1-or-later), whose source is at https://www.gnu.org/software/libc/. To link it
with another version of that library, run `./run package` in a checkout of noughts.
Where a crate comes without the text of its licence, its repository has that text.

END
  cat /usr/share/common-licenses/LGPL-2.1 2>/dev/null ||
    echo "That licence is at https://www.gnu.org/licenses/old-licenses/lgpl-2.1.html."
  cargo tree --locked --edges normal,no-proc-macro --prefix none --no-dedupe --format '{p} {l}, {r}' \
    --target "$(rustc --print host-tuple)" --target wasm32-unknown-unknown |
    grep -v -e '^noughts[ -]' -e '^$' | sort -u |
    while read -r crate version terms; do
      printf '\n==== %s %s: %s\n\n' "$crate" "$version" "$terms"
      for file in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${version#v}"/*; do
        case ${file##*/} in
          LICEN[CS]E* | licen[cs]e* | COPYING* | NOTICE*) [ ! -f "$file" ] || cat "$file" ;;
        esac
      done
    done
}

lint_workflows() {
  need_actionlint
  actionlint .github/workflows/*.yml
}

need_actionlint() {
  PATH=$cache/actionlint/bin:$PATH
  if have actionlint; then
    return
  elif have_conda; then
    conda_install actionlint actionlint
    return
  fi
  local system release=https://github.com/rhysd/actionlint/releases/download/v$actionlint_version
  system=$(uname -sm | tr 'A-Z ' 'a-z_' | sed 's/x86_64/amd64/; s/aarch64/arm64/')
  say "Downloading actionlint $actionlint_version into $cache/actionlint"
  mkdir -p "$cache/actionlint/bin"
  curl --fail --silent --location "$release/actionlint_${actionlint_version}_$system.tar.gz" |
    tar -xzf - -C "$cache/actionlint/bin" actionlint ||
    fail "please install actionlint, then try again"
}
