// Bug: a blank line follows each answer.
#include <cstdio>

int n;
char board[6][7];

int most(int r, int c, bool row_attacked, int columns) {
    if (r == n) return 0;
    if (c == n) return most(r + 1, 0, false, columns);
    if (board[r][c] == 'X') return most(r, c + 1, false, columns & ~(1 << c));
    int best = most(r, c + 1, row_attacked, columns);
    if (row_attacked || columns >> c & 1) return best;
    int with = 1 + most(r, c + 1, true, columns | 1 << c);
    return with > best ? with : best;
}

int main() {
    int t;
    std::scanf("%d", &t);
    while (t--) {
        std::scanf("%d", &n);
        for (int r = 0; r < n; r++) std::scanf("%6s", board[r]);
        std::printf("%d\n\n", most(0, 0, false, 0));
    }
}
