#include <cstdio>

int n, k, result;
char board[9][9];
bool column[9];

void solve(int row, int pieces) {
    if (pieces == k) {
        result++
        return;
    }
    if (row == n) return;
    for (int j = 0; j < n; j++) {
        if (board[row][j] == '#' && !column[j]) {
            column[j] = true;
            solve(row + 1, pieces + 1);
            column[j] = false;
        }
    }
    solve(row + 1, pieces);
}

int main() {
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int i = 0; i < n; i++) scanf("%s", board[i]);
        result = 0;
        solve(0, 0);
        printf("%d\n", result);
    }
}
