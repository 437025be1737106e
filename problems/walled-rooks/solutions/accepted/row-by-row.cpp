// Plain backtracking with no pruning: try every set of columns for the rooks of each row.
#include <cstdio>

int n, walls[6];

bool fits(int r, int rooks) {
    bool attacked = false;
    for (int c = 0; c < n; c++) {
        if (walls[r] >> c & 1) attacked = false;
        if (rooks >> c & 1) {
            if (attacked) return false;
            attacked = true;
        }
    }
    return true;
}

// `attacked` holds the columns that a rook above can see down.
int most(int r, int attacked) {
    if (r == n) return 0;
    attacked &= ~walls[r];
    int best = 0;
    for (int rooks = 0; rooks < 1 << n; rooks++) {
        if (rooks & (walls[r] | attacked) || !fits(r, rooks)) continue;
        int total = __builtin_popcount(rooks) + most(r + 1, attacked | rooks);
        if (total > best) best = total;
    }
    return best;
}

int main() {
    int t;
    std::scanf("%d", &t);
    while (t--) {
        std::scanf("%d", &n);
        for (int r = 0; r < n; r++) {
            char row[7];
            std::scanf("%6s", row);
            walls[r] = 0;
            for (int c = 0; c < n; c++) walls[r] |= (row[c] == 'X') << c;
        }
        std::printf("%d\n", most(0, 0));
    }
}
