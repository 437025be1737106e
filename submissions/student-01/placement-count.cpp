#include <cstdio>

int n, k;
char g[10][10];

long long dfs(int row, int need, int cols) {
    if (need == 0) return 1;
    if (row + need > n) return 0;
    long long res = dfs(row + 1, need, cols);
    for (int j = 0; j < n; ++j)
        if (g[row][j] == '#' && (cols & (1 << j)) == 0) res += dfs(row + 1, need - 1, cols | (1 << j));
    return res;
}

int main() {
    while (scanf("%d%d", &n, &k) == 2 && n > 0) {
        for (int i = 0; i < n; ++i) scanf("%s", g[i]);
        printf("%lld\n", dfs(0, k, 0));
    }
    return 0;
}
