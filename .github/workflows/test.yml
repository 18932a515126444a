name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 21
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      # Each image already has its system's usual C++ compiler.
      - name: Install Clang and bubblewrap, which Ubuntu blocks unless it is told not to
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap clang libc++-dev libc++abi-dev libclang-rt-dev
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
      - run: cargo +1.95 fmt --check
      - run: cargo +1.95 clippy --locked --all-targets -- -D warnings
      - run: cargo +1.95 test --locked
      - run: cargo +1.95 run --locked -- doctor
      - name: Record and mark with real compilers
        run: cargo +1.95 test --locked --test cli -- --ignored
      - name: The window's and the listings' tests with real compilers
        if: runner.os == 'Linux'
        run: cargo +1.95 test --locked --lib -- --ignored

  browser:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown
      - run: cargo +1.95 build --locked
      - run: cargo +1.95 web
      - run: npm ci && npm run lint && npm test
        working-directory: tests/browser
        env:
          STEPLAB_BROWSER: google-chrome
