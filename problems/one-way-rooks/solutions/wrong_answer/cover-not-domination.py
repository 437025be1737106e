# Bug: it subtracts a smallest vertex cover (a maximum matching), not a smallest dominating set.
def augment(across, seen):
    for down in crossings[across]:
        if down not in seen:
            seen.add(down)
            if down not in partner or augment(partner[down], seen):
                partner[down] = across
                return True
    return False


for _ in range(int(input())):
    n = int(input())
    board = [input() for _ in range(n)]
    columns = ["".join(column) for column in zip(*board)]
    crossings, partner = {}, {}
    for r in range(n):
        for c in range(n):
            if board[r][c] == ".":
                across, down = (r, board[r].count("X", 0, c)), (c, columns[c].count("X", 0, r))
                crossings.setdefault(across, []).append(down)
    segments = len(crossings) + len({down for downs in crossings.values() for down in downs})
    print(segments - sum(augment(across, set()) for across in crossings))
