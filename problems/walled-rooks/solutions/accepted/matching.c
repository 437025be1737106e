/* A rook uses up one row segment and one column segment: find a maximum matching between them. */
#include <stdio.h>
#include <string.h>

#define MAX 18 /* six lines of at most three segments */

int rows, columns, crosses[MAX][MAX], partner[MAX], seen[MAX];

int augment(int row) {
    for (int column = 0; column < columns; column++) {
        if (!crosses[row][column] || seen[column]) continue;
        seen[column] = 1;
        if (partner[column] < 0 || augment(partner[column])) {
            partner[column] = row;
            return 1;
        }
    }
    return 0;
}

int main(void) {
    int t, n, segment[6];
    char board[6][7];
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        rows = columns = 0;
        memset(crosses, 0, sizeof crosses);
        for (int r = 0; r < n; r++) {
            scanf("%6s", board[r]);
            for (int c = 0; c < n; c++) {
                if (board[r][c] == 'X') continue;
                if (c == 0 || board[r][c - 1] == 'X') rows++;
                if (r == 0 || board[r - 1][c] == 'X') segment[c] = columns++;
                crosses[rows - 1][segment[c]] = 1;
            }
        }
        int rooks = 0;
        memset(partner, -1, sizeof partner);
        for (int row = 0; row < rows; row++) {
            memset(seen, 0, sizeof seen);
            rooks += augment(row);
        }
        printf("%d\n", rooks);
    }
    return 0;
}
