#include <stdio.h>

static char b[6][7];
static int n;

/* Walks back from (r, c) to the nearest piece in sight; 0 if there is none. */
static char look(int r, int c, int dr, int dc) {
    for (r -= dr, c -= dc; r >= 0 && c >= 0 && b[r][c] != 'X'; r -= dr, c -= dc)
        if (b[r][c] != '.') return b[r][c];
    return 0;
}

static int go(int r, int c) {
    if (c == n) return r + 1 == n ? 0 : go(r + 1, 0);
    int best = go(r, c + 1), got;
    if (b[r][c] == 'X') return best;
    char left = look(r, c, 0, 1), up = look(r, c, 1, 0);
    b[r][c] = '-';
    if (!left && up != '|' && (got = 1 + go(r, c + 1)) > best) best = got;
    b[r][c] = '|';
    if (!up && left != '-' && (got = 1 + go(r, c + 1)) > best) best = got;
    b[r][c] = '.';
    return best;
}

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int r = 0; r < n; r++) scanf("%s", b[r]);
        printf("%d\n", go(0, 0));
    }
}
