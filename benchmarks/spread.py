"""What `ahead` costs at its limits."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from measuring import REPEATS, cpu_seconds, naive_round, report_cost

import twentyone as t21

WIDEST = t21.preset(
    "classic", equal_totals="dealer", specials=[{"name": "pair", "cards": 2, "pays": 9.95, "costs": 10}]
)


def questions() -> Iterator[tuple[str, Callable[[], object]]]:
    for what, rules, rounds in [
        ("classic, 100,000 rounds", "classic", 100_000),
        ("scores of ±10 in steps of 0.05, the same", WIDEST, 100_000),
        ("classic, 1,000 counts up to 100,000", "classic", range(100, 100_001, 100)),
    ]:
        t21.ahead(rules, rounds=1)  # solves the rules, and loads pandas
        yield what, partial(t21.ahead, rules, rounds=rounds, progress=False)


def run() -> None:
    print("Cost of ahead, in rounds of the baseline")
    for what, ask in questions():
        report_cost(what, median(cpu_seconds(ask) / naive_round() for _ in range(REPEATS)), 1_000_000)
