// Plain backtracking with no pruning: each cell stays empty, or gets a piece that faces either way.
#include <cstdio>

// What the part of a segment already visited holds.
enum Line { EMPTY, OCCUPIED, ATTACKED };

int n, best;
char board[6][7];
Line column[6];

void place(int r, int c, Line row, int pieces) {
    if (c == n) r++, c = 0, row = EMPTY;
    if (r == n) {
        if (pieces > best) best = pieces;
        return;
    }
    Line before = column[c];
    if (board[r][c] == 'X') {
        column[c] = EMPTY;
        place(r, c + 1, EMPTY, pieces);
    } else {
        place(r, c + 1, row, pieces);
        if (row == EMPTY && before != ATTACKED) {
            column[c] = OCCUPIED;
            place(r, c + 1, ATTACKED, pieces + 1);
        }
        if (before == EMPTY && row != ATTACKED) {
            column[c] = ATTACKED;
            place(r, c + 1, OCCUPIED, pieces + 1);
        }
    }
    column[c] = before;
}

int main() {
    int t;
    std::scanf("%d", &t);
    while (t--) {
        std::scanf("%d", &n);
        for (int r = 0; r < n; r++) std::scanf("%6s", board[r]);
        best = 0;
        place(0, 0, EMPTY, 0);
        std::printf("%d\n", best);
    }
}
