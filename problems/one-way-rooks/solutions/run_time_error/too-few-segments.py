# Bug: it makes room for 16 segments, which is enough only up to n = 4.
from functools import lru_cache


@lru_cache(None)
def fewest(left):
    if not left:
        return 0
    choices = near[(left & -left).bit_length() - 1]
    return 1 + min(fewest(left & ~near[s]) for s in range(len(near)) if choices >> s & 1)


for _ in range(int(input())):
    n = int(input())
    board = [input() for _ in range(n)]
    near, down, segments = [0] * 16, [0] * n, 0
    for r in range(n):
        for c in range(n):
            if board[r][c] == "X":
                continue
            if c == 0 or board[r][c - 1] == "X":
                across, segments = segments, segments + 1
            if r == 0 or board[r - 1][c] == "X":
                down[c], segments = segments, segments + 1
            for s in across, down[c]:
                near[s] |= 1 << across | 1 << down[c]
    fewest.cache_clear()
    print(segments - fewest((1 << segments) - 1))
