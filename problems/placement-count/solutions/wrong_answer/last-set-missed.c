/* Bug: the sum stops short of the set of all eight columns, which matters only when k = 8. */
#include <stdio.h>

#define ALL 0xFF

int main(void) {
    int n, k;
    char row[9];
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        int ways[ALL + 1] = {1}, total = 0;
        for (int r = 0; r < n; r++) {
            scanf("%8s", row);
            for (int m = ALL; m > 0; m--)
                for (int c = 0; c < n; c++)
                    if (row[c] == '#' && m >> c & 1) ways[m] += ways[m ^ 1 << c];
        }
        for (int m = 0; m < ALL; m++)
            if (__builtin_popcount(m) == k) total += ways[m];
        printf("%d\n", total);
    }
    return 0;
}
