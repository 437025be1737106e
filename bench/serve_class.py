"""The course and the programs of the server's benchmark: `placement-count`, in four languages."""

import subprocess
from pathlib import Path

PROBLEM = "placement-count"

# Each counts by the set of columns in use. START is what it does first, and FIRST the first row.
C = """#include <stdio.h>
#include <string.h>
int main(void) {
    int n, k;
    START
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        long ways[256] = {1}, total = 0;
        char row[16];
        for (int r = 0; r < n; r++) {
            if (scanf("%15s", row) != 1) return 1;
            for (int used = (1 << n) - 1; used >= 0 && r >= FIRST; used--)
                for (int c = 0; c < n; c++)
                    if (row[c] == '#' && used >> c & 1) ways[used] += ways[used ^ 1 << c];
        }
        for (int used = 0; used < 1 << n; used++)
            if (__builtin_popcount(used) == k) total += ways[used];
        printf("%ld\\n", total);
    }
    return 0;
}
"""
JAVA = """import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        START
        for (int n = in.nextInt(), k = in.nextInt(); n != -1; n = in.nextInt(), k = in.nextInt()) {
            long[] ways = new long[256];
            long total = 0;
            ways[0] = 1;
            for (int r = 0; r < n; r++) {
                String row = in.next();
                for (int used = (1 << n) - 1; used >= 0 && r >= FIRST; used--)
                    for (int c = 0; c < n; c++)
                        if (row.charAt(c) == '#' && (used >> c & 1) == 1)
                            ways[used] += ways[used ^ 1 << c];
            }
            for (int used = 0; used < 1 << n; used++)
                if (Integer.bitCount(used) == k) total += ways[used];
            System.out.println(total);
        }
    }
}
"""
PYTHON = """START
while (line := input().split()) != ["-1", "-1"]:
    n, k = map(int, line)
    ways = [1] + [0] * ((1 << n) - 1)
    for r in range(n):
        free = [1 << c for c, cell in enumerate(input()) if cell == "#" and r >= FIRST]
        for used in reversed(range(1 << n)):
            ways[used] += sum(ways[used ^ bit] for bit in free if used & bit)
    print(sum(count for used, count in enumerate(ways) if bin(used).count("1") == k))
"""
SPIN_IN_C = "for (volatile int spin = 1; spin;) {}"

# By extension: the text, its endless loop, and how a comment begins.
LANGUAGES = {
    "c": (C, SPIN_IN_C, "//"),
    "cpp": ("#include <bits/stdc++.h>\n" + C, SPIN_IN_C, "//"),
    "java": (JAVA, "while (args.length == 0) {}", "//"),
    "py": (PYTHON, "while True: pass", "#"),
}


def verdict_of(number: int) -> str:
    """One in twenty never ends, and six are wrong."""
    return "TLE" if number % 20 == 7 else "WA" if number % 20 % 3 == 2 else "AC"


def source(language: str, verdict: str, mark: str) -> str:
    """Sources with different marks share nothing in the cache."""
    text, spin, comment = LANGUAGES[language]
    text = text.replace("START", spin if verdict == "TLE" else "")
    return f"{text.replace('FIRST', '1' if verdict == 'WA' else '0')}{comment} {mark}\n"


def make_course(grader: Path, folder: Path, students: int) -> None:
    subprocess.run([grader, "init", folder], check=True, capture_output=True)
    rows = "".join(f"student-{number:04},\n" for number in range(students))
    (folder / "roster.csv").write_text(f"id,name\n{rows}")
    (folder / "none").mkdir()
    (folder / "course.toml").write_text(
        'roster = "roster.csv"\n[assignments.hw1]\nopens = 2020-01-01\nsubmissions = "none"\n'
        f"problems = {{ {PROBLEM} = 100 }}\n"
    )
