# Plain backtracking with no pruning: each usable cell gets a piece or stays empty.
def count(i, left):
    if left == 0:
        return 1
    if i == len(cells):
        return 0
    total = count(i + 1, left)
    r, c = cells[i]
    if not row_taken[r] and not column_taken[c]:
        row_taken[r] = column_taken[c] = True
        total += count(i + 1, left - 1)
        row_taken[r] = column_taken[c] = False
    return total


while True:
    n, k = map(int, input().split())
    if n == -1:
        break
    cells = [(r, c) for r in range(n) for c, cell in enumerate(input()) if cell == "#"]
    row_taken, column_taken = [False] * n, [False] * n
    print(count(0, k))
