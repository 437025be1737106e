# Dynamic programming over the cells. A state says what the current segment of the row and of each
# column holds so far; it maps to the most pieces that reach it.
EMPTY, OCCUPIED, ATTACKED = range(3)


def moves(cell, row, column):
    if cell == "X":
        yield EMPTY, EMPTY, 0
        return
    yield row, column, 0
    if row == EMPTY and column != ATTACKED:
        yield ATTACKED, OCCUPIED, 1
    if column == EMPTY and row != ATTACKED:
        yield OCCUPIED, ATTACKED, 1


for _ in range(int(input())):
    n = int(input())
    best = {(EMPTY, (EMPTY,) * n): 0}
    for _ in range(n):
        for c, cell in enumerate(input()):
            after = {}
            for (row, columns), pieces in best.items():
                # The columns rotate, so that the current one always comes first.
                for new_row, column, added in moves(cell, row if c else EMPTY, columns[0]):
                    state = new_row, columns[1:] + (column,)
                    if after.get(state, -1) < pieces + added:
                        after[state] = pieces + added
            best = after
    print(max(best.values()))
