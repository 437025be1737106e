# Bug: all the answers are printed on one line.
answers = []
while True:
    n, k = map(int, input().split())
    if n == -1:
        break
    ways = {0: 1}
    for _ in range(n):
        usable = [1 << c for c, cell in enumerate(input()) if cell == "#"]
        for m, w in list(ways.items()):
            for bit in usable:
                if not m & bit:
                    ways[m | bit] = ways.get(m | bit, 0) + w
    answers.append(sum(w for m, w in ways.items() if bin(m).count("1") == k))
print(*answers)
