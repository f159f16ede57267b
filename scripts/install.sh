# Ways to install a tool. Everything but system packages goes into a cache outside the checkout.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/noughts

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Prints the path of the first of these commands that exists.
first_of() {
  local name
  for name in "$@"; do
    command -v "$name" && return
  done
  return 1
}

have_conda() { first_of micromamba mamba conda >/dev/null; }

# conda_install DIRECTORY PACKAGE...
conda_install() {
  local prefix=$cache/$1
  shift
  say "Installing $* from conda-forge into $prefix"
  "$(first_of micromamba mamba conda)" create --yes --quiet --prefix "$prefix" \
    --override-channels --channel conda-forge "$@"
}

# cargo_install DIRECTORY CRATE VERSION [FLAG...]
cargo_install() {
  local prefix=$cache/$1 crate=$2 version=$3
  shift 3
  say "Installing $crate $version into $prefix, which can take a few minutes"
  if have cargo-binstall; then
    cargo binstall --no-confirm --root "$prefix" "$crate@$version"
  else
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --root "$prefix" "$crate@$version" "$@"
  fi
}

# apt_install PACKAGE...
apt_install() {
  have apt-get || fail "please install these, then try again: $*"
  say "Installing $* with apt-get"
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}
