"""Reads an input on stdin. Exits with 0 if it is valid, else gives the line and the rule."""

import re
import sys

if not re.fullmatch(rb"[1-9][0-9]{0,3}\n", sys.stdin.buffer.read()):
    sys.exit("line 1: expected one line, with a year from 1 to 9999")
