// Bug: solves walled rooks, where every piece attacks along both its row and its column.
#include <cstdio>

int n;
char board[6][7];

int most(int cell, bool row_attacked, int columns) {
    if (cell == n * n) return 0;
    int r = cell / n, c = cell % n;
    if (c == 0) row_attacked = false;
    if (board[r][c] == 'X') return most(cell + 1, false, columns & ~(1 << c));
    int without = most(cell + 1, row_attacked, columns);
    int with = row_attacked || columns >> c & 1 ? 0 : 1 + most(cell + 1, true, columns | 1 << c);
    return with > without ? with : without;
}

int main() {
    int t;
    std::scanf("%d", &t);
    while (t--) {
        std::scanf("%d", &n);
        for (int r = 0; r < n; r++) std::scanf("%6s", board[r]);
        std::printf("%d\n", most(0, false, 0));
    }
}
