/* Bug: no row may stay empty, so the pieces always fill the first k rows. */
#include <stdio.h>

int n, k;
char board[8][9];

int count(int r, int taken) {
    if (r == k) return 1;
    int total = 0;
    for (int c = 0; c < n; c++)
        if (board[r][c] == '#' && !(taken >> c & 1)) total += count(r + 1, taken | 1 << c);
    return total;
}

int main(void) {
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int r = 0; r < n; r++) scanf("%8s", board[r]);
        printf("%d\n", count(0, 0));
    }
    return 0;
}
