#!/usr/bin/env python3
"""Regrade a homework of ten problems for ever larger classes, and print a Markdown table.

Each problem has 20 tests, and its submissions are in C; a third of them are wrong. It needs GCC and
Chromium. The first grading is not measured, and takes about a tenth of a second for each program.
"""

import argparse
import os
import random
import re
import shutil
import tempfile
from pathlib import Path

from class_measure import BenchError, measure, note, spread
from class_run import build_grader
from class_sources import source
from make_class import DEFAULT_SEED, PROBLEM, positive, put, put_problem

PROBLEMS = [f"p{number}" for number in range(10)]
KINDS = [
    ("dfs", ""),
    ("mask", ""),
    ("dfs", "last_column"),
    ("dp", ""),
    ("mask", ""),
    ("dfs", "no_backtrack"),
]
# Reading the height makes the browser lay the page out.
FILTER = """<script>
byId("search").value = "student-01";
byId("search").dispatchEvent(new Event("input"));
document.title = `${document.body.offsetHeight && byId("shown").value} in ${performance.now()} ms`;
</script>"""


def make_course(root: Path, students: int, programs: int) -> None:
    """A larger class starts with the smaller one's programs."""
    for problem in PROBLEMS:
        rng = random.Random(f"{DEFAULT_SEED} {problem}")
        put_problem(root, rng)
        (root / "problems" / PROBLEM).rename(root / "problems" / problem)
        texts = [source("c", *KINDS[at % len(KINDS)], at, rng)[1] for at in range(programs)]
        for at in range(students):
            put(root / f"submissions/student-{at:04}/{problem}.c", texts[at % programs])
    points = ", ".join(f"{problem} = 10" for problem in PROBLEMS)
    put(root / "course.toml", f"[assignments.hw1]\nproblems = {{ {points} }}\n")


def seconds_to_filter(page: Path, work: Path) -> float:
    probe = work / "probe.html"
    probe.write_bytes(page.read_bytes() + FILTER.encode())
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--dump-dom"]
    flags += ["--disable-component-update", f"--user-data-dir={work / 'browser'}"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    printed = measure(["chromium", *flags, probe.as_uri()], timed=False).stdout
    if not (found := re.search(r"<title>\d+ of \d+ in ([\d.]+) ms", printed)):
        raise BenchError("Chromium did not filter the page")
    return float(found[1]) / 1000


def row(grader: Path, work: Path, students: int, copies: int, rounds: int) -> str:
    root, env = work / f"class-{students}", {"ROOKERY_CACHE_DIR": str(work / "cache")}
    make_course(root, students, max(students // copies, 1))
    note(f"grading {students} students")
    _, *runs = (measure([grader, "-C", root, "grade", "hw1"], env=env) for _ in range(rounds + 1))
    page = root / "reports/hw1/index.html"
    cells = [
        [run.cpu for run in runs],
        [run.peak_mib for run in runs],
        [page.stat().st_size / 2**20],
        [seconds_to_filter(page, work) for _ in range(rounds)],
    ]
    return f"| {students} | {' | '.join(map(spread, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--grader", type=Path, metavar="PATH", help="default: build target/dist/grader")
    add("--students", type=positive, nargs="+", default=[200, 2000], metavar="N")
    add("--copies", type=positive, default=20, metavar="N", help="of each program (default: 20)")
    add("--rounds", type=positive, default=3, metavar="N")
    add(
        "--keep",
        type=Path,
        metavar="DIR",
        help="leave the courses and the cache in this new folder",
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        try:
            grader = args.grader.resolve() if args.grader else build_grader()
            rows = [row(grader, Path(work), n, args.copies, args.rounds) for n in args.students]
        except BenchError as error:
            parser.exit(2, f"error: {error}\n")
        if args.keep:
            shutil.copytree(work, args.keep, symlinks=True)
    print("| Students | CPU, s | Peak memory, MiB | Page, MiB | Opened and filtered, s |")
    print("\n".join(["|---|---|---|---|---|", *rows]))


if __name__ == "__main__":
    main()
