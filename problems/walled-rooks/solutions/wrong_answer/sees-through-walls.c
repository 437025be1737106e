/* Bug: a wall only forbids its own cell, and does not stop an attack. */
#include <stdio.h>

int n;
char board[6][7];

int most(int r, int taken) {
    if (r == n) return 0;
    int best = most(r + 1, taken);
    for (int c = 0; c < n; c++)
        if (board[r][c] == '.' && !(taken >> c & 1)) {
            int total = 1 + most(r + 1, taken | 1 << c);
            if (total > best) best = total;
        }
    return best;
}

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int r = 0; r < n; r++) scanf("%6s", board[r]);
        printf("%d\n", most(0, 0));
    }
    return 0;
}
