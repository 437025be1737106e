#!/usr/bin/env python3
"""Grade the class of make_class.py with Rookery and with its peers, and print a Markdown table.

The peers come from PyPI, at the versions in class-requirements.txt, into a virtual environment in
the work folder. They need Python 3.11 or later and, on Debian:

    apt install python3-venv gcc g++ default-jdk-headless time bubblewrap

With --course, that course's `submissions/` are graded instead, from an empty cache. The peers run
them with no isolation.

Run it on an idle machine, and allow a quarter of an hour a round for all the rows on two cores. No
time counts unless the tool gave the expected verdicts. The exit status is 2 if a row could not be
measured.
"""

import argparse
import functools
import json
import os
import statistics
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from class_course import Course, GivenCourse, many_tests, trivial, whole_class
from class_grader import Grader
from class_measure import BenchError, Run, measure, note, spread
from class_peers import Peers, require
from make_class import DEFAULT_SEED, positive

REPOSITORY = Path(__file__).resolve().parent.parent
MARKER = ".rookery-bench"
# Runs too short to trust one by one are repeated, and the median is taken.
REPEATS = 5
# The cost of a test is the difference between a run with this many and one with many more, which
# takes out start-up and the build.
FEW_TESTS = 20
# Far more jobs than a small machine has cores.
CROWD = 16


@dataclass(frozen=True)
class Row:
    what: str
    ours: float
    unit: str = "s"
    peer: str = ""
    theirs: float = 0


def markdown(rounds: list[Row]) -> str:
    first = rounds[0]
    cells = [first.what, f"{spread(row.ours for row in rounds)} {first.unit}", "", ""]
    if first.peer:
        cells[2] = f"{first.peer}: {spread(row.theirs for row in rounds)} {first.unit}"
        cells[3] = f"{spread(row.theirs / row.ours for row in rounds)}×"
    return f"| {' | '.join(cells)} |"


def versus(what: str, ours: float, peer: str, theirs: float, unit: str = "s") -> Row:
    if min(ours, theirs) <= 0:
        raise BenchError(f"{what}: the noise is larger than the figure; raise --tests")
    return Row(what, ours, unit, peer, theirs)


