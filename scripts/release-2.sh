# Builds release 2 from the repository's history, for the tests that upgrade from it.

release_2_commit=10443e36cc406b703556aa3e33a45fc45385d907

need_release_2() {
  export RELEASE_2_SERVER=$cache/noughts-${release_2_commit:0:7}
  [ -f "$RELEASE_2_SERVER" ] || build_release_2
}

# In a subshell, which keeps its directory, tools and trap to itself.
build_release_2() (
  require_release_2_in_history
  say "Building release 2 into $RELEASE_2_SERVER"
  mkdir -p "$cache"
  checkout=$(mktemp -d "$cache/release-2-source.XXXXXX")
  trap 'rm -rf "$checkout"' EXIT
  git archive "$release_2_commit" | tar -xf - -C "$checkout"
  # With today's compiler flags, so that it can share dependencies with the current build.
  cp .cargo/config.toml "$checkout/.cargo"
  cd "$checkout" || exit
  need_build_tools

  # Only intermediate files are shared with the current build, which saves compiling dependencies.
  # Cargo tells the two Noughts apart by their versions.
  export CARGO_BUILD_BUILD_DIR=${CARGO_BUILD_BUILD_DIR:-$target_dir} CARGO_TARGET_DIR=$checkout/target
  trunk build --release --locked --dist "$checkout/page"
  NOUGHTS_PREBUILT_PAGE=$checkout/page cargo build --release --locked \
    --config profile.release.package.brotli.opt-level=3 --config profile.release.package.noughts.opt-level=1
  # Moved last, so that an interrupted build is not taken for a finished one.
  mv target/release/noughts "$RELEASE_2_SERVER"
)

require_release_2_in_history() {
  have git || fail "the tests build release 2 from the repository's history. Install git, then try again."
  git cat-file -e "$release_2_commit^{commit}" 2>/dev/null && return
  local remedy="Run them in a full git clone."
  [ "$(git rev-parse --is-shallow-repository 2>/dev/null)" != true ] ||
    remedy="This clone is shallow: run 'git fetch --unshallow', then try again."
  fail "the tests build release 2 from commit ${release_2_commit:0:7}, which is not here. $remedy"
}
