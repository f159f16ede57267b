# Builds release 1's page from the repository's history, for the tests that play against it.

release_1_commit=d48d7d5a9a517160ed5df4038dc5787be34920f2

need_release_1() {
  export RELEASE_1_PAGE=$cache/release-1-${release_1_commit:0:7}
  [ -f "$RELEASE_1_PAGE/index.html" ] || build_release_1
}

# In a subshell, which keeps its directory, tools and trap to itself.
build_release_1() (
  require_release_1_in_history
  say "Building release 1's page into $RELEASE_1_PAGE"
  mkdir -p "$cache"
  checkout=$(mktemp -d "$cache/release-1-source.XXXXXX")
  trap 'rm -rf "$checkout"' EXIT
  git archive "$release_1_commit" | tar -xf - -C "$checkout"
  cd "$checkout" || exit
  need_build_tools

  # Only intermediate files are shared with the current build, which saves compiling dependencies.
  export CARGO_BUILD_BUILD_DIR=${CARGO_BUILD_BUILD_DIR:-$target_dir} CARGO_TARGET_DIR=$checkout/target
  # Cargo would take the two Noughts for one package, and might ship the old one as up to date.
  # It keeps them apart if one is compiled through a wrapper, even one that does nothing.
  RUSTC_WORKSPACE_WRAPPER=$(command -v env) trunk build --release --locked --dist "$checkout/page"
  # Moved last, so that an interrupted build is not taken for a finished one.
  rm -rf "$RELEASE_1_PAGE"
  mv "$checkout/page" "$RELEASE_1_PAGE"
)

require_release_1_in_history() {
  have git || fail "the tests build release 1 from the repository's history. Install git, then try again."
  git cat-file -e "$release_1_commit^{commit}" 2>/dev/null && return
  local remedy="Run them in a full git clone."
  [ "$(git rev-parse --is-shallow-repository 2>/dev/null)" != true ] ||
    remedy="This clone is shallow: run 'git fetch --unshallow', then try again."
  fail "the tests build release 1 from commit ${release_1_commit:0:7}, which is not here. $remedy"
}
