name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - name: Allow the network namespace that confines the real hosts
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # The rest of the suite needs Linux. Each system compiles its own binary and installs from it.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno test -A --no-check tests/platform/windows_test.ts
      - run: deno task compile
      - name: Install from the binary, which refuses a command through each wired hook
        env:
          TLC_HOME: ${{ runner.temp }}/tlc
          TLC_BIN_DIR: ${{ runner.temp }}/bin
          CLAUDE_CONFIG_DIR: ${{ runner.temp }}/claude
        run: .dist/tlc-* install --hosts claude,cursor
