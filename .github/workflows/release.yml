# A tag such as v0.1.0 makes a release, with archives named as Cargo.toml tells `cargo binstall`.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # An old glibc, so that the program starts on most distributions.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      CARGO_PROFILE_RELEASE_STRIP: symbols
      # Otherwise the player would need Visual C++'s runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --locked --release --bin ticlock --target "$TARGET"
      - name: Pack, once it has played and has the tag's version
        run: |
          name=ticlock-$GITHUB_REF_NAME-$TARGET
          program=ticlock
          if [[ $TARGET == *windows* ]]; then program=ticlock.exe; fi
          mkdir "$name" archives
          cp -R "target/$TARGET/release/$program" README.md LICENSE docs "$name"
          "$name/$program" play --headless --bot --iwad builtin --tics 350
          version=$("$name/$program" --version)
          if [[ $version != "ticlock ${GITHUB_REF_NAME#v}" ]]; then
              echo "The tag is $GITHUB_REF_NAME, but this is $version. Change one of them." >&2
              exit 1
          fi
          if [[ $TARGET == *windows* ]]; then
              7z a "archives/$name.zip" "$name"
          else
              tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: archives

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum ticlock-* > SHA256SUMS
      - name: Attach the archives
        run: |
          address=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY
          url="$address/releases/download/v{ version }/{ name }-v{ version }-{ target }{ archive-suffix }"
          notes="Unpack an archive and run \`ticlock\`, or: \`cargo binstall --git $address --pkg-url '$url' ticlock\`"
          gh release view "$GITHUB_REF_NAME" > /dev/null ||
              gh release create "$GITHUB_REF_NAME" --verify-tag --notes "$notes"
          gh release upload "$GITHUB_REF_NAME" --clobber ticlock-* SHA256SUMS
