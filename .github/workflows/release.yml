# Pushing a tag such as v0.3.0 publishes the archives that `./run package` makes.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: ./run package
      - name: Check that the archive has the tag's version and serves the page
        run: |
          cd "$RUNNER_TEMP"
          tar -xzf "$GITHUB_WORKSPACE/target/noughts-${GITHUB_REF_NAME#v}"-linux-*.tar.gz --strip-components=1
          ./noughts --bind 127.0.0.1 --port 8080 &
          curl --fail --silent --retry 10 --retry-connrefused --output page.html http://127.0.0.1:8080/
          kill $!
          grep -q '\.wasm' page.html
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/noughts-*.tar.gz*
          if-no-files-found: error

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes noughts-*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
