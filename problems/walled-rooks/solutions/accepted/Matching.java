// A rook uses up one row segment and one column segment: find a maximum matching between them.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;

public class Matching {
    static final int MAX = 18; // six lines of at most three segments

    static boolean augment(boolean[][] crosses, int row, int[] partner, boolean[] seen) {
        for (int column = 0; column < MAX; column++) {
            if (!crosses[row][column] || seen[column]) continue;
            seen[column] = true;
            if (partner[column] < 0 || augment(crosses, partner[column], partner, seen)) {
                partner[column] = row;
                return true;
            }
        }
        return false;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        for (int t = Integer.parseInt(in.readLine()); t > 0; t--) {
            int n = Integer.parseInt(in.readLine()), rows = 0, columns = 0;
            char[][] board = new char[n][];
            boolean[][] crosses = new boolean[MAX][MAX];
            int[] segment = new int[n];
            for (int r = 0; r < n; r++) {
                board[r] = in.readLine().toCharArray();
                for (int c = 0; c < n; c++) {
                    if (board[r][c] == 'X') continue;
                    if (c == 0 || board[r][c - 1] == 'X') rows++;
                    if (r == 0 || board[r - 1][c] == 'X') segment[c] = columns++;
                    crosses[rows - 1][segment[c]] = true;
                }
            }
            int[] partner = new int[MAX];
            Arrays.fill(partner, -1);
            int rooks = 0;
            for (int row = 0; row < rows; row++)
                if (augment(crosses, row, partner, new boolean[MAX])) rooks++;
            out.append(rooks).append('\n');
        }
        System.out.print(out);
    }
}
