name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Allow user namespaces, so that both levels of isolation are tested
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Use the oldest Rust that we support
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
      - run: bash .ci/run
