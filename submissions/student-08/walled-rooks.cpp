// One rook for each piece of a row, unless there are fewer pieces of columns.
#include <cstdio>

int main() {
    int t, n;
    char grid[6][7];
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%s", grid[i]);
        int horizontal = 0, vertical = 0;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                if (grid[i][j] == 'X') continue;
                if (j == n - 1 || grid[i][j + 1] == 'X') horizontal++;
                if (i == n - 1 || grid[i + 1][j] == 'X') vertical++;
            }
        printf("%d\n", horizontal < vertical ? horizontal : vertical);
    }
}
