"""What every benchmark measures with."""

import gc
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar

import naive_numpy

T = TypeVar("T")
REPEATS = 5
SPAWN = multiprocessing.get_context("spawn")


def cpu_seconds(work: Callable[[], object]) -> float:
    gc.collect()  # or a full collection that the imports had made due would be charged to whatever came next
    start = time.process_time()
    work()
    return time.process_time() - start


def naive_round() -> float:
    """The CPU time of one round of the baseline, just now."""
    return cpu_seconds(partial(naive_numpy.edge, 300_000)) / 300_000


def in_new_process(work: Callable[[], T]) -> T:
    with ProcessPoolExecutor(1, SPAWN) as pool:
        return pool.submit(work).result()


def report(what: str, figure: str, target: str = "", met: bool | None = None) -> None:
    print(f"  {what:<48}{figure:>16}   {target:<22}{({None: '', True: 'met', False: 'MISSED'})[met]}", flush=True)


def report_cost(what: str, rounds: float, most: int | None = None) -> None:
    report(what, f"{round(rounds, -3):,.0f}", *((f"at most {most:,}", bool(rounds <= most)) if most else ()))


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
