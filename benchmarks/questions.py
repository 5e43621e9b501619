"""What `chances` costs, each time in a new process that has imported it and pandas."""

from functools import partial
from statistics import median

from measuring import cpu_seconds, in_new_process, naive_round, report_cost

import twentyone as t21

# The dearest pairs list every bust hand of the player's, or every opening hand, or both.
OF_RULES = [("player_total", "opening_total"), ("player_count", "dealer_total"), ("outcome", "opening_total")]
OF_CARDS = [(f"{side}_{kind}", "outcome") for side in ("player", "dealer") for kind in ("jokers", "faces", "aces")]
OF_A_LOG = [("player_count", "dealer_count"), ("opening_total", "dealer_up")]  # these read both sides' cards


def cost(name: str, fact: str, given: str, from_log: bool) -> float:
    source = t21.record(name, t21.stand_at(17), rounds=100_000, rng=1, progress=False) if from_log else name
    ask = partial(t21.chances, source, fact, given=given, progress=False)
    unit = min(naive_round(), naive_round())
    return cpu_seconds(ask) / unit


def worst(name: str, pairs: list[tuple[str, str]], most: int, from_log: bool = False) -> None:
    """Each pair is timed once, and the dearest twice more if it is near its limit."""
    costs = {pair: in_new_process(partial(cost, name, *pair, from_log)) for pair in pairs}
    fact, given = max(costs, key=costs.__getitem__)
    repeats = 2 if costs[fact, given] > 0.7 * most else 0
    again = [in_new_process(partial(cost, name, fact, given, from_log)) for _ in range(repeats)]
    report_cost(f"{name}: {fact} | {given}", median([costs[fact, given], *again]), most)


def run() -> None:
    print("Cost of one fact given another, in rounds of the baseline")
    for name in t21.PRESETS:
        worst(name, OF_RULES, 150_000 if name in ("face_one", "classic") else 1_000_000)
    print("The dearest count of jokers, faces or aces, given the outcome")
    for name in t21.PRESETS:
        worst(name, OF_CARDS, 1_500_000)
    print("One fact given another, from a log of 100,000 rounds")
    worst("face_one", OF_A_LOG, 2_000_000, from_log=True)
