"""How soon an open explorer has its first answer, for rules that are chosen to be hard."""

import time
from functools import partial
from statistics import median
from unittest.mock import patch

from measuring import in_new_process, naive_round, report_cost

import twentyone as t21
from twentyone.widgets.controls.draft import Draft
from twentyone.widgets.explorer import Explorer
from twentyone.widgets.scheduling import InTurns

_HUGE = dict(target=100, dealer_stops_at=95, decks=8, jokers=8, ace=(1, 11))
_SPECIALS = [{"name": rank, "cards": int(rank), "ranks": ["A", rank, "Joker"], "pays": 10} for rank in "23456789"]
HARD_RULES = {
    "joker, dealer_shows=3": t21.preset("joker", dealer_shows=3),
    "five cards face up, dealer first": t21.preset("joker", opening_cards=5, dealer_shows=5, order="dealer_first"),
    "target 40": t21.Rules(target=40, dealer_stops_at=30),
    "target 100, aces and jokers": t21.Rules(**_HUGE),
    "the same, five cards face up": t21.Rules(**_HUGE, opening_cards=5, dealer_shows=5),
    "the same, halves and 8 specials": t21.Rules(**_HUGE, face=0.5, specials=_SPECIALS),
    "100 cards in lockstep": t21.Rules(**_HUGE, order="lockstep", max_cards=100, bust_ends_turn=False),
    "every rank with two values": t21.Rules(**_HUGE, values={str(n): (n / 2, 3 * n - 0.5) for n in range(2, 11)}),
    "most cards count 0": t21.Rules(**_HUGE, face=0, pack=dict.fromkeys("JQK", 32), max_cards=100),
}


def seconds_to_answer(name: str) -> tuple[float, str]:
    """The CPU time from a change of rules until an answer is drawn, and that answer's strategy."""
    explorer = Explorer(Draft(t21.Rules()), t21.best, False, InTurns())  # which takes one step for each change
    explorer.wait()
    # The explorer's clock is made CPU time, so that a busy machine does not cut the work short.
    with (
        patch("twentyone.widgets.explorer.answers.monotonic", time.process_time),
        patch("twentyone.helpers.jobs.monotonic", time.process_time),
    ):
        start = time.process_time()
        explorer.rules = HARD_RULES[name]
        seconds = time.process_time() - start
    assert len(explorer.answers) == 2
    return seconds, explorer.answers.strategy.iloc[-1]


def run() -> None:
    print("Cost of an open explorer's first answer, in rounds of the baseline")
    for name in HARD_RULES:
        tries = [(naive_round(), *in_new_process(partial(seconds_to_answer, name))) for _ in range(3)]
        report_cost(f"{name} ({tries[0][2]})", median(seconds / unit for unit, seconds, _ in tries), 400_000)
