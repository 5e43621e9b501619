"""A dealer who chooses: what an equilibrium costs, each time in a new process."""

from functools import partial

import numpy as np
from measuring import cpu_seconds, in_new_process, naive_round, peak_megabytes, report, report_cost
from simulating import RELATIVES

import twentyone as t21


def cold_start(name: str) -> tuple[float, float]:
    unit = min(naive_round(), naive_round())
    return cpu_seconds(partial(t21.equilibrium, name, gap=1e-4, progress=False)) / unit, peak_megabytes()


def run() -> None:
    print("Cost of an equilibrium to a gap of 0.0001 in a new process, in rounds of the baseline")
    peak = 0.0
    for name in ["face_one", *RELATIVES, "joker"]:
        rounds, megabytes = np.median([in_new_process(partial(cold_start, name)) for _ in range(3)], axis=0)
        report_cost(name, rounds, 15_000_000 if name == "joker" else 3_000_000)
        peak = max(peak, megabytes)
    report("the most memory that any of them took", f"{peak:.0f} MB", "under 1,000", bool(peak < 1_000))
