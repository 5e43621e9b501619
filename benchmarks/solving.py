"""What the solver costs, each time in a new process."""

from contextlib import suppress
from functools import partial

import numpy as np
from measuring import REPEATS, cpu_seconds, in_new_process, naive_round, peak_megabytes, report, report_cost
from simulating import simulator

import twentyone as t21


def cold_start(name: str) -> tuple[float, float]:
    """In the baseline's rounds: the first solve, and then what the first simulation costs beyond a later one."""
    unit = min(naive_round(), naive_round())
    solve = cpu_seconds(partial(t21.solve, name, progress=False))
    first, later = (cpu_seconds(partial(simulator(name, t21.best), 1_000_000)) for _ in range(2))
    return solve / unit, max(first - later, 0) / unit


def presets() -> None:
    print("Cost of each preset in a new process, in rounds of the baseline")
    for name in t21.PRESETS:
        solve, tables = np.median([in_new_process(partial(cold_start, name)) for _ in range(REPEATS)], axis=0)
        report_cost(f"{name}: solve", solve, 100_000 if name in ("face_one", "classic", "sutton_barto") else 350_000)
        report_cost(f"{name}: tables for best", tables, 2_000_000)


def reads_cards(view: t21.View) -> bool:
    return view.total < (15 if "K" in view.cards else 17)


def reads_all_cards(view: t21.View) -> bool:
    return view.total + len(set(view.dealer_cards)) < (18 if "K" in view.cards else 20)


def cost(rules: t21.Rules, strategy: object = t21.best, after: str | None = None, refused: bool = False) -> list[float]:
    """One solve in the baseline's rounds, and the process's peak memory."""
    unit = min(naive_round(), naive_round())
    if after:
        t21.solve(after)

    def solve() -> None:
        with suppress(*[ValueError] * refused):
            t21.solve(rules, strategy, progress=False)
            assert not refused

    return [cpu_seconds(solve) / unit, peak_megabytes()]


JOKER, FLOWCHART = t21.preset("joker"), t21.preset("joker_flowchart")
FOUR_UP = dict(decks=8, jokers=2, target=36, face=10, opening_cards=5, dealer_shows=4, dealer_stops_at=24, max_cards=6)
LARGER = [
    ("joker, equal_totals, after joker", partial(cost, JOKER.replace(equal_totals="dealer"), after="joker"), 50_000),
    ("joker, naturals, after joker", partial(cost, JOKER.replace(naturals="both"), after="joker"), 50_000),
    ("joker, both_bust, after joker", partial(cost, JOKER.replace(both_bust="tie"), after="joker"), 50_000),
    ("joker, charlie, after joker", partial(cost, JOKER.replace(charlie=5), after="joker"), 50_000),
    ("joker, two packs", partial(cost, JOKER.replace(decks=2)), 350_000),
    ("target 40, dealer stops at 30", partial(cost, t21.Rules(target=40, dealer_stops_at=30)), 4_000_000),
    ("joker, dealer_shows=3", partial(cost, JOKER.replace(dealer_shows=3)), None),
    ("joker_flowchart, reading cards", partial(cost, FLOWCHART, reads_cards), None),
    ("the same, and the dealer's cards", partial(cost, FLOWCHART, reads_all_cards), None),
    ("target 46, dealer stops at 36", partial(cost, t21.Rules(target=46, dealer_stops_at=36, decks=2)), None),
    ("target 36, four cards face up", partial(cost, t21.Rules(**FOUR_UP, both_bust="closest")), None),
    ("target 100, refused", partial(cost, t21.Rules(target=100, decks=8), refused=True), None),
]


def larger_rules() -> None:
    print("Cost of other rules in a new process, in rounds of the baseline")
    peak = 0.0
    for what, solve, most in LARGER:
        rounds, megabytes = np.median([in_new_process(solve) for _ in range(REPEATS if most else 1)], axis=0)
        report_cost(what, rounds, most)
        peak = max(peak, megabytes)
    report("the most memory that any of them took", f"{peak:.0f} MB", "under 1,000", bool(peak < 1_000))
