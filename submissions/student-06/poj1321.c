#include <stdio.h>
#include <stdlib.h>

char chess[8][9];
int n, k, flag[8];

int search(int start, int num) {
    int i, j, ways = 0;
    if (num == k) return 1;
    for (i = start; i < n; i++)
        for (j = 0; j < n; j++) {
            if (chess[i][j] == '.' || flag[j]) continue;
            flag[j] = 1;   /* 这一列已有棋子 */
            ways += search(i + 1, num + 1);
            flag[j] = 0;
        }
    return ways;
}

int main() {
    int i;
    for (;;) {
        scanf("%d%d", &n, &k);
        if (n == -1 && k == -1) break;
        for (i = 0; i < n; i++) scanf("%s", chess[i]);
        printf("%d\n", search(0, 0));
    }
    system("pause");
    return 0;
}
