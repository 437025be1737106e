from functools import lru_cache


def solve(board, k):
    @lru_cache(maxsize=None)
    def ways(i, used):
        if len(used) == k:
            return 1
        if i == len(board):
            return 0
        free = [j for j, ch in enumerate(board[i]) if ch == '#' and j not in used]
        return ways(i + 1, used) + sum(ways(i + 1, used | {j}) for j in free)

    return ways(0, frozenset())


while True:
    n, k = map(int, input().split())
    if n == k == -1:
        exit()
    print(solve([input() for _ in range(n)], k))
