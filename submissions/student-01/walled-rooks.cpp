// Hungarian algorithm. A segment is numbered by its first cell.
#include <cstdio>
#include <cstring>

int n, match[36];
bool edge[36][36], vis[36];
char g[10][10];

bool find(int u) {
    for (int v = 0; v < n * n; ++v)
        if (edge[u][v] && !vis[v]) {
            vis[v] = true;
            if (match[v] == -1 || find(match[v])) return match[v] = u, true;
        }
    return false;
}

int main() {
    int T;
    for (scanf("%d", &T); T > 0; --T) {
        scanf("%d", &n);
        memset(edge, 0, sizeof(edge));
        memset(match, -1, sizeof(match));
        for (int i = 0; i < n; ++i) {
            scanf("%s", g[i]);
            for (int j = 0; j < n; ++j) {
                int x = i, y = j;
                while (x > 0 && g[x - 1][j] == '.') --x;
                while (y > 0 && g[i][y - 1] == '.') --y;
                if (g[i][j] == '.') edge[i * n + y][x * n + j] = true;
            }
        }
        int ans = 0;
        for (int u = 0; u < n * n; ++u) {
            memset(vis, 0, sizeof(vis));
            if (find(u)) ++ans;
        }
        printf("%d\n", ans);
    }
    return 0;
}
