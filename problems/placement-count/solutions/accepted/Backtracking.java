// Row by row, giving up when fewer rows remain than pieces.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Backtracking {
    static int count(String[] board, int r, int left, int taken) {
        if (left == 0) return 1;
        if (board.length - r < left) return 0;
        int total = count(board, r + 1, left, taken);
        for (int c = 0; c < board.length; c++)
            if (board[r].charAt(c) == '#' && (taken >> c & 1) == 0)
                total += count(board, r + 1, left - 1, taken | 1 << c);
        return total;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        while (true) {
            String[] header = in.readLine().split(" ");
            int n = Integer.parseInt(header[0]), k = Integer.parseInt(header[1]);
            if (n == -1) break;
            String[] board = new String[n];
            for (int r = 0; r < n; r++) board[r] = in.readLine();
            out.append(count(board, 0, k, 0)).append('\n');
        }
        System.out.print(out);
    }
}
