// Bug: solves one-way rooks, where a piece attacks along its row or its column but not both.
#include <cstdio>
#include <cstring>

enum { EMPTY, OCCUPIED, ATTACKED };

int n;
char board[6][7];
signed char memo[36][3][1 << 12];

int most(int cell, int row, int columns) {
    if (cell == n * n) return 0;
    int r = cell / n, c = cell % n;
    if (c == 0) row = EMPTY;
    signed char &best = memo[cell][row][columns];
    if (best) return best - 1;
    int column = columns >> 2 * c & 3, others = columns & ~(3 << 2 * c);
    int total = board[r][c] == 'X' ? most(cell + 1, EMPTY, others) : most(cell + 1, row, columns);
    if (board[r][c] == '.' && row == EMPTY && column != ATTACKED) {
        int with = 1 + most(cell + 1, ATTACKED, others | OCCUPIED << 2 * c);
        if (with > total) total = with;
    }
    if (board[r][c] == '.' && column == EMPTY && row != ATTACKED) {
        int with = 1 + most(cell + 1, OCCUPIED, others | ATTACKED << 2 * c);
        if (with > total) total = with;
    }
    best = total + 1;
    return total;
}

int main() {
    int t;
    std::scanf("%d", &t);
    while (t--) {
        std::scanf("%d", &n);
        for (int r = 0; r < n; r++) std::scanf("%6s", board[r]);
        std::memset(memo, 0, n * n * sizeof memo[0]);
        std::printf("%d\n", most(0, EMPTY, 0));
    }
}
