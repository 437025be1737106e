// Bug: columns are numbered from 1 in an array of 8, so a piece in the eighth column throws.
#include <array>
#include <cstdio>

int n, k;
char board[9][10];
std::array<bool, 8> taken;

int count(int r, int left) {
    if (left == 0) return 1;
    if (n - r + 1 < left) return 0;
    int total = count(r + 1, left);
    for (int c = 1; c <= n; c++)
        if (board[r][c] == '#' && !taken.at(c)) {
            taken.at(c) = true;
            total += count(r + 1, left - 1);
            taken.at(c) = false;
        }
    return total;
}

int main() {
    while (std::scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int r = 1; r <= n; r++) std::scanf("%8s", board[r] + 1);
        std::printf("%d\n", count(1, k));
    }
}
