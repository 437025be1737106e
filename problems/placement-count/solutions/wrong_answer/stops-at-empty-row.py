# Bug: a row with no usable cell is taken for the end of the board.
while True:
    n, k = map(int, input().split())
    if n == -1:
        break
    ways = {0: 1}
    for row in [input() for _ in range(n)]:
        if "#" not in row:
            break
        for m, w in list(ways.items()):
            for c in range(n):
                if row[c] == "#" and not m >> c & 1:
                    ways[m | 1 << c] = ways.get(m | 1 << c, 0) + w
    print(sum(w for m, w in ways.items() if bin(m).count("1") == k))
