# Tests Star-Edit and builds its binary on each system. This file passes actionlint, but has not yet been run.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0
  # The minimum version that Cargo.toml states.
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --all-features --locked -- -D warnings
      - run: cargo xtask tidy

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Linked statically, so that the program needs no Visual C++ runtime or particular glibc.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static, suffix: .exe }
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo test --workspace --locked
        if: matrix.target != 'x86_64-apple-darwin'
      - run: cargo build --release --locked --package star-edit --target "$TARGET"
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - name: Pack
        env:
          SUFFIX: ${{ matrix.suffix }}
        run: |
          mkdir star-edit dist
          cp "target/$TARGET/release/star-edit$SUFFIX" README.md LICENSE-APACHE LICENSE-MIT star-edit
          cp -R docs star-edit
          if [ -n "$SUFFIX" ]; then
            7z a "dist/star-edit-$TARGET.zip" star-edit
          else
            tar -czf "dist/star-edit-$TARGET.tar.gz" star-edit
          fi
          cp "star-edit/star-edit$SUFFIX" "dist/star-edit-$TARGET$SUFFIX"
          cargo xtask mcpb "star-edit/star-edit$SUFFIX" "dist/star-edit-$TARGET.mcpb"
      - uses: actions/upload-artifact@v4
        with:
          name: star-edit-${{ matrix.target }}
          path: dist/*

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [lint, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum star-edit-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" star-edit-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
