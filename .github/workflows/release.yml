# Builds a package for each platform. A pushed version tag also attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner gives the program the oldest C library to ask for.
          - { name: linux, runner: ubuntu-22.04, platform: "" }
          - { name: windows, runner: ubuntu-24.04, platform: windows }
          - { name: macos, runner: macos-latest, platform: "" }
          - { name: web, runner: ubuntu-24.04, platform: web }
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/package ${PLATFORM:+"$PLATFORM"} packages
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: packages/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --title "Headlong $GITHUB_REF_NAME" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
