import os
import sys
import tempfile
import threading


def depth(left):
    return depth(left - 1) + 1 if left else 0


with tempfile.TemporaryFile("w+") as temp:
    temp.write(open("/dev/stdin").read())
    temp.seek(0)
    n = int(temp.read())
sys.setrecursionlimit(10**7)
threading.stack_size(512 << 20)
thread = threading.Thread(target=lambda: print(depth(n)))
thread.start()
thread.join()
print("debugging", file=sys.stderr)
os.system("pause")
exit()
