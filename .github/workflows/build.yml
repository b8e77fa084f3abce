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
    timeout-minutes: 45
    container:
      # The small X libraries are bundled from here, and a newer system's would need a newer glibc.
      image: python:3.11-bookworm
      options: --init --privileged # The clean system needs mounts.
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
      - run: python3 scripts/dev.py run release
      - run: python3 scripts/dev.py run check_clean_system
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: dist/release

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
      - run: python scripts/dev.py test
      - run: python scripts/dev.py release
      - name: Self-test
        timeout-minutes: 5 # A windowed program that fails waits behind a message box.
        run: for program in ${{ matrix.programs }}; do "$program" --self-test; done
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.name }}
          path: dist/release

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, windows-and-macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
      - name: Attach the downloads to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cat ./*/SHA256SUMS > SHA256SUMS
          # The tag must be the version that was built.
          grep -F "qtmines-${GITHUB_REF_NAME#v}-" SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes SHA256SUMS ./*/qtmines*