@dataclass
class Bench:
    work: Path
    grader: Grader
    peers: Peers
    students: int
    tests: int
    seed: int

    def new_class(self, students: int) -> Course:
        return whole_class(self.work / "courses" / f"class-{students}", students, self.seed)

    def from_empty_cache(self, course: Course) -> Run:
        self.grader.empty_cache()
        return self.grader.grade_afresh(course)

    @functools.cached_property
    def course(self) -> Course:
        return self.new_class(self.students)

    @functools.cached_property
    def cold_run(self) -> Run:
        return self.from_empty_cache(self.course)

    def cold(self) -> Iterator[Row]:
        what, ours = "All tests, empty cache", self.cold_run.wall
        oj = self.peers.online_judge_tools(self.course)
        yield versus(what, ours, "online-judge-tools", oj.wall)
        yield versus(what, ours, "shell loop", self.peers.shell_loop(self.course).wall)

    def given(self, root: Path) -> Iterator[Row]:
        self.grader.empty_cache()
        run, results = self.grader.results(root)
        course, what = GivenCourse(root, results), f"{len(results)} submissions, empty cache"
        yield versus(
            what, run.wall, "online-judge-tools", self.peers.online_judge_tools(course).wall
        )
        yield versus(what, run.wall, "shell loop", self.peers.shell_loop(course).wall)

    def unchanged(self) -> Iterator[Row]:
        self.grader.grade(self.course)
        ours = statistics.median(
            self.grader.regrade(self.course, set()).wall for _ in range(REPEATS)
        )
        pisek = statistics.median(
            run.wall for run in self.peers.pisek_unchanged(self.course, REPEATS)
        )
        yield versus("Nothing changed", ours, "pisek", pisek)

    def new_test(self) -> Iterator[Row]:
        course = whole_class(self.work / "courses" / "new-test", self.students, self.seed)
        self.grader.grade(course)
        course.add_spare_test()
        ours = self.grader.regrade(course, {"21"}).wall
        yield versus("After one new test", ours, "shell loop", self.peers.shell_loop(course).wall)

    def fail_fast(self) -> Iterator[Row]:
        self.grader.grade(self.course, fail_fast=True)
        self.grader.keep_only_toolchains()
        ours = self.grader.grade_afresh(self.course, fail_fast=True).wall
        theirs = self.peers.problemtools(self.course).wall
        yield versus("`--fail-fast`, toolchain caches warm", ours, "problemtools", theirs)

    def per_test(self) -> Iterator[Row]:
        few = trivial(self.work / "courses" / "trivial-few", FEW_TESTS)
        many = trivial(self.work / "courses" / "trivial-many", FEW_TESTS + self.tests)

        def cost(grade: Callable[[Course], Run]) -> float:
            overhead = statistics.median(grade(few).cpu for _ in range(REPEATS))
            return (grade(many).cpu - overhead) / self.tests * 1000

        what, ours = "CPU per test of a trivial program", cost(self.from_empty_cache)
        yield versus(what, ours, "online-judge-tools", cost(self.peers.online_judge_tools), "ms")
        yield versus(what, ours, "bubblewrap", cost(self.peers.bubblewrap), "ms")

    def scale(self) -> Iterator[Row]:
        students, each = self.students * 10, self.cold_run.wall / self.students
        run = self.from_empty_cache(self.new_class(students))
        what = f"{students} students, empty cache"
        yield versus(f"{what}: time each", run.wall / students, f"{self.students} students", each)
        yield Row(f"{what}: the grader's peak memory", run.peak_mib, "MiB")

    def cores(self) -> Iterator[Row]:
        course = many_tests(self.work / "courses" / "many-tests", self.tests // 2 + 1, self.seed)
        for what, run in {
            "the class, empty cache": self.cold_run,
            f"one submission, {len(course.inputs())} tests": self.from_empty_cache(course),
        }.items():
            busy = 100 * run.cpu / (run.wall * self.grader.jobs)
            yield Row(f"Cores busy: {what}", busy, "%")

    def load(self) -> Iterator[Row]:
        def verdicts(jobs: int) -> list[str]:
            self.grader.keep_only_toolchains()
            return replace(self.grader, jobs=jobs).grade(self.course).verdicts

        calm = verdicts(1)
        same = sum(verdicts(CROWD) == calm for _ in range(REPEATS))
        what = f"Runs with `--jobs {CROWD}` in which every test's verdict is that of `--jobs 1`"
        yield Row(what, same, f"of {REPEATS}")


# In this order each finds the cache as warm as it needs; alone, each warms it for itself.
ROWS = {
    "cold": Bench.cold,
    "unchanged": Bench.unchanged,
    "new-test": Bench.new_test,
    "fail-fast": Bench.fail_fast,
    "per-test": Bench.per_test,
    "scale": Bench.scale,
    "cores": Bench.cores,
    "load": Bench.load,
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    add("--grader", type=Path, metavar="PATH", help="default: build target/dist/grader")
    add("--course", type=Path, metavar="DIR", help="grade this course, not the generated class")
    add("--rounds", type=positive, default=3, metavar="N", help="default: %(default)s")
    add("--only", nargs="+", choices=ROWS, metavar="NAME", help=f"some of: {', '.join(ROWS)}")
    add(
        "--work",
        type=Path,
        default=cache / "rookery-bench",
        metavar="DIR",
        help="default: %(default)s",
    )
    add(
        "--students", type=positive, default=40, metavar="N", help="fewer for a trial (default: 40)"
    )
    add(
        "--tests",
        type=positive,
        default=1000,
        metavar="N",
        help="for per-test, half for cores (default: 1000)",
    )
    add("--seed", type=int, default=DEFAULT_SEED, help="default: %(default)s")
    return parser.parse_args()


def claim(work: Path) -> None:
    """Folders under `work` are emptied freely, so it must not be one that holds anything else."""
    if work.is_relative_to(REPOSITORY):
        raise BenchError(f"{work} is inside the repository; give --work a folder outside it")
    if work.exists() and not (work / MARKER).exists() and (work.is_file() or any(work.iterdir())):
        raise BenchError(f"{work} is in use; give --work a new or empty folder")
    work.mkdir(parents=True, exist_ok=True)
    (work / MARKER).touch()


def build_grader() -> Path:
    note("building the grader")
    command = ["cargo", "build", "--profile=dist", "--bin", "grader", "--message-format=json"]
    messages = map(json.loads, measure(command, cwd=REPOSITORY, timed=False).stdout.splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


def report(bench: Bench, parts: Mapping[str, Callable[[Bench], Iterator[Row]]], rounds: int) -> int:
    rows: dict[tuple[str, str], list[Row]] = {}
    failed = set()
    for _ in range(rounds):
        # An earlier round has left its runs in the one, and the spare test's results in the other.
        afresh = replace(bench)
        afresh.grader.empty_cache()
        for name, part in parts.items():
            note(f"{name}:")
            try:
                for row in part(afresh):
                    note(f"  {markdown([row])}")
                    rows.setdefault((row.what, row.peer), []).append(row)
            except BenchError as error:
                note(f"  error: {error}")
                failed.add(name)
    print("| Measure | Rookery | Beside | Ratio |\n|---|---|---|---|")
    print("\n".join(map(markdown, rows.values())))
    print(
        f"\nRanges over {rounds} rounds, with {bench.grader.jobs} jobs; isolation: "
        f"{bench.grader.isolation or 'unknown'}. Seconds are wall time. A ratio is the other figure "
        "over Rookery's, in the same round."
    )
    if failed:
        print(f"\nNot measured in every round, because of an error: {', '.join(sorted(failed))}.")
    return 2 if failed else 0


def main() -> int:
    args = arguments()
    work, jobs = args.work.resolve(), len(os.sched_getaffinity(0))
    try:
        require("gcc", "g++", "javac")
        binary = args.grader.resolve() if args.grader else build_grader()
        measure([binary, "--version"])
        claim(work)
    except BenchError as error:
        note(f"error: {error}")
        return 2
    grader = Grader(binary, work / "cache", jobs)
    bench = Bench(work, grader, Peers(work, jobs), args.students, args.tests, args.seed)
    if args.course:
        return report(bench, {"course": lambda it: it.given(args.course.resolve())}, args.rounds)
    return report(
        bench, {name: ROWS[name] for name in ROWS if name in (args.only or ROWS)}, args.rounds
    )


if __name__ == "__main__":
    sys.exit(main())
