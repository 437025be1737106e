"""Starts pytest's runner, which as a module is not compiled again each time."""

import sys

# A process that `multiprocessing` spawns runs this file too.
if __name__ == "__main__":
    import _rookery_pytest

    _rookery_pytest.main(sys.argv[1:])
