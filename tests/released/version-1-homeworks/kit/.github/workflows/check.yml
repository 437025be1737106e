# Runs the samples on every push, for each problem whose work lies beside check.py.
name: Check the samples
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - run: python3 check.py
