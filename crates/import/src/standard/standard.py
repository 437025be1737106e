"""Holds an output against its answer by a rule of another judge's: INPUT OUTPUT ANSWER RULE."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path


def lines(text: bytes) -> list[bytes]:
    """Without carriage returns, and whether or not the last has its newline."""
    found = [line.rstrip(b"\r") for line in text.split(b"\n")]
    return found if text and not text.endswith(b"\n") else found[:-1]


# What must be the same in the two.
RULES: dict[str, Callable[[bytes], object]] = {
    "strict": lines,
    "lines": lambda text: lines(text.rstrip(b"\r\n")),
    "lines-in-any-order": lambda text: Counter(
        tuple(it.split()) for it in lines(text) if it.split()
    ),
    "words-in-any-order": lambda text: Counter(text.split()),
    "letters-in-any-order": lambda text: Counter(b"".join(text.lower().split())),
}

output, answer = (RULES[sys.argv[4]](Path(name).read_bytes()) for name in sys.argv[2:4])
if output != answer:
    sys.exit(f"the output differs from the answer (rule: {sys.argv[4]})")
