# A tag such as v1.2.0 becomes a release, with a download for each system and one of the page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown
      - run: rustup default 1.95
      - run: cargo web
      - run: cargo install cargo-about --locked --features cli
      - run: bash .ci/notices/write target/web/notices.txt
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/web
      - run: zip --junk-paths steplab-page.zip target/web/*
      - uses: actions/upload-artifact@v7
        with:
          name: steplab-page.zip
          path: steplab-page.zip

  program:
    needs: page
    strategy:
      matrix:
        include:
          # A program needs the C library that it was built on, or a later one.
          - system: ubuntu-latest
            container: ubuntu:22.04
            target: x86_64-unknown-linux-gnu
            archive: steplab-linux-x86_64.tar.gz
          - { system: windows-latest, target: x86_64-pc-windows-msvc, archive: steplab-windows-x86_64.zip }
          - { system: macos-latest, target: aarch64-apple-darwin, archive: steplab-macos-apple-silicon.tar.gz }
          - { system: macos-15-intel, target: x86_64-apple-darwin, archive: steplab-macos-intel.tar.gz }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      ARCHIVE: ${{ matrix.archive }}
      PROGRAM: ${{ contains(matrix.target, 'windows') && 'steplab.exe' || 'steplab' }}
      # Then Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - name: Install the compilers, which the container lacks
        if: matrix.container
        run: |
          apt-get update
          DEBIAN_FRONTEND=noninteractive apt-get install -y curl ca-certificates g++ default-jdk-headless python3
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - run: cargo +1.95 build --locked --release --target "$TARGET"
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: target/web
      - run: bash .ci/package "target/$TARGET/release/$PROGRAM" target/web "$ARCHIVE"
      - name: Unpack the download, and use it
        run: |
          folder=$(mktemp -d)
          case $ARCHIVE in
          *.zip) unzip -q "$ARCHIVE" -d "$folder" ;;
          *) tar xzf "$ARCHIVE" -C "$folder" ;;
          esac
          bash .ci/installed-check "$folder/steplab/$PROGRAM"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.archive }}
          path: ${{ matrix.archive }}

  publish:
    needs: [test, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: steplab-*
          path: downloads
          merge-multiple: true
      - name: Attach the downloads to the release, which may already be there
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
