// Put the pieces down one after another. They are identical, so divide by k! at the end.
#include <cstdio>

int n, k, m, px[64], py[64], chosen[8];

long long place(int done)
{
    if (done == k) return 1;
    long long total = 0;
    for (int i = 0; i < m; i++)
    {
        int clashes = 0;
        for (int j = 0; j < done; j++)
            if (px[chosen[j]] == px[i] || py[chosen[j]] == py[i]) clashes++;
        if (clashes > 0) continue;
        chosen[done] = i;
        total += place(done + 1);
    }
    return total;
}

int main()
{
    while (scanf("%d %d", &n, &k) == 2 && n != -1)
    {
        m = 0;
        for (int i = 0; i < n * n; i++)
        {
            char ch;
            scanf(" %c", &ch);
            if (ch == '#') px[m] = i / n, py[m++] = i % n;
        }
        long long total = place(0);
        for (int i = 2; i <= k; i++) total /= i;
        printf("%lld\n", total);
    }
}
