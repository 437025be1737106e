#include <stdio.h>

int main(void)
{
	int n, k;
	char line[16];

	while (scanf("%d %d", &n, &k) == 2 && n != -1) {
		unsigned short f[256] = {1}, answer = 0;

		for (int i = 0; i < n; i++) {
			scanf("%s", line);
			for (int s = 255; s > 0; s--)
				for (int j = 0; j < n; j++)
					if ((s & (1 << j)) && line[j] == '#')
						f[s] += f[s & ~(1 << j)];
		}
		for (int s = 0; s < 256; s++)
			if (__builtin_popcount(s) == k)
				answer += f[s];
		printf("%d\n", answer);
	}
	return 0;
}
