#include <stdio.h>

char map[6][7];
int n, max;

int ok(int x, int y) {
    int i;
    for (i = x - 1; i >= 0 && map[i][y] == '.'; i--);
    if (i >= 0 && map[i][y] == 'C') return 0;
    for (i = y - 1; i >= 0 && map[x][i] == '.'; i--);
    return i < 0 || map[x][i] != 'C';
}

void search(int start, int num) {
    int p;
    if (num > max) max = num;
    for (p = start; p < n * n; p++)
        if (map[p / n][p % n] == '.' && ok(p / n, p % n)) {
            map[p / n][p % n] = 'C';
            search(p + 1, num + 1);
            map[p / n][p % n] = '.';
        }
}

int main() {
    int t, i;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (i = 0; i < n; i++) scanf("%s", map[i]);
        max = 0;
        search(0, 0);
        printf("%d ", max);
    }
    return 0;
}
