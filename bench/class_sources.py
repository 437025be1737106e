"""The programs of the benchmark class: a few algorithms in four languages, and bugs to put in."""

import random
import re
from dataclasses import dataclass

# In these templates SOLVE, GRID, COUNT and ROOM stand for what varies from student to student.
NATIVE_ALGORITHMS = {
    "dfs": """\
int busy[ROOM];

COUNT search(int row, int left) {
    if (left == 0) return 1;
    if (row == n) return 0;
    COUNT ways = 0;
    ways += search(row + 1, left);
    for (int col = 0; col < n; col++) {
        if (GRID[row][col] != '#' || busy[col]) continue;
        busy[col] = 1;
        ways += search(row + 1, left - 1);
        busy[col] = 0;
    }
    return ways;
}

COUNT SOLVE(void) { return search(0, k); }
""",
    "mask": """\
COUNT search(int row, int left, int busy) {
    if (left == 0) return 1;
    if (row + left > n) return 0;
    COUNT ways = 0;
    ways += search(row + 1, left, busy);
    for (int col = 0; col < n; col++) {
        if (GRID[row][col] != '#' || (busy & 1 << col) != 0) continue;
        ways += search(row + 1, left - 1, busy | 1 << col);
    }
    return ways;
}

COUNT SOLVE(void) { return search(0, k, 0); }
""",
    "dp": """\
COUNT SOLVE(void) {
    COUNT table[1 << 8] = {1}, ways = 0;
    for (int row = 0; row < n; row++)
        for (int busy = (1 << n) - 1; busy > 0; busy--)
            for (int col = 0; col < n; col++) {
                if (GRID[row][col] != '#' || (busy & 1 << col) == 0) continue;
                table[busy] += table[busy ^ 1 << col];
            }
    for (int busy = 0; busy < 1 << n; busy++) ways += __builtin_popcount(busy) == k ? table[busy] : 0;
    return ways;
}
""",
    "map": """\
COUNT SOLVE() {
    map<int, COUNT> table;
    table[0] = 1;
    for (int row = 0; row < n; row++) {
        const vector<pair<int, COUNT>> before(table.begin(), table.end());
        for (const auto &entry : before)
            for (int col = 0; col < n; col++) {
                if (GRID[row][col] != '#' || (entry.first & 1 << col) != 0) continue;
                table[entry.first | 1 << col] += entry.second;
            }
    }
    COUNT ways = 0;
    for (const auto &entry : table) ways += __builtin_popcount(entry.first) == k ? entry.second : 0;
    return ways;
}
""",
}
NATIVE_GLOBALS = "\nint n, k;\nchar GRID[ROOM][ROOM];\n\n"
STREAM_MAIN = """
int main() {
    for (cin >> n >> k; n > 0; cin >> n >> k) {
        for (int row = 0; row < n; row++) cin >> GRID[row];
        cout << SOLVE() << "\\n";
    }
    return 0;
}
"""
STDIO_MAIN = """
int main(void) {
    for (;;) {
        scanf("%d%d", &n, &k);
        if (n < 0) break;
        for (int row = 0; row < n; row++) scanf("%s", GRID[row]);
        printf("%lld\\n", (long long)SOLVE());
    }
    return 0;
}
"""
# style: (extension, headers, main function)
NATIVE_STYLES = {
    "bits": ("cpp", "#include <bits/stdc++.h>\nusing namespace std;\n", STREAM_MAIN),
    "iostream": ("cpp", "#include <iostream>\nusing namespace std;\n", STREAM_MAIN),
    "cstdio": ("cpp", "#include <cstdio>\n#include <cstring>\n", STDIO_MAIN),
    "c": ("c", "#include <stdio.h>\n", STDIO_MAIN),
}

