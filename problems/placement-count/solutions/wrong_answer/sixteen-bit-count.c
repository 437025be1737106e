/* Bug: 16 bits hold every answer up to n = 7 (at most 52920), but overflow at n = 8. */
#include <stdint.h>
#include <stdio.h>

int n, k;
char board[8][9];

uint16_t count(int r, int left, int taken) {
    if (left == 0) return 1;
    if (n - r < left) return 0;
    uint16_t total = count(r + 1, left, taken);
    for (int c = 0; c < n; c++)
        if (board[r][c] == '#' && !(taken >> c & 1)) total += count(r + 1, left - 1, taken | 1 << c);
    return total;
}

int main(void) {
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int r = 0; r < n; r++) scanf("%8s", board[r]);
        printf("%d\n", count(0, k, 0));
    }
    return 0;
}
