# Bug: on a board of walls alone, max() is given nothing and raises ValueError.
def augment(row, seen):
    for across, down in cells:
        if across == row and down not in seen:
            seen.add(down)
            if down not in partner or augment(partner[down], seen):
                partner[down] = row
                return True
    return False


for _ in range(int(input())):
    n = int(input())
    cells, partner, rows, walls_above = [], {}, 0, [0] * n
    for _ in range(n):
        rows += 1
        for c, cell in enumerate(input()):
            if cell == "X":
                rows += 1
                walls_above[c] += 1
            else:
                cells.append((rows, (c, walls_above[c])))
    last = max(across for across, _ in cells)
    print(sum(augment(row, set()) for row in range(last + 1)))
