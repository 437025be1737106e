/* Bug: greedy. Taking the cells with the fewest open neighbours first is often best, but not always. */
#include <stdio.h>
#include <string.h>

const int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
char board[8][8]; /* with a border of walls */

int neighbours(int r, int c) {
    int open = 0;
    for (int d = 0; d < 4; d++) open += board[r + dr[d]][c + dc[d]] != 'X';
    return open;
}

int main(void) {
    int t, n;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        memset(board, 'X', sizeof board);
        for (int i = 0; i < n * n; i++) scanf(" %c", &board[i / n + 1][i % n + 1]);
        int rooks = 0;
        for (int open = 0; open <= 4; open++)
            for (int r = 1; r <= n; r++)
                for (int c = 1; c <= n; c++) {
                    if (board[r][c] != '.' || neighbours(r, c) != open) continue;
                    rooks++;
                    for (int d = 0; d < 4; d++)
                        for (int i = r, j = c; board[i][j] != 'X'; i += dr[d], j += dc[d]) board[i][j] = '*';
                }
        printf("%d\n", rooks);
    }
    return 0;
}
