#!/usr/bin/env python3
"""Time an interactive test under the grader, and the same two programs on bare pipes.

It needs GCC. The exit status is 0 if the target is met, and 1 if not.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from class_measure import BenchError, measure
from class_run import build_grader
from make_class import positive

TARGET = 2.0

INTERACTOR = r"""
#include <stdio.h>
int main(int count, char **arguments) {
    int turns, reply;
    if (count < 2 || fscanf(fopen(arguments[1], "r"), "%d", &turns) != 1) return 3;
    for (int turn = 1; turn <= turns; turn++) {
        printf("%d\n", turn);
        fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != 2 * turn) return 1;
    }
    puts("0");
    return 0;
}
"""
PROGRAM = r"""
#include <stdio.h>
int main(void) {
    for (int n; scanf("%d", &n) == 1 && n; fflush(stdout)) printf("%d\n", 2 * n);
    return 0;
}
"""


def make_course(root: Path, exchanges: int) -> None:
    files = {
        "problems/talk/problem.toml": 'interactor = "talk.c"\ntime_limit_ms = 20000\n',
        "problems/talk/talk.c": INTERACTOR,
        "program.c": PROGRAM,
        "problems/talk/tests/secret/1.in": f"{exchanges}\n",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    for source, binary in ("problems/talk/talk.c", "talk"), ("program.c", "program"):
        measure(["gcc", "-O2", "-o", binary, source], cwd=root, timed=False)


def bare(root: Path) -> float:
    (there_out, there_in), (back_out, back_in) = os.pipe(), os.pipe()
    talk = [root / "talk", root / "problems/talk/tests/secret/1.in"]
    start = time.perf_counter()
    both = [
        subprocess.Popen([root / "program"], stdin=there_out, stdout=back_in),
        subprocess.Popen(talk, stdin=back_out, stdout=there_in),
    ]
    for end in there_out, there_in, back_out, back_in:
        os.close(end)
    if [process.wait() for process in both] != [0, 0]:
        raise BenchError("the bare conversation failed")
    return time.perf_counter() - start


def graded(grader: Path, root: Path, round_: int) -> float:
    """The whole command's wall time. The builds come from the cache, and the result does not."""
    toml = root / "problems/talk/problem.toml"
    toml.write_text(f'interactor = "talk.c"\ntime_limit_ms = {20000 + round_}\n')
    command: list[str | Path] = [grader, "run", "talk", "program.c", "--format", "json"]
    run = measure(command, cwd=root, env={"ROOKERY_CACHE_DIR": str(root / "cache")})
    report = json.loads(run.stdout)
    if report["isolation"] == "none" or report["results"][0]["tests"][0]["cached"]:
        raise BenchError("the test did not run in a sandbox")
    return run.wall


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exchanges", type=positive, default=100_000)
    parser.add_argument("--rounds", type=positive, default=9)
    parser.add_argument("--grader", type=Path, help="default: build target/dist/grader")
    options = parser.parse_args()
    grader = (options.grader or build_grader()).resolve()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        make_course(root, options.exchanges)
        graded(grader, root, 0)
        rounds = [(bare(root), graded(grader, root, n + 1)) for n in range(options.rounds)]
    medians = []
    for name, times in zip(("Bare pipes", "grader run"), zip(*rounds, strict=True), strict=True):
        medians.append(statistics.median(times))
        print(f"{name}: {medians[-1]:.2f} s ({min(times):.2f} to {max(times):.2f})")
    ratio = medians[1] / medians[0]
    print(f"Ratio of the medians: {ratio:.2f}; the target is at most {TARGET:g}")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
