#!/bin/sh
# Trunk's last step. Its hooks run side by side, so this is the only one.
#
# Whatever the page fetches later is named after the whole build, so that no page can be handed
# another build's file: engine-HASH.*, groups-HASH.*, mesh-HASH.*, study-HASH.*,
# workbook-HASH.* and each language's CODE-HASH.json.
set -eu
export LC_ALL=C
source=$PWD

# edit FILE SED-SCRIPT
edit() {
  sed -E "$2" "$1" >edited
  mv edited "$1"
}

digest() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -c 1-16
}

cd "$TRUNK_STAGING_DIR"

# The security policy sends a hash of each stylesheet and script, so neighbours become one. The
# loader is not in braces, and so stays apart and runs first.
edit index.html 's|</style><style>||g; s|\}</script><script>\{|}{|g'
# The minifier rewrites media queries in range syntax, which Safari reads only from 16.4.
edit index.html 's/\((width|height)<=/(max-\1:/g; s/\((width|height)>=/(min-\1:/g'

cat "$source/src/ui/worker.js" >>engine.js
# These run beside the page's own glue, which has the same name.
edit mesh.js '1s/^let wasm_bindgen/let noughtsMeshGlue/'
edit study.js '1s/^let wasm_bindgen/let noughtsStudyGlue/'
edit workbook.js '1s/^let wasm_bindgen/let noughtsWorkbookGlue/'
{ echo ';' && cat "$source/src/bin/groups/workbook.js"; } >>groups.js
{ echo ';' && cat "$source/src/bin/study/picture.js"; } >>study.js
{ echo ';' && sed 's/^export //' "$source/src/bin/mesh/rtc_guard.js"; } >>mesh.js
for program in engine groups mesh study workbook; do mv "${program}_bg.wasm" "$program.wasm"; done
cat "$source/style/groups.css" "$source/style/big-screen.css" >groups.css
cp "$source/style/study.css" .
cp "$source/src/ui/service-worker.js" .
for language in "$source"/assets/languages/*.json; do
  [ ! -f "$language" ] || cp "$language" .
done

build=$(cat ./*.* | digest)
for file in engine.* groups.* mesh.* study.* workbook.* *.json; do
  [ ! -f "$file" ] || mv "$file" "${file%.*}-$build.${file##*.}"
done
edit index.html "s|<meta[^<>]*noughts-build[^<>]*>|<meta name=\"noughts-build\" content=\"$build\">|"
edit service-worker.js "s|\{build\}|$build|; s|\{files\}|$(echo ./*-*.* ./*.webmanifest | sed 's|\./service-worker.js ||')|"
