// Bug: a column stays taken after its piece is lifted.
#include <cstdio>
#include <cstring>

int n, k;
char board[8][9];
bool taken[8];

int count(int r, int left) {
    if (left == 0) return 1;
    if (r == n) return 0;
    int total = 0;
    for (int c = 0; c < n; c++)
        if (board[r][c] == '#' && !taken[c]) {
            taken[c] = true;
            total += count(r + 1, left - 1);
        }
    return total + count(r + 1, left);
}

int main() {
    while (std::scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int r = 0; r < n; r++) std::scanf("%8s", board[r]);
        std::memset(taken, 0, sizeof taken);
        std::printf("%d\n", count(0, k));
    }
}
