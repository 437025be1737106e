# Bug: the smaller of the numbers of row and column segments is only an upper bound.
def segments(lines):
    return sum(len("".join(line).replace("X", " ").split()) for line in lines)


for _ in range(int(input())):
    board = [input() for _ in range(int(input()))]
    print(min(segments(board), segments(zip(*board))))
