// BFS: level i holds every board with i pieces on it.
#include <cstdio>
#include <deque>

struct State {
    int piece[10][10];
    int nextRow, usedCols;
};

int main() {
    int n, k;
    char grid[8][9];
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int i = 0; i < n; i++) scanf("%s", grid[i]);
        std::deque<State> level(1);
        int answer = 0;
        for (int step = 1; step <= k; step++) {
            std::deque<State> next;
            for (const State &s : level)
                for (int i = s.nextRow; i + k - step < n; i++)
                    for (int j = 0; j < n; j++) {
                        if (grid[i][j] != '#' || s.usedCols >> j & 1) continue;
                        if (step == k) {
                            answer++;
                            continue;
                        }
                        next.push_back(s);
                        next.back().piece[i][j] = 1;
                        next.back().nextRow = i + 1;
                        next.back().usedCols |= 1 << j;
                    }
            level.swap(next);
        }
        printf("%d\n", answer);
    }
}
