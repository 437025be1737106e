#!/usr/bin/env python3
"""Time a class on unit tests under the grader, and under each framework's own runner.

It needs pytest, a JDK with Debian's junit5, and G++ with GoogleTest. The exit status is 0 if the
grader is nowhere slower, and 1 if it is.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from class_measure import BenchError, Run, measure, spread
from class_run import build_grader
from make_class import positive

JOBS = 2
# Each file of tests, and the numbers that it tries.
FILES = {"sample/First": range(4), "secret/Second": range(4, 14), "secret/Third": range(14, 24)}
JARS = ":".join(
    f"/usr/share/java/{name}.jar"
    for name in ("junit-platform-console", "junit-jupiter-engine", "junit-jupiter-api", "picocli")
)
HEADER = "#pragma once\n#include <vector>\nint total(const std::vector<int> &list);\n"


@dataclass(frozen=True)
class Kind:
    suite: str
    # A student's files, for the number that they get wrong and a remark of their own.
    program: Callable[[int, str], dict[str, str]]
    # The name and the text of a file of tests.
    tests: Callable[[str, range], tuple[str, str]]
    # What runs them in a folder that has both, and ends with 0 if all pass.
    plain: str
    provided: bool = False


def python_program(wrong: int, remark: str) -> dict[str, str]:
    return {"calc.py": f"# {remark}\ndef total(all):\n    return sum(all) + ({wrong} in all)\n"}


def python_tests(name: str, numbers: range) -> tuple[str, str]:
    tests = (f"def test_{n}():\n    assert total([{n}, 100]) == {n + 100}\n" for n in numbers)
    return f"test_{name.lower()}.py", "from calc import total\n" + "".join(tests)


def java_program(wrong: int, remark: str) -> dict[str, str]:
    body = f"int sum = 0; for (int n : all) sum += n == {wrong} ? 0xBAD : n; return sum;"
    return {"Calc.java": f"// {remark}\nclass Calc {{ static int total(int... all) {{ {body} }} }}"}


def java_tests(name: str, numbers: range) -> tuple[str, str]:
    check = "@Test void t{0}() {{ Assertions.assertEquals({1}, Calc.total({0}, 100)); }}\n"
    tests = "".join(check.format(n, n + 100) for n in numbers)
    return f"{name}Test.java", f"import org.junit.jupiter.api.*;\nclass {name}Test {{\n{tests}}}"


def cpp_source(wrong: int, remark: str) -> dict[str, str]:
    body = f"int sum = 0; for (int n : all) sum += n == {wrong} ? 0xBAD : n; return sum;"
    start = f'// {remark}\n#include <iostream>\n#include "calc.h"\n'
    return {"calc.cpp": f"{start}int total(const std::vector<int> &all) {{ {body} }}\n"}


def cpp_program(wrong: int, remark: str) -> dict[str, str]:
    return {**cpp_source(wrong, remark), "calc.h": f"// {remark}\n{HEADER}"}


def cpp_tests(name: str, numbers: range) -> tuple[str, str]:
    tests = (
        f"TEST({name}, T{n}) {{ EXPECT_EQ(total({{{n}, 100}}), {n + 100}); }}\n" for n in numbers
    )
    return f"{name}.cpp", '#include <gtest/gtest.h>\n#include "calc.h"\n' + "".join(tests)


CONSOLE = f"java -cp {JARS}:. org.junit.platform.console.ConsoleLauncher --scan-classpath ."
GOOGLETEST = "g++ -std=gnu++17 *.cpp -lgtest -lgtest_main -pthread && ./a.out"
KINDS = {
    "pytest": Kind("pytest", python_program, python_tests, "python3 -m pytest -q"),
    "junit": Kind("junit", java_program, java_tests, f"javac -cp {JARS} *.java && {CONSOLE}"),
    "googletest": Kind("googletest", cpp_program, cpp_tests, GOOGLETEST),
    "googletest-one-header": Kind("googletest", cpp_source, cpp_tests, GOOGLETEST, provided=True),
}


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def make_class(root: Path, kind: Kind, students: int) -> set[str]:
    """Gives the students who are right: three in four."""
    right, problem = set(), root / "problems/calc"
    model, provided = kind.program(-1, "right"), {"calc.h": HEADER} if kind.provided else {}
    write(problem, {"problem.toml": f'suite = "{kind.suite}"\nfiles = {json.dumps(list(model))}\n'})
    write(problem / "solutions/accepted/right", model)
    write(problem / "provided", provided)
    tests = {}
    for path, numbers in FILES.items():
        side, _, stem = path.partition("/")
        name, text = kind.tests(stem, numbers)
        tests[name] = text
        write(problem / "tests" / side, {name: text})
    for number in range(students):
        student = f"student-{number + 1:02}"
        files = kind.program(-1 if number % 4 else number % 24, student)
        write(root / "submissions" / student / "calc", files)
        write(root / "plain" / student, {**files, **tests, **provided})
        right |= {student} if number % 4 else set()
    return right


def compare(grader: Path, kind: Kind, students: int, env: dict[str, str]) -> tuple[Run, Run]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        right = make_class(root, kind, students)
        each = f"cd $0 && ({kind.plain}) >log 2>&1 && echo $0 || true"
        loop = ["sh", "-c", f'ls | xargs -P{JOBS} -n1 sh -c "$0"', each]
        plain = measure(loop, cwd=root / "plain", env=env)
        command: list[str | Path] = [grader, "grade", "--format", "json", f"--jobs={JOBS}"]
        ours = measure(command, cwd=root, env={**env, "ROOKERY_CACHE_DIR": str(root / "cache")})
    report = json.loads(ours.stdout)
    accepted = {it["student"] for it in report["results"] if it["verdict"] == "AC"}
    is_whole = all(len(it["tests"]) == sum(map(len, FILES.values())) for it in report["results"])
    if accepted != right or set(plain.stdout.split()) != right or not is_whole:
        raise BenchError(f"{kind.suite} did not give the expected verdicts")
    if report["isolation"] == "none":
        raise BenchError("the tests did not run in a sandbox")
    return plain, ours


def with_one_python() -> dict[str, str]:
    """A PATH on which both find the same Python, which has pytest and is no shim."""
    ask = "import pytest, sys; print(sys.executable)"
    for python in filter(shutil.which, ["python3", "/usr/bin/python3"]):
        found = subprocess.run([python, "-c", ask], capture_output=True, text=True, check=False)
        if found.returncode == 0:
            return {"PATH": f"{Path(found.stdout.strip()).parent}:{os.environ['PATH']}"}
    raise BenchError("pytest is not installed")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=positive, default=40)
    parser.add_argument("--rounds", type=positive, default=1, help="of which the median counts")
    parser.add_argument("--only", choices=KINDS, action="append")
    parser.add_argument("--grader", type=Path, help="a binary, in place of a release build")
    options = parser.parse_args()
    grader, env, is_slower = (options.grader or build_grader()).resolve(), with_one_python(), False
    for name in options.only or KINDS:
        runs = [compare(grader, KINDS[name], options.students, env) for _ in range(options.rounds)]
        plain, ours = (f"{spread(run.wall for run in side)} s" for side in zip(*runs, strict=True))
        ratios = sorted(theirs.wall / own.wall for theirs, own in runs)
        print(
            f"{name}: grader {ours}, plain {plain}; {median(ratios):.2f} times as fast "
            f"({ratios[0]:.2f} to {ratios[-1]:.2f})",
            flush=True,
        )
        is_slower |= median(ratios) < 1
    return int(is_slower)


if __name__ == "__main__":
    sys.exit(main())
