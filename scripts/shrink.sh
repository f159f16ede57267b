#!/bin/sh
# Part of finish.sh in a release build: cuts from a page's wasm, the argument, what neither stable Rust nor the
# linker can, and then optimises it. The wasm arrives with its functions' names.
set -eu

if grep -rl future_to_promise src; then
  echo "scripts/shrink.awk cuts future_to_promise from the page. Remove that rule to use it." >&2
  exit 1
fi

# Trunk's own copy is not on PATH.
wasm_opt=$(command -v wasm-opt || trunk tools show | sed -n '/^wasm-opt/,/Location/s/.*Location: //p')
optimise() {
  "$wasm_opt" --quiet --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
    --enable-reference-types --enable-multivalue "$@"
}

wasm=$1
glue=${wasm%_bg.wasm}.js
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

optimise "$wasm" --debuginfo --emit-text --output "$work/whole.wat"
LC_ALL=C awk -f scripts/shrink.awk out="$work/cut.wat" "$work/whole.wat" out="$work/glue.js" "$glue"
cp "$work/glue.js" "$glue"

# Low memory is the far end of the stack. The flags after the last -Oz leave brotli more repetition.
optimise "$work/cut.wat" --output "$wasm" --low-memory-unused --zero-filled-memory --strip-producers \
  -Oz --flatten --rereloop -Oz --flatten --rereloop -Oz -Oz --coalesce-locals-learning --reorder-locals \
  --one-caller-inline-max-function-size=20 --reorder-functions-by-name \
  --skip-pass=merge-similar-functions --skip-pass=code-folding --skip-pass=local-cse --skip-pass=memory-packing
