# Plain backtracking with no pruning: each row gets one piece or none.
def count(r, left):
    if left == 0:
        return 1
    if r == n:
        return 0
    total = count(r + 1, left)
    for c in range(n):
        if board[r][c] == "#" and not taken[c]:
            taken[c] = True
            total += count(r + 1, left - 1)
            taken[c] = False
    return total


while True:
    n, k = map(int, input().split())
    if n == -1:
        break
    board = [input() for _ in range(n)]
    taken = [False] * n
    print(count(0, k))
