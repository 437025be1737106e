// Plain backtracking with no pruning: each cell gets a piece or stays empty.
#include <iostream>
#include <string>

int n, k;
std::string board[8];
bool row_taken[8], column_taken[8];

int count(int cell, int left) {
    if (left == 0) return 1;
    if (cell == n * n) return 0;
    int r = cell / n, c = cell % n;
    int total = count(cell + 1, left);
    if (board[r][c] == '#' && !row_taken[r] && !column_taken[c]) {
        row_taken[r] = column_taken[c] = true;
        total += count(cell + 1, left - 1);
        row_taken[r] = column_taken[c] = false;
    }
    return total;
}

int main() {
    while (std::cin >> n >> k && n != -1) {
        for (int r = 0; r < n; r++) std::cin >> board[r];
        std::cout << count(0, k) << '\n';
    }
}
