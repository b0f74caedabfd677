name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  # Many tests wait for a match to be played in real time, so more can run than there are cores.
  RUST_TEST_THREADS: 4

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component clippy
      - run: cargo +stable clippy --locked --all-targets -- -D warnings
      - run: cargo +stable test --locked --no-fail-fast
      - run: cargo +stable install --locked --debug --path .
      - name: Play from another folder
        working-directory: ${{ runner.temp }}
        run: ticlock play --headless --bot --iwad builtin --tics 350

  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Check with the version that Cargo.toml states
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" check --locked --all-targets

  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component rustfmt
      - run: cargo +stable fmt --all --check
      - run: cargo +stable doc --locked --no-deps
        env:
          RUSTDOCFLAGS: -D warnings
      - run: cargo +stable package --locked --workspace
      - run: cargo +stable check --locked -p ticlock-fuzz --features libfuzzer

  released-api:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: .ci/released-api
      - run: cargo install --locked cargo-semver-checks
      # The crates are named, because those added since have nothing to be compared with.
      - run: >-
          cargo semver-checks --baseline-rev f725ed8 --release-type minor
          --package=ticlock-{fixed,wad-tools,net,demos,sim,render,audio,bot,ui,netplay,statesync,lab,chocolate}
