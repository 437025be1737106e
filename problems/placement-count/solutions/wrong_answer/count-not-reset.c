/* Bug: the count is not reset between blocks. */
#include <stdio.h>

int n, k, total, taken[8];
char board[8][9];

void place(int from, int left) {
    if (left == 0) {
        total++;
        return;
    }
    for (int r = from; r < n; r++)
        for (int c = 0; c < n; c++)
            if (board[r][c] == '#' && !taken[c]) {
                taken[c] = 1;
                place(r + 1, left - 1);
                taken[c] = 0;
            }
}

int main(void) {
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int r = 0; r < n; r++) scanf("%8s", board[r]);
        place(0, k);
        printf("%d\n", total);
    }
    return 0;
}
