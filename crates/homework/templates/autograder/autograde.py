"""Grades ROOT/submission, and writes ROOT/results/results.json for Gradescope."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# The seconds that the timeouts of all problems may add up to. A run has 10 minutes on half a core,
# and a test that fails may be tried more than once.
PATIENCE = 60
# `handout` sets these two.
PROBLEMS = 1
SHARES_FILES = False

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
        command += ["--give-up-after", str(PATIENCE // PROBLEMS)]
        printed = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    results: dict[str, Any] = json.loads(printed) if printed else FAILURE
    return results


def close(root: Path) -> None:
    """Programs may run as another user, and nothing here but the grader is for them.

    The grader would close the course itself, but only where the file system keeps its notes.
    A course from which a language reads files is left to it, since those must stay open.
    """
    paths = [root / name for name in ("submission", "submission_metadata.json", "results")]
    paths += [] if SHARES_FILES else [root / "source/course"]
    for path in filter(Path.exists, paths):
        path.chmod(path.stat().st_mode & ~0o007)


def main() -> None:
    root = Path(sys.argv[1])
    (root / "results").mkdir(exist_ok=True)
    close(root)
    results = grade(root)
    (root / "results/results.json").write_text(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
