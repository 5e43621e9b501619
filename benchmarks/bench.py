"""Speed and memory, as ratios to `naive_numpy.py` in the same run. `docs/performance.md` explains each line."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = "1"

import multiprocessing
import platform
import random
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from typing import TypeVar

import environment
import first_answer
import gymnasium
import naive_numpy
import numpy as np
import one_round
import spread

import twentyone as t21

T = TypeVar("T")
REPEATS = 5
ROUNDS = 10_000_000
RELATIVES = [name for name, rules in t21.PRESETS.items() if rules.specials]
SPAWN = multiprocessing.get_context("spawn")


def cpu_seconds(work: Callable[[], object]) -> float:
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


def timid(view: t21.View) -> bool:
    return view.total < (12 if view.dealer_count > 3 else 16)


def python_loop(rounds: int) -> float:
    """face_one, standing at 17, as a beginner would write it."""
    deck, score = naive_numpy.VALUES.tolist(), 0
    for _ in range(rounds):
        random.shuffle(deck)
        cards, totals = iter(deck), []
        for stop in (15, 17):
            total = 0
            while total < stop:
                total += next(cards)
            totals.append(total if total <= 21 else 0)
        score += (totals[1] > totals[0]) - (totals[1] < totals[0])
    return score / rounds


def gymnasium_loop(rounds: int) -> None:
    table = gymnasium.make("Blackjack-v1", sab=True)
    for _ in range(rounds):
        (total, *_), _ = table.reset()
        over = False
        while not over:
            (total, *_), _, over, *_ = table.step(int(total < 17))


def simulator(rules: str, strategy: Callable[[t21.View], bool]) -> Callable[[int], object]:
    return lambda rounds: t21.simulate(rules, strategy, rounds=rounds, rng=1, progress=False)


def speeds() -> None:
    print("Rounds a second, as a multiple of the baseline's")
    for what, play, rounds, target in [
        ("face_one, stand_at(17)", simulator("face_one", t21.stand_at(17)), ROUNDS, 15),
        ("face_one, best", simulator("face_one", t21.best), ROUNDS, 10),
        ("classic, best", simulator("classic", t21.best), ROUNDS, 10),
        ("joker, a student's function", simulator("joker", timid), ROUNDS, 10),
        *((f"{name}, best", simulator(name, t21.best), ROUNDS, 10) for name in RELATIVES),
        ("a plain Python loop", python_loop, 20_000, None),
        ("Gymnasium's Blackjack-v1", gymnasium_loop, 3_000, None),
    ]:
        play(rounds // 10)  # builds the tables
        ratio = median(naive_round() * rounds / cpu_seconds(partial(play, rounds)) for _ in range(REPEATS))
        report(what, f"{ratio:.3g}", *((f"at least {target}", ratio >= target) if target else ()))


def cold_start(name: str) -> tuple[float, float]:
    """In the baseline's rounds: the first solve, and then what the first simulation costs beyond a later one."""
    unit = min(naive_round(), naive_round())
    solve = cpu_seconds(partial(t21.solve, name, progress=False))
    first, later = (cpu_seconds(partial(simulator(name, t21.best), 1_000_000)) for _ in range(2))
    return solve / unit, max(first - later, 0) / unit


def cold_starts() -> None:
    print("Cost in a new process, in rounds of the baseline")
    for name in t21.PRESETS:
        solve, tables = np.median([in_new_process(partial(cold_start, name)) for _ in range(REPEATS)], axis=0)
        most = 100_000 if name in ("face_one", "classic", "sutton_barto") else 1_000_000
        report(f"{name}: solve", f"{round(solve, -3):,.0f}", f"at most {most:,}", bool(solve <= most))
        report(f"{name}: tables for best", f"{round(tables, -3):,.0f}", "at most 2,000,000", bool(tables <= 2e6))


def sums() -> None:
    print("Cost of ahead, in rounds of the baseline")
    for what, ask in spread.questions():
        cost = median(cpu_seconds(ask) / naive_round() for _ in range(REPEATS))
        report(what, f"{round(cost, -3):,.0f}", "at most 1,000,000", cost <= 1e6)


def first_answers() -> None:
    print("Cost of an open explorer's first answer, in rounds of the baseline")
    for name in first_answer.HARD_RULES:
        tries = [(naive_round(), *in_new_process(partial(first_answer.seconds_to_answer, name))) for _ in range(3)]
        cost = median(seconds / unit for unit, seconds, _ in tries)
        report(f"{name} ({tries[0][2]})", f"{round(cost, -3):,.0f}", "at most 400,000", cost <= 400_000)


def peak_megabytes(rounds: int) -> float:
    simulator("face_one", t21.best)(rounds)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def memory() -> None:
    print("Peak memory of the whole process, simulating best on face_one")
    few, many = (in_new_process(partial(peak_megabytes, rounds)) for rounds in (5_000_000, 50_000_000))
    report("5 million rounds", f"{few:.0f} MB")
    report("50 million rounds", f"{many:.0f} MB", "the same, under 300", many < min(300, few * 1.05))


def sweep_seconds(workers: int) -> float:
    """The wall time of a large sweep: in a pool that has started, or with no executor."""
    grid = {"dealer_stops_at": range(12, 20), "jokers": [0, 2, 4], "equal_totals": ["tie", "dealer"]}
    with ProcessPoolExecutor(workers, SPAWN) as pool:
        list(pool.map(peak_megabytes, [1] * workers))
        start = time.perf_counter()
        t21.sweep("classic", grid, rounds=2_000_000, rng=1, executor=pool if workers > 1 else None, progress=False)
        return time.perf_counter() - start


def scaling() -> None:
    print("Wall time of a sweep of 48 games, 2 million rounds each")
    ratio = median(in_new_process(partial(sweep_seconds, 1)) / sweep_seconds(2) for _ in range(3))
    report("one process over two", f"{ratio:.2f}", "at least 1.7", ratio >= 1.7)


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {os.cpu_count()} cores")
    print(f"Baseline: {1 / min(naive_round() for _ in range(3)):,.0f} rounds a CPU second")
    memory()  # first, since a new process starts with its parent's peak
    speeds()
    one_round.run(report, gymnasium_loop)
    environment.run(report)
    cold_starts()
    sums()
    first_answers()
    scaling()
