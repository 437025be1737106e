// Backtracking over the cells, remembering the result for each state of the row and the columns.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Memo {
    // What the part of a segment already visited holds; two bits for each column.
    static final int EMPTY = 0, OCCUPIED = 1, ATTACKED = 2;

    static int n;
    static char[][] board;
    static byte[][] memo; // the result plus one, so that 0 means unknown

    static int most(int cell, int row, int columns) {
        if (cell == n * n) return 0;
        int c = cell % n;
        if (c == 0) row = EMPTY;
        int column = columns >> 2 * c & 3, others = columns & ~(3 << 2 * c);
        if (board[cell / n][c] == 'X') return most(cell + 1, EMPTY, others);
        int state = columns * 3 + row;
        if (memo[cell][state] > 0) return memo[cell][state] - 1;
        int best = most(cell + 1, row, columns);
        if (row == EMPTY && column != ATTACKED)
            best = Math.max(best, 1 + most(cell + 1, ATTACKED, others | OCCUPIED << 2 * c));
        if (column == EMPTY && row != ATTACKED)
            best = Math.max(best, 1 + most(cell + 1, OCCUPIED, others | ATTACKED << 2 * c));
        memo[cell][state] = (byte) (best + 1);
        return best;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        for (int t = Integer.parseInt(in.readLine()); t > 0; t--) {
            n = Integer.parseInt(in.readLine());
            board = new char[n][];
            for (int r = 0; r < n; r++) board[r] = in.readLine().toCharArray();
            memo = new byte[n * n][3 << 2 * n];
            out.append(most(0, EMPTY, 0)).append('\n');
        }
        System.out.print(out);
    }
}
