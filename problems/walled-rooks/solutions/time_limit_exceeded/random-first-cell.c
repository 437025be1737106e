/* Bug: it draws cells until it finds an open one to start from, for ever if all are walls. */
#include <stdio.h>
#include <stdlib.h>

int n, start, across[36], down[36], across_used[36], down_used[36];
char board[36];

int most(int step) {
    if (step == n * n) return 0;
    int cell = (start + step) % (n * n), best = most(step + 1);
    if (board[cell] == 'X' || across_used[across[cell]] || down_used[down[cell]]) return best;
    across_used[across[cell]] = down_used[down[cell]] = 1;
    int with = 1 + most(step + 1);
    across_used[across[cell]] = down_used[down[cell]] = 0;
    return with > best ? with : best;
}

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int i = 0; i < n * n; i++) {
            scanf(" %c", &board[i]);
            across[i] = i % n && board[i - 1] == '.' ? across[i - 1] : i;
            down[i] = i >= n && board[i - n] == '.' ? down[i - n] : i;
        }
        do start = rand() % (n * n);
        while (board[start] == 'X');
        printf("%d\n", most(0));
    }
    return 0;
}
