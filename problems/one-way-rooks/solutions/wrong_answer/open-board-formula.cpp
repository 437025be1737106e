// Bug: the shortcut 2n - 2 for a board with no wall is wrong for n = 1.
#include <cstdio>

int segments;
unsigned long long near[36];

int fewest(unsigned long long left) {
    if (!left) return 0;
    int best = segments, first = __builtin_ctzll(left);
    for (int s = 0; s < segments; s++)
        if (near[first] >> s & 1) {
            int size = 1 + fewest(left & ~near[s]);
            if (size < best) best = size;
        }
    return best;
}

int main() {
    int t, n, across = 0, down[6];
    char board[6][7];
    std::scanf("%d", &t);
    while (t--) {
        std::scanf("%d", &n);
        int walls = segments = 0;
        for (int r = 0; r < n; r++) {
            std::scanf("%6s", board[r]);
            for (int c = 0; c < n; c++) {
                if (board[r][c] == 'X') {
                    walls++;
                    continue;
                }
                if (c == 0 || board[r][c - 1] == 'X') near[across = segments++] = 0;
                if (r == 0 || board[r - 1][c] == 'X') near[down[c] = segments++] = 0;
                near[across] |= 1ull << across | 1ull << down[c];
                near[down[c]] |= 1ull << across | 1ull << down[c];
            }
        }
        std::printf("%d\n", walls ? segments - fewest((1ull << segments) - 1) : 2 * n - 2);
    }
}
