# Edits the wasm, as text, and then its glue. See shrink.sh.

BEGIN { TRAP = "  (unreachable)" }

# Leptos links wasm-streams, whose classes are exported although nothing makes one.
/^ \(export "(__wbg_)?intounderlying/ { next }

# Each of these gives a function a new body.
/^ \(func / {
  body = ""
  # A panic in the page prints nothing and traps. Trapping at once lets its message be optimised away.
  if ($2 ~ /^\$core[^:]*::(panicking::|cell::panic_|[a-z:]*[a-z_]+_fail(ed)?($|::))/) body = TRAP
  if ($2 ~ /std[^:]*::(panicking::(begin_panic|panic_handler|panic_with_hook)|thread::local::panic_)/) body = TRAP
  # Only panics print values for debugging.
  if ($2 ~ /core[^:]*::fmt::(Debug>::fmt|builders::)/) body = TRAP
  # Only those classes start these futures, but the table of indirect calls would keep them.
  if ($2 ~ /js_sys::futures::future_to_promise/) body = TRAP
  # For a feature of Leptos that is off.
  if ($2 ~ /::Dom::add_event_listener_delegated/) body = TRAP
  # The standard library has a second allocator for the thread's handle alone, which is never freed.
  if ($2 ~ /::Dlmalloc<.*>::malloc$/) body = "  (return (i32.shl (memory.grow (i32.const 1)) (i32.const 16)))"
  if ($2 ~ /::Arc<std.*::thread::Inner.*::drop_slow$/) body = TRAP
}
body && /^  \(/ && !/^  \(local / {
  print body > out
  body = ""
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
