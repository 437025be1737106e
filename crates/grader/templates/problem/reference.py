"""Reads an input on stdin and prints the right answer."""

import sys

_count, *values = map(int, sys.stdin.read().split())
print(sum(values))
