// Plain backtracking with no pruning: list the ways to fill each row alone, and try them all.
#include <cstdio>

// The columns of the pieces that attack along the row, and of those that attack along the column.
struct Filling {
    int across, down, pieces;
};

int n, walls[6], count[6];
Filling fillings[6][729];

void list(int r, int c, bool occupied, bool attacked, Filling f) {
    if (c == n) {
        fillings[r][count[r]++] = f;
    } else if (walls[r] >> c & 1) {
        list(r, c + 1, false, false, f);
    } else {
        list(r, c + 1, occupied, attacked, f);
        if (!occupied) list(r, c + 1, true, true, {f.across | 1 << c, f.down, f.pieces + 1});
        if (!attacked) list(r, c + 1, true, false, {f.across, f.down | 1 << c, f.pieces + 1});
    }
}

// `occupied` and `attacked` are sets of columns, as seen from the rows above.
int most(int r, int occupied, int attacked) {
    if (r == n) return 0;
    occupied &= ~walls[r];
    attacked &= ~walls[r];
    int best = 0;
    for (int i = 0; i < count[r]; i++) {
        const Filling &f = fillings[r][i];
        if (f.across & attacked || f.down & occupied) continue;
        int total = f.pieces + most(r + 1, occupied | f.across | f.down, attacked | f.down);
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
            walls[r] = count[r] = 0;
            for (int c = 0; c < n; c++) walls[r] |= (row[c] == 'X') << c;
            list(r, 0, false, false, {0, 0, 0});
        }
        std::printf("%d\n", most(0, 0, 0));
    }
}
