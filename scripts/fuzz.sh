# Runs the targets in tests/fuzz under libFuzzer. It needs no nightly compiler.

# fuzz [SECONDS] [TARGET...]
fuzz() {
  local seconds=60 binary corpus=$target_dir/fuzz-corpus
  if [[ ${1:-} =~ ^[0-9]+$ ]]; then seconds=$1 && shift; fi
  [ $# -gt 0 ] || set -- wire links storage backups server
  need_native_test_tools
  need_cpp
  say "Building the fuzz targets"
  binary=$(build_fuzzer)
  [ -n "$binary" ] || fail "the fuzz targets did not build"
  for FUZZ_TARGET in "$@"; do
    say "Fuzzing $FUZZ_TARGET for $seconds s"
    export FUZZ_TARGET FUZZ_CORPUS=$corpus/$FUZZ_TARGET
    mkdir -p "$FUZZ_CORPUS"
    "$binary" "$FUZZ_CORPUS" -max_total_time="$seconds" -timeout=5 -verbosity=0 -print_final_stats=1 \
      -artifact_prefix="$corpus/$FUZZ_TARGET-"
  done
}

# Prints its path. Naming the target keeps the flags away from build scripts.
build_fuzzer() {
  local flags=-Cpasses=sancov-module option
  for option in level=4 inline-8bit-counters pc-table trace-compares; do
    flags+=" -Cllvm-args=-sanitizer-coverage-$option"
  done
  RUSTFLAGS=$flags cargo test --locked --no-run --profile fuzz --target "$(rustc --print host-tuple)" \
    --package noughts-fuzz --features libfuzzer --test libfuzzer --message-format json-render-diagnostics |
    sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}
