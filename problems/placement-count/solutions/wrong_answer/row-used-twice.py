# Bug: the table is updated in place in ascending order, so one row can supply several pieces.
while True:
    n, k = map(int, input().split())
    if n == -1:
        break
    ways = [1] + [0] * (2**n - 1)
    for _ in range(n):
        usable = [1 << c for c, cell in enumerate(input()) if cell == "#"]
        for m in range(2**n):
            for bit in usable:
                if not m & bit:
                    ways[m | bit] += ways[m]
    print(sum(w for m, w in enumerate(ways) if bin(m).count("1") == k))
