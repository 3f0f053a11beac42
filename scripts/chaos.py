"""Install what the chaos run needs, and run it: `python scripts/chaos.py [--help]`."""

import os
import sys

from _setup import ROOT, environment, hand_over

if __name__ == "__main__":
    python = environment(dev=True)
    os.chdir(ROOT)
    hand_over(python, "-m", "tests.chaos", *sys.argv[1:])
