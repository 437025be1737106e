while True:
    n, k = [int(x) for x in input().split()]
    if n == -1:
        break
    # dp[number of pieces][set of columns] = ways
    dp = {0: {0: 1}}
    for i in range(n):
        line = input()
        for size in sorted(dp, reverse=True):
            for cols, ways in dp[size].items():
                for j in range(n):
                    if line[j] == "#" and cols & 2**j == 0:
                        bigger = dp.setdefault(size + 1, {})
                        bigger[cols + 2**j] = bigger.get(cols + 2**j, 0) + ways
    print(sum(dp[k].values()))
