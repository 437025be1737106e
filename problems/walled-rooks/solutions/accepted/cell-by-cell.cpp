// Plain backtracking with no pruning: each cell gets a rook or stays empty.
#include <cstdio>

int n, best;
char board[6][7];

bool safe(int r, int c) {
    for (int i = r; i >= 0 && board[i][c] != 'X'; i--)
        if (board[i][c] == 'R') return false;
    for (int j = c; j >= 0 && board[r][j] != 'X'; j--)
        if (board[r][j] == 'R') return false;
    return true;
}

void place(int cell, int rooks) {
    if (cell == n * n) {
        if (rooks > best) best = rooks;
        return;
    }
    int r = cell / n, c = cell % n;
    if (board[r][c] == '.' && safe(r, c)) {
        board[r][c] = 'R';
        place(cell + 1, rooks + 1);
        board[r][c] = '.';
    }
    place(cell + 1, rooks);
}

int main() {
    int t;
    std::scanf("%d", &t);
    while (t--) {
        std::scanf("%d", &n);
        for (int r = 0; r < n; r++) std::scanf("%6s", board[r]);
        best = 0;
        place(0, 0);
        std::printf("%d\n", best);
    }
}
