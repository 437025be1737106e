"""Grades ROOT/submission, and writes ROOT/results/results.json for Gradescope."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# With no score, Gradescope records a failure of the autograder, and not a 0.
FAILURE = {
    "output": "The judge could not run. That is not your fault: tell your teacher.",
    "stdout_visibility": "hidden",
}


def grade(root: Path) -> dict[str, Any]:
    """The grader's warnings and errors pass to stderr, which only the teacher sees."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(root / "submission", Path(scratch, "submission"), symlinks=True)
        command = [str(root / "source/grader"), "-C", str(root / "source/course")]
        command += ["grade", "homework", "--submissions", scratch, "--student", "submission"]
        command += ["--no-cache", "--format", "gradescope"]
        printed = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    results: dict[str, Any] = json.loads(printed) if printed else FAILURE
    return results


def scale(results: dict[str, Any], metadata: Path) -> None:
    """Makes the points add up to what the assignment is worth on Gradescope."""
    if "score" not in results or not metadata.exists():
        return
    assignment = json.loads(metadata.read_bytes()).get("assignment") or {}
    problems = [entry for entry in results["tests"] if "max_score" in entry]
    own = sum(entry["max_score"] for entry in problems)
    theirs = float(assignment.get("total_points") or 0) or own
    for entry in [results, *problems]:
        for key in entry.keys() & {"score", "max_score"}:
            entry[key] = round(entry[key] * theirs / own, 2)


def main() -> None:
    root = Path(sys.argv[1])
    results = grade(root)
    scale(results, root / "submission_metadata.json")
    (root / "results").mkdir(exist_ok=True)
    (root / "results/results.json").write_text(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
