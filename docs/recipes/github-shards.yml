# Save it as .github/workflows/grade.yml in a private repository that holds the course and its
# submissions/. Set the repository variable ROOKERY_GIT to the address that you install from.
name: Grade the class
on: workflow_dispatch
permissions:
  contents: read
jobs:
  install:
    runs-on: ubuntu-24.04
    steps:
      - env:
          ROOKERY_GIT: ${{ vars.ROOKERY_GIT }}
        run: cargo install --locked --root . --git "$ROOKERY_GIT" rookery-grader
      - uses: actions/upload-artifact@v4
        with: { name: grader, path: bin/grader }

  grade:
    needs: install
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: grader }
      # Status 3 means a Judge Error. The results are still whole, and `merge` reports it again.
      - run: |
          chmod +x grader
          ./grader grade --shard ${{ matrix.shard }}/${{ strategy.job-total }} --format json \
            > shard-${{ matrix.shard }}.json || [ $? = 3 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  merge:
    needs: grade
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with: { merge-multiple: true }
      - run: chmod +x grader && ./grader merge shard-*.json --report out
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: { name: report, path: out }
