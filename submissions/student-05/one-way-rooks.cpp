#include <cstdio>

int T, n;
char mp[10][10];

int main() {
#ifndef ONLINE_JUDGE
    freopen("in.txt", "r", stdin);
#endif
    scanf("%d", &T);
    while (T--) {
        scanf("%d", &n);
        int rows = 0, cols = 0;
        for (int i = 0; i < n; i++) {
            scanf("%s", mp[i]);
            for (int j = 0; j < n; j++) {
                rows += mp[i][j] == '.' && (j == 0 || mp[i][j - 1] == 'X');
                cols += mp[i][j] == '.' && (i == 0 || mp[i - 1][j] == 'X');
            }
        }
        printf("%d\n", rows > cols ? rows : cols);
    }
}
