"""Usage: generate.py SEED SIZE. Prints one input; SIZE runs from 1 (tiny) to 100 (the limits)."""

import random
import sys

seed, size = map(int, sys.argv[1:3])
rng = random.Random(seed)
count = rng.randint(1, size)
largest = 10 ** (1 + 8 * size // 100)
print(count)
print(*(rng.randint(-largest, largest) for _ in range(count)))
