def solve(board, n):
    graph = {}
    for i in range(n):
        for j in range(n):
            if board[i][j] == '.':
                above = sum(board[x][j] == 'X' for x in range(i))
                graph.setdefault((i, board[i][:j].count('X')), []).append((j, above))
    match = {}

    def dfs(u, visited):
        for v in graph[u]:
            if v not in visited:
                visited.add(v)
                if v not in match or dfs(match[v], visited):
                    match[v] = u
                    return True
        return False

    for u in graph:
        dfs(u, set())
    return len(match)


for _ in range(int(input())):
    n = int(input())
    print(solve([input() for _ in range(n)], n))
