/* Bug: answers are padded to two columns, so one of a single digit starts with a blank. */
#include <stdio.h>
#include <string.h>

int n;
char board[6][7], memo[36][3][1 << 12];

int max(int a, int b) { return a > b ? a : b; }

int most(int cell, int row, int columns) {
    if (cell == n * n) return 0;
    int shift = cell % n * 2, column = columns >> shift & 3, others = columns & ~(3 << shift);
    if (shift == 0) row = 0;
    if (board[cell / n][cell % n] == 'X') return most(cell + 1, 0, others);
    if (!memo[cell][row][columns]) {
        int best = most(cell + 1, row, columns);
        if (row == 0 && column != 2) best = max(best, 1 + most(cell + 1, 2, others | 1 << shift));
        if (column == 0 && row != 2) best = max(best, 1 + most(cell + 1, 1, others | 2 << shift));
        memo[cell][row][columns] = best + 1;
    }
    return memo[cell][row][columns] - 1;
}

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int r = 0; r < n; r++) scanf("%6s", board[r]);
        memset(memo, 0, n * n * sizeof memo[0]);
        printf("%2d\n", most(0, 0, 0));
    }
    return 0;
}
