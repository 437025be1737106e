# A Las Vegas algorithm: chance decides how long it takes, never what it prints.
#
# Each round puts rooks on the open cells in a random order, wherever they fit. A rook pairs a row
# segment with a column segment, so a placement is a matching, and by Berge's theorem it is the
# largest exactly when it has no augmenting path. Rounds repeat until one passes that check. Every
# round has a chance to, since an order that starts with the cells of a best placement yields it.
import random


def open_cells(board):
    """Each open cell as (row segment, column segment), a segment named by its first cell."""
    cells, down = [], {}
    for r, row in enumerate(board):
        for c, cell in enumerate(row):
            if cell == "X":
                continue
            if c == 0 or row[c - 1] == "X":
                across = (r, c)
            if r == 0 or board[r - 1][c] == "X":
                down[c] = (r, c)
            cells.append((across, down[c]))
    return cells


def random_placement(cells):
    random.shuffle(cells)
    partner, used = {}, set()
    for across, down in cells:
        if across not in used and down not in partner:
            partner[down] = across
            used.add(across)
    return partner


def is_largest(cells, partner):
    reached = {across for across, _ in cells} - set(partner.values())
    while True:
        crossed = {down for across, down in cells if across in reached}
        if not crossed <= partner.keys():
            return False
        more = {partner[down] for down in crossed} - reached
        if not more:
            return True
        reached |= more


for _ in range(int(input())):
    cells = open_cells([input() for _ in range(int(input()))])
    placement = random_placement(cells)
    while not is_largest(cells, placement):
        placement = random_placement(cells)
    print(len(placement))
