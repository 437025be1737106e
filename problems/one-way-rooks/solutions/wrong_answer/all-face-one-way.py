# Bug: it chooses one direction for the whole board, not one for each piece.
for _ in range(int(input())):
    rows = [input() for _ in range(int(input()))]
    columns = ["".join(column) for column in zip(*rows)]
    print(max(sum(("X" + line).count("X.") for line in lines) for lines in (rows, columns)))
