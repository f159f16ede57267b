# Edits the wasm, as text, and then its glue. See shrink.sh.

# Leptos links wasm-streams, whose classes are exported although nothing makes one.
/^ \(export "(__wbg_)?intounderlying/ { next }

/^ \(func / {
  # A panic in the page prints nothing and traps. Trapping at once lets its message be optimised away.
  traps = $2 ~ /^\$(core|std)[^:]*::panicking::panic_(fmt|with_hook)(::h[0-9a-f]+)?$/
  # Only those classes start these futures, but the table of indirect calls would keep them.
  traps = traps || $2 ~ /^\$js_sys::futures::future_to_promise::/
}
traps && /^  \(/ && !/^  \(local / {
  print "  (unreachable)" > out
  traps = 0
}

# Nothing reads the source paths of panics either. Blanks keep the other data in place.
/^ \(data / {
  while (match($0, /\\00[-+A-Za-z0-9_.\/]+\.rs\\00/)) {
    blank = substr($0, RSTART + 3, RLENGTH - 6)
    gsub(/./, "\\00", blank)
    $0 = substr($0, 1, RSTART + 2) blank substr($0, RSTART + RLENGTH - 3)
  }
}

# The names that join the wasm to its glue hold hashes, which do not compress. Numbers do.
/^ \((import|export) / && match($0, /"(__wb|wasm_bindgen__)[A-Za-z0-9_]+"/) {
  name = substr($0, RSTART + 1, RLENGTH - 2)
  if (!(name in short)) short[name] = "_" (++count)
  $0 = substr($0, 1, RSTART) short[name] substr($0, RSTART + RLENGTH - 1)
}
FILENAME ~ /\.js$/ {
  while (match($0, /[A-Za-z0-9_]+/)) {
    name = substr($0, RSTART, RLENGTH)
    printf "%s%s", substr($0, 1, RSTART - 1), (name in short ? short[name] : name) > out
    $0 = substr($0, RSTART + RLENGTH)
  }
}

{ print > out }
