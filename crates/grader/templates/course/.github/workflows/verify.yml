# Checks the problems on every push. Keep this repository private: it holds the secret tests.
# Set the repository variable ROOKERY_GIT to the Git address that you install Rookery from.
name: Verify the problems
on: [push, pull_request]
permissions:
  contents: read
jobs:
  verify:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - id: installed
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/grader
          key: grader-1 # raise this number to install a newer Rookery
      - name: Install the grader
        if: steps.installed.outputs.cache-hit != 'true'
        env:
          ROOKERY_GIT: ${{ vars.ROOKERY_GIT }}
        run: cargo install --locked --git "${ROOKERY_GIT:?set this repository variable}" rookery-grader
      - run: grader verify
