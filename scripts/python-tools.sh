# Python drives OpenSpiel, an opponent in the engine's benchmark, and reads workbooks for the tests.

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

need_openpyxl() {
  pip_install openpyxl openpyxl==3.1.5
  export OPENPYXL_PYTHON=$cache/openpyxl/bin/python
}

lint_python() {
  pip_install python-lint mypy==2.5.0 ruff==0.17.8
  local tools=$cache/python-lint/bin
  "$tools/ruff" format --no-cache --check --config benches/engine/ruff.toml benches/engine tests/browser
  "$tools/ruff" check --no-cache --config benches/engine/ruff.toml benches/engine tests/browser
  "$tools/mypy" --strict --cache-dir "$target_dir/mypy" benches/engine
}
