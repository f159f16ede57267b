# Python is here only to drive OpenSpiel, an opponent in the engine's benchmark.

# pip_install DIRECTORY REQUIREMENT...
pip_install() {
  local prefix=$cache/$1
  shift
  [ "$(cat "$prefix/installed" 2>/dev/null)" != "$*" ] || return 0
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  say "Installing $* into $prefix"
  python3 -m venv "$prefix"
  "$prefix/bin/pip" install --quiet --disable-pip-version-check "$@"
  echo "$*" >"$prefix/installed"
}

lint_python() {
  pip_install python-lint mypy==2.5.0 ruff==0.17.8
  local tools=$cache/python-lint/bin
  "$tools/ruff" format --no-cache --check benches/engine
  "$tools/ruff" check --no-cache benches/engine
  "$tools/mypy" --strict --cache-dir "$target_dir/mypy" benches/engine
}
