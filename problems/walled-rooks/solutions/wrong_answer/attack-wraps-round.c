/* Bug: an attack along a row carries on into the next row. */
#include <stdio.h>

int n;
char board[36];

int most(int cell, int row_attacked, int columns) {
    if (cell == n * n) return 0;
    int bit = 1 << cell % n;
    if (board[cell] == 'X') return most(cell + 1, 0, columns & ~bit);
    int best = most(cell + 1, row_attacked, columns);
    if (row_attacked || columns & bit) return best;
    int with = 1 + most(cell + 1, 1, columns | bit);
    return with > best ? with : best;
}

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int i = 0; i < n * n; i++) scanf(" %c", &board[i]);
        printf("%d\n", most(0, 0, 0));
    }
    return 0;
}
