#include <stdio.h>

int main()
{
    int t, n, i, j, x, sum;
    char a[10][10];
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (i = 0; i < n; i++)
            scanf("%s", a[i]);
        sum = 0;
        for (i = 0; i < n; i++) {
            for (j = 0; j < n; j++) {
                if (a[i][j] != '.')
                    continue;
                sum++;
                for (x = j; x < n && a[i][x] != 'X'; x++)
                    a[i][x] = '*';
                for (x = i; x < n && a[x][j] != 'X'; x++)
                    a[x][j] = '*';
            }
        }
        printf("%d\n", sum);
    }
    return 0;
}
