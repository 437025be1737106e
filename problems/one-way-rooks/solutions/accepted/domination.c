/* A piece needs the segment that it attacks to itself, and the crossing segment unattacked. So the
   unattacked segments must dominate the graph of crossings, and each other segment holds a piece. */
#include <stdint.h>
#include <stdio.h>

int segments;
uint64_t near[36]; /* a segment and those that cross it */

/* Can `budget` more segments dominate those in `left`? One of them is near the first in `left`. */
int dominates(uint64_t left, int budget) {
    if (!left) return 1;
    if (!budget) return 0;
    for (uint64_t choices = near[__builtin_ctzll(left)]; choices; choices &= choices - 1)
        if (dominates(left & ~near[__builtin_ctzll(choices)], budget - 1)) return 1;
    return 0;
}

int new_segment(void) {
    near[segments] = 1ull << segments;
    return segments++;
}

int main(void) {
    int t, n, across = 0, down[6];
    char board[6][7];
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        segments = 0;
        for (int r = 0; r < n; r++) {
            scanf("%6s", board[r]);
            for (int c = 0; c < n; c++) {
                if (board[r][c] == 'X') continue;
                if (c == 0 || board[r][c - 1] == 'X') across = new_segment();
                if (r == 0 || board[r - 1][c] == 'X') down[c] = new_segment();
                near[across] |= 1ull << down[c];
                near[down[c]] |= 1ull << across;
            }
        }
        int budget = 0;
        while (!dominates((1ull << segments) - 1, budget)) budget++;
        printf("%d\n", segments - budget);
    }
    return 0;
}
