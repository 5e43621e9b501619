"""Speed and memory, as ratios measured in one run. `docs/performance.md` explains each line.

python benchmarks/bench.py [PART ...]
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = "1"

import platform
import sys

import duel
import environment
import first_answer
import live_class
import logs
import numpy as np
import one_round
import questions
import sampling
import simulating
import solving
import spread
from measuring import naive_round

PARTS = {
    "memory": simulating.memory,  # first, since a new process starts with its parent's peak
    "sampling": sampling.run,
    "simulating": simulating.speeds,
    "game": one_round.run,
    "gym": environment.run,
    "presets": solving.presets,
    "larger": solving.larger_rules,
    "equilibrium": duel.run,
    "chances": questions.run,
    "logs": logs.run,
    "ahead": spread.run,
    "explorer": first_answer.run,
    "room": live_class.run,
    "processes": simulating.scaling,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}. The parts are {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {os.cpu_count()} cores")
    print(f"Baseline: {1 / min(naive_round() for _ in range(3)):,.0f} rounds a CPU second")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
