/* Bug: a Monte Carlo search with 10 trials, which can all miss the best placement. */
#include <stdint.h>
#include <stdio.h>

int n, across[36], down[36];
uint32_t state = 1;

int below(int bound) {
    state = state * 1664525u + 1013904223u;
    return (state >> 16) % bound;
}

int trial(int *cells, int count) {
    int rooks = 0, across_used[36] = {0}, down_used[36] = {0};
    for (int i = 0; i < count; i++) {
        int j = i + below(count - i), cell = cells[j];
        cells[j] = cells[i];
        cells[i] = cell;
        if (across_used[across[cell]] || down_used[down[cell]]) continue;
        across_used[across[cell]] = down_used[down[cell]] = 1;
        rooks++;
    }
    return rooks;
}

int main(void) {
    int t, cells[36];
    char board[36];
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        int count = 0, best = 0;
        for (int i = 0; i < n * n; i++) {
            scanf(" %c", &board[i]);
            if (board[i] == 'X') continue;
            across[i] = i % n && board[i - 1] == '.' ? across[i - 1] : i;
            down[i] = i >= n && board[i - n] == '.' ? down[i - n] : i;
            cells[count++] = i;
        }
        for (int i = 0; i < 10; i++) {
            int rooks = trial(cells, count);
            if (rooks > best) best = rooks;
        }
        printf("%d\n", best);
    }
    return 0;
}
