#include <cstdio>

int n, result;
char board[9][9];
bool column[9];

void solve(int i, int j, bool row, int rooks) {
    if (rooks > result) result = rooks;
    if (i == n) return;
    if (j == n) return solve(i + 1, 0, false, rooks);
    bool old = column[j], wall = board[i][j] == 'X';
    if (!wall && !row && !old) {
        column[j] = true;
        solve(i, j + 1, true, rooks + 1);
    }
    column[j] = old && !wall;
    solve(i, j + 1, row && !wall, rooks);
    column[j] = old;
}

int main() {
    int cases;
    scanf("%d", &cases);
    for (int c = 0; c < cases; c++) {
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%s", board[i]);
        result = 0;
        solve(0, 0, false, 0);
        printf("%d\n", result);
    }
}
