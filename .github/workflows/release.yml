# A tag such as v1.2.0 becomes a release, with a download for each system and the single page.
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
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown
      - run: cargo +1.95 web
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/web/steplab.html

  program:
    needs: page
    strategy:
      matrix:
        include:
          # A program needs the C library that it was built on, or a later one.
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu, name: linux-x86_64 }
          - { system: windows-latest, target: x86_64-pc-windows-msvc, name: windows-x86_64 }
          - { system: macos-latest, target: aarch64-apple-darwin, name: macos-apple-silicon }
          - { system: macos-latest, target: x86_64-apple-darwin, name: macos-intel }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      ARCHIVE: steplab-${{ matrix.name }}
      # Then Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - run: cargo +1.95 build --locked --release --target "$TARGET"
      # Save as page looks for it beside the program.
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: steplab
      - name: Pack it
        run: |
          cp -r README.md docs screenshots steplab/
          cp src/views/widgets/fonts/LICENSE.txt steplab/font-license.txt
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/steplab.exe" steplab/
            7z a "$ARCHIVE.zip" steplab
          else
            cp "target/$TARGET/release/steplab" steplab/
            tar czf "$ARCHIVE.tar.gz" steplab
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.ARCHIVE }}
          path: ${{ env.ARCHIVE }}.*

  publish:
    needs: [test, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: downloads
          merge-multiple: true
      - name: Attach the downloads to the release, which may already be there
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
