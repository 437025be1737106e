// cnt: pieces on a segment. hit: one of them attacks along it.
#include <cstdio>

int n, ans, h[36], v[36], cnt[72];
bool hit[72];
char g[36];

void dfs(int p, int placed) {
    if (placed > ans) ans = placed;
    for (; p < n * n; ++p) {
        if (g[p] == 'X') continue;
        for (int d = 0; d < 2; ++d) {
            int along = d ? h[p] : v[p], other = d ? v[p] : h[p];
            if (cnt[along] || hit[other]) continue;
            ++cnt[along], ++cnt[other], hit[along] = true;
            dfs(p + 1, placed + 1);
            --cnt[along], --cnt[other], hit[along] = false;
        }
    }
}

int main() {
    int T;
    for (scanf("%d", &T); T > 0; --T) {
        scanf("%d", &n);
        for (int p = 0; p < n * n; ++p) {
            scanf(" %c", g + p);
            h[p] = p % n > 0 && g[p - 1] == '.' ? h[p - 1] : p;
            v[p] = p >= n && g[p - n] == '.' ? v[p - n] : 36 + p;
        }
        ans = 0;
        dfs(0, 0);
        printf("%d\n", ans);
    }
    return 0;
}
