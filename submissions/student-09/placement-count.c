#include <stdio.h>

static char b[8][9];
static int n, k, found;

static void go(int r, int left, int mask) {
    if (!left) {
        /* debug: can there really be this many? */
        if (++found > 100000)
            for (int i = 0; i < n; i++) puts(b[i]);
        return;
    }
    if (r == n) return;
    go(r + 1, left, mask);
    for (int c = 0; c < n; c++) {
        if (b[r][c] != '#' || mask & 1 << c) continue;
        b[r][c] = 'O';
        go(r + 1, left - 1, mask | 1 << c);
        b[r][c] = '#';
    }
}

int main(void) {
    while (scanf("%d %d", &n, &k) == 2 && k > 0) {
        for (int r = 0; r < n; r++) scanf("%s", b[r]);
        found = 0;
        go(0, k, 0);
        printf("%d\n", found);
    }
}
