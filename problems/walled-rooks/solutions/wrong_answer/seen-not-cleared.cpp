// Bug: `seen` is cleared once per board, not before each search for an augmenting path.
#include <cstdio>

struct Graph {
    int rows = 0, columns = 0, owner[19] = {};
    bool crosses[19][19] = {}, seen[19] = {};

    bool augment(int row) {
        for (int column = 1; column <= columns; column++)
            if (crosses[row][column] && !seen[column]) {
                seen[column] = true;
                if (owner[column] && !augment(owner[column])) continue;
                owner[column] = row;
                return true;
            }
        return false;
    }
};

int main() {
    int t, n, segment[6];
    char board[6][7];
    std::scanf("%d", &t);
    while (t--) {
        std::scanf("%d", &n);
        Graph graph;
        for (int r = 0; r < n; r++) {
            std::scanf("%6s", board[r]);
            for (int c = 0; c < n; c++) {
                if (board[r][c] == 'X') continue;
                if (c == 0 || board[r][c - 1] == 'X') graph.rows++;
                if (r == 0 || board[r - 1][c] == 'X') segment[c] = ++graph.columns;
                graph.crosses[graph.rows][segment[c]] = true;
            }
        }
        int rooks = 0;
        for (int row = 1; row <= graph.rows; row++) rooks += graph.augment(row);
        std::printf("%d\n", rooks);
    }
}
