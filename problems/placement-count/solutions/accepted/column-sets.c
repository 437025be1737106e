/* ways[m] counts the placements in the rows so far that occupy exactly the columns in m. */
#include <stdio.h>

int main(void) {
    int n, k;
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        int ways[256] = {1};
        for (int r = 0; r < n; r++) {
            char row[9];
            if (scanf("%8s", row) != 1) return 1;
            /* Downwards, so that this row adds at most one piece. */
            for (int m = (1 << n) - 1; m >= 0; m--)
                for (int c = 0; c < n; c++)
                    if (row[c] == '#' && !(m >> c & 1)) ways[m | 1 << c] += ways[m];
        }
        int total = 0;
        for (int m = 0; m < 1 << n; m++)
            if (__builtin_popcount(m) == k) total += ways[m];
        printf("%d\n", total);
    }
    return 0;
}
