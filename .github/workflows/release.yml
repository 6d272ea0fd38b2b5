name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: The tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - run: deno task compile --target all --releases "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/latest/download"
      - uses: actions/upload-artifact@v7
        with:
          name: binaries
          path: .dist/
          include-hidden-files: true

  # An install tries every handler, a snapshot and a gate through the binary, and fails if one does not work.
  trial:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, binary: tlc-x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, binary: tlc-aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, binary: tlc-x86_64-apple-darwin }
          - { os: macos-latest, binary: tlc-aarch64-apple-darwin }
          - { os: windows-latest, binary: tlc-x86_64-pc-windows-msvc.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: binaries
      - shell: bash
        env:
          BINARY: ./${{ matrix.binary }}
          TLC_HOME: ${{ runner.temp }}/tlc
          TLC_BIN_DIR: ${{ runner.temp }}/bin
          CLAUDE_CONFIG_DIR: ${{ runner.temp }}/claude
        run: chmod +x "$BINARY" && "$BINARY" install --hosts claude

  release:
    needs: trial
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: binaries
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
