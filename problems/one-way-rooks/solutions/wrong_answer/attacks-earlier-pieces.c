/* Bug: it checks that a new piece is not attacked, but not that it attacks no earlier piece. */
#include <stdio.h>
#include <string.h>

int n, memo[36][2][64];
char board[6][7];

int max(int a, int b) { return a > b ? a : b; }

int most(int cell, int row, int columns) {
    if (cell == n * n) return 0;
    int bit = 1 << cell % n;
    if (bit == 1) row = 0;
    if (board[cell / n][cell % n] == 'X') return most(cell + 1, 0, columns & ~bit);
    int *best = &memo[cell][row][columns];
    if (*best >= 0) return *best;
    *best = most(cell + 1, row, columns);
    if (!row && !(columns & bit))
        *best = max(*best, 1 + max(most(cell + 1, 1, columns), most(cell + 1, 0, columns | bit)));
    return *best;
}

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int r = 0; r < n; r++) scanf("%6s", board[r]);
        memset(memo, -1, sizeof memo);
        printf("%d\n", most(0, 0, 0));
    }
    return 0;
}
