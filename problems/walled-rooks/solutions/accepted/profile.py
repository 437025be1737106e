# Dynamic programming over the cells. A state says which columns are attacked, and whether the
# current row is; it maps to the most rooks that reach it.
ROW = 1 << 6

for _ in range(int(input())):
    best = {0: 0}
    for _ in range(int(input())):
        for c, cell in enumerate(input()):
            lines = ROW | 1 << c
            after = {}
            for state, rooks in best.items():
                if c == 0:
                    state &= ~ROW
                if cell == "X":
                    state &= ~lines
                elif not state & lines:
                    after[state | lines] = max(after.get(state | lines, 0), rooks + 1)
                after[state] = max(after.get(state, 0), rooks)
            best = after
    print(max(best.values()))
