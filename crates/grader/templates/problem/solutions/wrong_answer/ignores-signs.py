# Bug: a negative number is added as if it were positive.
input()
print(sum(abs(int(word)) for word in input().split()))
