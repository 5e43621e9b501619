"""The simulator's speed, its memory, and what a second process gains."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from typing import Any

import naive_numpy
from measuring import REPEATS, SPAWN, cpu_seconds, in_new_process, naive_round, peak_megabytes, report
from one_round import gymnasium_loop

import twentyone as t21

ROUNDS = 10_000_000
RELATIVES = [name for name, rules in t21.PRESETS.items() if rules.specials]


def timid(view: t21.View) -> bool:
    return view.total < (12 if view.dealer_count > 3 else 16)


LIMITS = {count: 12 if count > 3 else 16 for count in range(30)}


def looks_up(view: t21.View) -> bool:
    return view.total < LIMITS[view.dealer_count]


def wary(view: Any) -> bool:
    return bool(view.total < (17 if view.player_count < 3 else 16))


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


def simulator(rules: str, strategy: Callable[[t21.View], bool], **how: Any) -> Callable[[int], object]:
    return lambda rounds: t21.simulate(rules, strategy, rounds=rounds, rng=1, progress=False, **how)


def speeds() -> None:
    print("Rounds a second, as a multiple of the baseline's")
    for what, play, rounds, target in [
        ("face_one, stand_at(17)", simulator("face_one", t21.stand_at(17)), ROUNDS, 15),
        ("face_one, best", simulator("face_one", t21.best), ROUNDS, 10),
        ("classic, best", simulator("classic", t21.best), ROUNDS, 10),
        ("joker, best", simulator("joker", t21.best), ROUNDS, 10),
        ("joker, a student's function", simulator("joker", timid), ROUNDS, 10),
        ("joker, a look-up in a dict", simulator("joker", looks_up), ROUNDS, 10),
        ("face_one, best against a dealer's function", simulator("face_one", t21.best, dealer=wary), ROUNDS, 10),
        ("joker, two functions", simulator("joker", timid, dealer=wary), ROUNDS, 10),
        *((f"{name}, best", simulator(name, t21.best), ROUNDS, 10) for name in RELATIVES),
        ("a plain Python loop", python_loop, 20_000, None),
        ("Gymnasium's Blackjack-v1", gymnasium_loop, 3_000, None),
    ]:
        play(rounds // 4)  # builds the tables
        ratio = median(naive_round() * rounds / cpu_seconds(partial(play, rounds)) for _ in range(REPEATS))
        report(what, f"{ratio:.3g}", *((f"at least {target}", ratio >= target) if target else ()))


def megabytes_after(rounds: int) -> float:
    simulator("face_one", t21.best)(rounds)
    return peak_megabytes()


def memory() -> None:
    print("Peak memory of the whole process, simulating best on face_one")
    few, many = (in_new_process(partial(megabytes_after, rounds)) for rounds in (5_000_000, 50_000_000))
    report("5 million rounds", f"{few:.0f} MB")
    report("50 million rounds", f"{many:.0f} MB", "the same, under 300", many < min(300, few * 1.05))


def sweep_seconds(workers: int) -> float:
    """The wall time of a large sweep: in a pool that has started, or with no executor."""
    grid = {"dealer_stops_at": range(12, 20), "jokers": [0, 2, 4], "equal_totals": ["tie", "dealer"]}
    with ProcessPoolExecutor(workers, SPAWN) as pool:
        list(pool.map(megabytes_after, [1] * workers))
        start = time.perf_counter()
        t21.sweep("classic", grid, rounds=2_000_000, rng=1, executor=pool if workers > 1 else None, progress=False)
        return time.perf_counter() - start


def scaling() -> None:
    print("Wall time of a sweep of 48 games, 2 million rounds each")
    ratio = median(in_new_process(partial(sweep_seconds, 1)) / sweep_seconds(2) for _ in range(3))
    report("one process over two", f"{ratio:.2f}", "at least 1.7", ratio >= 1.7)
