// Try each open cell with and without a rook; seen[i] is the set of earlier cells that see cell i.
#include <cstdio>

int n;
char s[36];
long long seen[36];

int place(int i, long long rooks)
{
    if (i == n * n) return __builtin_popcountll(rooks);
    int a = place(i + 1, rooks);
    int b = s[i] == '.' && !(seen[i] & rooks) ? place(i + 1, rooks | 1LL << i) : 0;
    return a > b ? a : b;
}

int main()
{
    int t;
    scanf("%d", &t);
    while (t--)
    {
        scanf("%d", &n);
        for (int i = 0; i < n * n; i++)
        {
            scanf(" %c", &s[i]);
            seen[i] = 0;
            for (int j = i - n; j >= 0 && s[j] == '.'; j -= n) seen[i] |= 1LL << j;
            for (int j = i - 1; j >= i / n * n && s[j] == '.'; j--) seen[i] |= 1LL << j;
        }
        printf("%d\n", place(0, 0));
    }
}
