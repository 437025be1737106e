// Bug: all eight columns are searched, so a small board inherits cells from an earlier, larger one.
#include <cstdio>

int n, k;
bool usable[8][8];

int count(int r, int left, int taken) {
    if (left == 0) return 1;
    if (n - r < left) return 0;
    int total = count(r + 1, left, taken);
    for (int c = 0; c < 8; c++)
        if (usable[r][c] && !(taken >> c & 1)) total += count(r + 1, left - 1, taken | 1 << c);
    return total;
}

int main() {
    while (std::scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                char cell;
                std::scanf(" %c", &cell);
                usable[r][c] = cell == '#';
            }
        std::printf("%d\n", count(0, k, 0));
    }
}
