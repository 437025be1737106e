#!/usr/bin/env python3
"""Write a seeded benchmark class for placement-count.

OUT becomes a course with 20 tests and a distinct submission for each student. Beside it are
expected.json, with each student's verdict, and extra/21.in and .ans, a spare test.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from class_sources import BUGS, source

PROBLEM = "placement-count"
TIME_LIMIT_MS = 1000
DEFAULT_SEED = 1321

# k, and the rows of the board
Block = tuple[int, list[str]]

# Every 40 students, as (how many, style, algorithm, bug).
MIX = [
    (3, "bits", "dfs", ""),
    (2, "bits", "mask", ""),
    (2, "bits", "dp", ""),
    (2, "bits", "map", ""),
    (1, "bits", "dfs", "never_skips_a_row"),
    (1, "bits", "dfs", "no_backtrack"),
    (1, "bits", "dp", "short_overflow"),
    (1, "bits", "mask", "semicolon"),
    (1, "bits", "map", "blank_lines"),
    (1, "iostream", "dfs", ""),
    (1, "iostream", "mask", ""),
    (1, "iostream", "dp", ""),
    (1, "iostream", "dfs", "seven_columns"),
    (1, "cstdio", "dfs", ""),
    (1, "cstdio", "mask", "infinite_loop"),
    (1, "c", "dfs", ""),
    (1, "c", "mask", ""),
    (1, "c", "dp", ""),
    (1, "c", "dfs", "last_column"),
    (3, "py", "dfs", ""),
    (3, "py", "mask", ""),
    (3, "py", "dp", ""),
    (1, "py", "dfs", "never_skips_a_row"),
    (1, "py", "dp", "inverted_cells"),
    (1, "py", "mask", "reads_past_end"),
    (3, "java", "mask", ""),
    (1, "java", "mask", "never_skips_a_row"),
]


def put(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def placements(block: Block) -> int:
    k, rows = block
    table = Counter({0: 1})
    for row in rows:
        usable = [1 << column for column, cell in enumerate(row) if cell == "#"]
        for taken, ways in table.copy().items():
            table.update({taken | bit: ways for bit in usable if not taken & bit})
    return sum(table[taken] for taken in table if taken.bit_count() == k)


def put_test(folder: Path, name: str, blocks: Sequence[Block]) -> None:
    lines = [line for k, rows in blocks for line in (f"{len(rows)} {k}", *rows)]
    put(folder / f"{name}.in", "\n".join([*lines, "-1 -1\n"]))
    put(folder / f"{name}.ans", "".join(f"{placements(block)}\n" for block in blocks))


def random_board(rng: random.Random, n: int, percent: int) -> list[str]:
    return ["".join(rng.choices("#.", [percent, 100 - percent], k=n)) for _ in range(n)]


def random_test(rng: random.Random, largest: int) -> list[Block]:
    sizes = rng.choices(range(max(largest - 3, 1), largest + 1), k=rng.randrange(3, 7))
    return [(rng.randint(1, n), random_board(rng, n, rng.choice((30, 45, 60)))) for n in sizes]


def put_problem(out: Path, rng: random.Random) -> None:
    problem = out / "problems" / PROBLEM
    put(problem / "problem.toml", f"time_limit_ms = {TIME_LIMIT_MS}\nmemory_limit_kib = 10000\n")
    tests = problem / "tests"
    put_test(tests / "sample", "01", [(1, ["#.", ".#"]), (4, ["...#", "..#.", ".#..", "#..."])])
    put_test(tests, "02", [(1, ["."]), (1, ["#"]), (2, ["##", "##"])])
    for number in range(3, 20):
        put_test(tests, f"{number:02}", random_test(rng, min((number + 3) // 2, 8)))
    # Whatever the seed, this one catches the bugs that need eight columns or a large count.
    put_test(tests, "20", [(8, ["########"] * 8)])
    put_test(out / "extra", "21", random_test(rng, 8))


def make_class(out: Path, students: int, seed: int) -> None:
    """The tests depend on the seed alone, and a larger class starts with the smaller one."""
    rng = random.Random(seed)
    put_problem(out, rng)
    expected = {}
    waiting: list[tuple[str, str, str]] = []
    for number in range(1, students + 1):
        if not waiting:
            waiting = [
                (style, algorithm, bug) for n, style, algorithm, bug in MIX for _ in range(n)
            ]
            rng.shuffle(waiting)
        style, algorithm, bug = waiting.pop()
        student = f"student-{number:0{max(len(str(students)), 2)}}"
        extension, text = source(style, algorithm, bug, number, rng)
        put(out / "submissions" / student / f"{PROBLEM}.{extension}", text)
        verdict = BUGS[bug].verdict if bug else "AC"
        expected[student] = {"verdict": verdict, "style": style, "bug": bug}
    put(out / "expected.json", json.dumps(expected, indent=2) + "\n")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", metavar="OUT", type=Path, help="a new or empty folder")
    parser.add_argument(
        "--students",
        type=positive,
        default=40,
        metavar="N",
        help="the proportions are exact for multiples of 40 (default: 40)",
    )
    parser.add_argument("--seed", type=int, default=DEFAULT_SEED, help="default: %(default)s")
    args = parser.parse_args()
    if args.out.exists() and (not args.out.is_dir() or any(args.out.iterdir())):
        parser.error(f"{args.out} is in use; name a new or empty folder")
    make_class(args.out, args.students, args.seed)


if __name__ == "__main__":
    main()
