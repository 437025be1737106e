/* Bug: greedy. The segment that dominates the most others need not be in a smallest dominating set. */
#include <stdint.h>
#include <stdio.h>

int main(void) {
    int t, n, across = 0, down[6];
    char board[6][7];
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        int segments = 0;
        uint64_t near[36] = {0};
        for (int r = 0; r < n; r++) {
            scanf("%6s", board[r]);
            for (int c = 0; c < n; c++) {
                if (board[r][c] == 'X') continue;
                if (c == 0 || board[r][c - 1] == 'X') across = segments++;
                if (r == 0 || board[r - 1][c] == 'X') down[c] = segments++;
                uint64_t both = 1ull << across | 1ull << down[c];
                near[across] |= both;
                near[down[c]] |= both;
            }
        }
        int pieces = segments;
        for (uint64_t left = (1ull << segments) - 1; left; pieces--) {
            int best = 0;
            for (int s = 1; s < segments; s++)
                if (__builtin_popcountll(near[s] & left) > __builtin_popcountll(near[best] & left))
                    best = s;
            left &= ~near[best];
        }
        printf("%d\n", pieces);
    }
    return 0;
}
