/* Bug: greedy. It takes each safe cell in reading order and never reconsiders. */
#include <stdio.h>

int main(void) {
    int t, n;
    char row[7];
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        int rooks = 0, column_attacked[6] = {0};
        for (int r = 0; r < n; r++) {
            scanf("%6s", row);
            int row_attacked = 0;
            for (int c = 0; c < n; c++) {
                if (row[c] == 'X') {
                    row_attacked = column_attacked[c] = 0;
                } else if (!row_attacked && !column_attacked[c]) {
                    row_attacked = column_attacked[c] = 1;
                    rooks++;
                }
            }
        }
        printf("%d\n", rooks);
    }
    return 0;
}
