#include <stdio.h>

int n, k, sum, used[10];
char a[10][10];

void put(int i)
{
    int j;
    if (i == k) {
        sum++;
        return;
    }
    for (j = 0; j < n; j++) {
        if (a[i][j] == '#' && used[j] == 0) {
            used[j] = 1;
            put(i + 1);
            used[j] = 0;
        }
    }
}

int main()
{
    int i;
    while (scanf("%d %d", &n, &k) != EOF && n != -1) {
        for (i = 0; i < n; i++)
            scanf("%s", a[i]);
        sum = 0;
        put(0);
        printf("%d\n", sum);
    }
    return 0;
}