PYTHON_ALGORITHMS = {
    "dfs": """\
def SOLVE(GRID, n, k):
    busy = [False] * ROOM

    def search(row, left):
        if left == 0:
            return 1
        if row + left > n:
            return 0
        ways = 0
        ways += search(row + 1, left)
        for col in range(n):
            if GRID[row][col] != '#' or busy[col]:
                continue
            busy[col] = True
            ways += search(row + 1, left - 1)
            busy[col] = False
        return ways

    return search(0, k)
""",
    "mask": """\
import functools


def SOLVE(GRID, n, k):
    @functools.lru_cache(maxsize=None)
    def search(row, left, busy):
        if left == 0:
            return 1
        if row == n:
            return 0
        ways = search(row + 1, left, busy)
        for col in range(n):
            if GRID[row][col] != '#' or busy & 1 << col:
                continue
            ways += search(row + 1, left - 1, busy | 1 << col)
        return ways

    return search(0, k, 0)
""",
    "dp": """\
import collections


def SOLVE(GRID, n, k):
    table = collections.defaultdict(int, {0: 1})
    for row in range(n):
        for busy, ways in table.copy().items():
            for col in range(n):
                if GRID[row][col] != '#' or busy & 1 << col:
                    continue
                table[busy | 1 << col] += ways
    return sum(table[busy] for busy in table if format(busy, 'b').count('1') == k)
""",
}
PYTHON_MAIN = """

n, k = map(int, input().split())
while n != -1:
    print(SOLVE([input() for row in range(n)], n, k))
    n, k = map(int, input().split())
"""

JAVA = """\
import java.util.*;

public class Main {
    static String[] GRID = new String[ROOM];
    static int n;

    static long search(int row, int left, int busy) {
        if (left == 0) return 1;
        if (row + left > n) return 0;
        long ways = 0;
        ways += search(row + 1, left, busy);
        for (int col = 0; col < n; col++) {
            if (GRID[row].charAt(col) != '#' || (busy & 1 << col) != 0) continue;
            ways += search(row + 1, left - 1, busy | 1 << col);
        }
        return ways;
    }

    static long SOLVE(int k) {
        return search(0, k, 0);
    }

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        for (n = scanner.nextInt(); n > 0; n = scanner.nextInt()) {
            int k = scanner.nextInt();
            for (int row = 0; row < n; row++) GRID[row] = scanner.next();
            System.out.println(SOLVE(k));
        }
    }
}
"""


@dataclass(frozen=True)
class Bug:
    """The verdict that a right program earns once `pattern` is replaced in it."""

    verdict: str
    pattern: str
    replacement: str


BUGS = {
    "never_skips_a_row": Bug("WA", r" *ways \+= search\(row \+ 1, left[,)].*\n", ""),
    "no_backtrack": Bug("WA", r" *busy\[col\] = 0;\n", ""),
    "last_column": Bug("WA", "col < n;", "col < n - 1;"),
    "inverted_cells": Bug("WA", "!= '#'", "== '#'"),
    "short_overflow": Bug("WA", "COUNT", "short"),
    "seven_columns": Bug("WA", "col < n;", "col < n && col < 7;"),
    "blank_lines": Bug("PE", r'\\n"', r'\\n\\n"'),
    "reads_past_end": Bug("RE", "n != -1", "n != 0"),
    # It prints nothing as it spins, so that the verdict is TLE and not OLE.
    "infinite_loop": Bug("TLE", "break;", "continue;"),
    "semicolon": Bug("CE", "return ways;", "return ways"),
}


def source(
    style: str, algorithm: str, bug: str, number: int, rng: random.Random
) -> tuple[str, str]:
    """Return an extension and a program. Its function's name makes it unlike any other student's."""
    if style == "py":
        extension, text = "py", PYTHON_ALGORITHMS[algorithm] + PYTHON_MAIN
    elif style == "java":
        extension, text = "java", JAVA
    else:
        extension, headers, main = NATIVE_STYLES[style]
        text = headers + NATIVE_GLOBALS + NATIVE_ALGORITHMS[algorithm] + main
    if bug:
        text, edits = re.subn(BUGS[bug].pattern, BUGS[bug].replacement, text)
        if not edits:
            raise ValueError(f"the bug {bug} does not fit {algorithm} in {style}")
    for placeholder, choice in {
        "SOLVE": f"{rng.choice(['solve', 'rooks', 'placements'])}{number}",
        "GRID": rng.choice(["board", "chess", "field", "g"]),
        "COUNT": rng.choice(["int", "long", "long long"]),
        "ROOM": str(rng.randrange(9, 26)),
    }.items():
        text = text.replace(placeholder, choice)
    return extension, text
