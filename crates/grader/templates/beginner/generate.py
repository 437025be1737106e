"""Usage: generate.py SEED SIZE. Prints one input; SIZE runs from 1 (tiny) to 100 (the limits)."""

import random
import sys

seed, size = map(int, sys.argv[1:3])
rng = random.Random(seed)
step = rng.choice([1, 4, 100])
print(step * rng.randint(1, max(1, 99 * size // step)))
