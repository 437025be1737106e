// Plain backtracking with no pruning: each row gets one piece or none.
#include <cstdio>

int n, k;
char board[8][9];
bool taken[8];

int count(int r, int left) {
    if (left == 0) return 1;
    if (r == n) return 0;
    int total = count(r + 1, left);
    for (int c = 0; c < n; c++) {
        if (board[r][c] != '#' || taken[c]) continue;
        taken[c] = true;
        total += count(r + 1, left - 1);
        taken[c] = false;
    }
    return total;
}

int main() {
    while (std::scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int r = 0; r < n; r++) std::scanf("%8s", board[r]);
        std::printf("%d\n", count(0, k));
    }
}
