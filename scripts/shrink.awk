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
  # Only panics print values for debugging, so `{:?}` anywhere else in a page would trap.
  if ($2 ~ /core[^:]*::fmt::(Debug>::fmt|builders::)/) body = TRAP
  # Only those classes start these futures, but the table of indirect calls would keep them.
  if ($2 ~ /^\$js_sys::futures::future_to_promise/) body = TRAP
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

# Nothing reads the places of panics either: a path, and records of four words that point to it.
# Blanks keep the other data where it is.
/^ \(data \$\.rodata / {
  base = $4 + 0
  size = unescape(substr($0, index($0, "\"") + 1))
  for (at = 0; at + 16 <= size; at += 4) if (is_path(word(at) - base, word(at + 4))) places[at] = 1
  for (at in places) {
    blank(word(at) - base, word(at + 4))
    blank(at, 16)
  }
  printf " (data $.rodata (i32.const %d) \"", base > out
  for (at = 0; at < size; at++) printf "\\%02x", byte[at] > out
  $0 = "\")"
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

# Fills `byte` from a string up to its closing quote, and returns how many there are.
function unescape(text,    count, at, c) {
  for (c = 32; c < 127; c++) code[sprintf("%c", c)] = c
  for (c = 0; c < 256; c++) code[sprintf("\\%02x", c)] = c
  code["\\t"] = 9; code["\\n"] = 10; code["\\r"] = 13; code["\\\""] = 34; code["\\'"] = 39; code["\\\\"] = 92
  for (at = 1; (c = substr(text, at, 1)) != "\""; at += length(c)) {
    if (c == "\\") c = substr(text, at, (substr(text, at, 2) in code) ? 2 : 3)
    byte[count++] = code[c]
  }
  return count
}

function word(at) {
  return byte[at] + 256 * (byte[at + 1] + 256 * (byte[at + 2] + 256 * byte[at + 3]))
}

function is_path(at, count,    text) {
  if (at < 0 || at + count >= size || count > 255 || byte[at + count]) return 0
  while (count--) text = text sprintf("%c", byte[at++] ? byte[at - 1] : 32)
  return text ~ /^[-+A-Za-z0-9_.\/]+\.rs$/
}

function blank(at, count) {
  while (count--) byte[at++] = 0
}
