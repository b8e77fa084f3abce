name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      # The small X libraries are bundled from here, and a newer system's would need a newer glibc.
      image: python:3.11-bookworm
      options: --init --privileged # The clean system needs mounts.
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
      - run: python3 scripts/dev.py run release
      - run: python3 scripts/dev.py run check_clean_system
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: dist/release/qtmines*

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: windows
            runner: windows-latest
            programs: dist/folder/qtmines/qtmines-console.exe dist/qtmines.exe
          - name: macos
            runner: macos-latest
            programs: dist/qtmines.app/Contents/MacOS/qtmines dist/qtmines
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install NSIS, which makes the installer
        if: matrix.name == 'windows'
        run: choco install nsis --yes --no-progress
      - run: python scripts/dev.py test
      - run: python scripts/dev.py release
      - name: Self-test
        timeout-minutes: 5 # A windowed program that fails waits behind a message box.
        run: for program in ${{ matrix.programs }}; do "$program" --self-test; done
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/release/qtmines*

  release:
    # A system whose job failed uploaded nothing. The others are released without it.
    if: ${{ !cancelled() && startsWith(github.ref, 'refs/tags/v') }}
    needs: [linux, windows-and-macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Attach the downloads to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum qtmines* > SHA256SUMS
          # The tag must be the version that was built.
          grep -F "qtmines-${GITHUB_REF_NAME#v}-" SHA256SUMS
          # When a failed job is run again, the release exists, and gains that system's files.
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber SHA256SUMS qtmines*
