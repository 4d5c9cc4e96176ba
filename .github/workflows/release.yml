# A tag such as v0.1.0 drafts a release with a binary for each system. A run by hand only builds them.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          # A binary needs at least the glibc that it was built with, so this is an older system.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7

      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --no-self-update --target "$TARGET"
          cargo +stable build --locked --release -p wowlua --target "$TARGET"

      - name: Try it outside the checkout
        run: |
          wowlua=$PWD/target/$TARGET/release/wowlua
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            diff <("$wowlua" --version) <(echo "wowlua ${GITHUB_REF_NAME#v}")
          fi
          cd "$RUNNER_TEMP"
          "$wowlua" new trial
          "$wowlua" -C trial test

      - name: Pack
        run: |
          cp LICENSE README.md "target/$TARGET/release"
          cd "target/$TARGET/release"
          # The licences of the crates and fonts inside the binary ask that their notices go with it.
          (cd "${CARGO_HOME:-$HOME/.cargo}/registry/src" && find . -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' \) \
            -exec tail -n +1 {} +) > THIRD-PARTY.txt
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../wowlua-$TARGET.zip" wowlua.exe LICENSE README.md THIRD-PARTY.txt
          else
            tar -czf "../../wowlua-$TARGET.tar.gz" wowlua LICENSE README.md THIRD-PARTY.txt
          fi

      - uses: actions/upload-artifact@v7
        with:
          name: wowlua-${{ matrix.target }}
          path: target/wowlua-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum wowlua-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "wowlua ${GITHUB_REF_NAME#v}" wowlua-* SHA256SUMS
