#include <iostream>
#include <cstdio>
#include <cstring>
using namespace std;

int n, k, dp[10][1 << 8];
char mp[10][10];

int main() {
#ifndef ONLINE_JUDGE
    freopen("in.txt", "r", stdin);
#endif
    while (cin >> n >> k, n != -1) {
        memset(dp, 0, sizeof dp);
        dp[0][0] = 1;
        for (int i = 1; i <= n; i++) {
            cin >> mp[i];
            for (int s = 0; s < (1 << n); s++) {
                dp[i][s] = dp[i - 1][s];
                for (int j = 0; j < n; j++)
                    if (mp[i][j] == '#' && (s >> j & 1)) dp[i][s] += dp[i - 1][s - (1 << j)];
            }
        }
        int ans = 0;
        for (int s = 0; s < (1 << n); s++)
            if (__builtin_popcount(s) == k) ans += dp[n][s];
        cout << ans << endl;
    }
}
