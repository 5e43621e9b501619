"""From the two sides' strategies to the policies that play them. This is done once for a call, and only here."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from twentyone.engine.exact.duel import Duel
from twentyone.engine.exact.solution import Solution, kept_solution, solution_of
from twentyone.engine.model import Rules
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.policies import Policy, patiently, stopping_rule, threshold
from twentyone.engine.playing.tables import Tables, tables_of
from twentyone.engine.playing.view import View, check_view
from twentyone.engine.rules.turns import DEALER, PLAYER, Side
from twentyone.engine.strategies.kit import Balanced, StandAt, copy_dealer
from twentyone.engine.strategies.memory import Understudy, snapshot_of
from twentyone.engine.strategies.near_best import near_best, near_best_policy
from twentyone.engine.strategies.tabulated import Tabulated
from twentyone.helpers.progress import Progress
from twentyone.texts import errors


def best(view: View) -> bool:
    """Best play: hit where that has the higher edge, given all that the view shows, against that game's dealer."""
    solution = solution_for(view)
    return view.can_hit and bool(solution.hits[solution.place_of(view)])


NAMED: dict[str, Strategy] = {"best": best, "near_best": near_best, "copy_dealer": copy_dealer}


class Policies(NamedTuple):
    player: Policy
    dealer: Policy


@contextmanager
def prepared(
    tables: Tables,
    player: Strategy,
    dealer: Strategy | None,
    progress: bool | None = False,
    tick: Progress = lambda done: None,
) -> Iterator[Policies]:
    """The two sides' policies, for as long as some work with them takes.

    A user's strategy may prove to have a memory, at the latest when the work is done. Then `HasMemory` is raised,
    and the work is void. The strategy has not been disturbed, so it can still be asked round by round, in order.
    """
    with (
        _policy(tables, PLAYER, player, dealer, progress, tick) as ours,
        _policy(tables, DEALER, dealer, player, progress, tick) as theirs,
    ):
        yield Policies(ours, theirs)


@contextmanager
def _policy(
    tables: Tables, side: Side, own: Strategy | None, other: Strategy | None, progress: bool | None, tick: Progress
) -> Iterator[Policy]:
    if own is None or own is copy_dealer:
        yield stopping_rule(tables.hands[side])
    elif own is best:
        yield best_reply(tables.rules, side, other, progress)
    elif own is near_best:
        yield near_best_policy(tables)
    elif isinstance(own, StandAt):
        yield threshold(tables.hands[side], own.total)
    elif isinstance(own, Balanced):
        yield own.check(tables.rules, side)
    else:
        understudy = Understudy(own)
        yield Tabulated(tables, side, understudy, tick, dealer=other if side == PLAYER else None)
        understudy.confirm()


def is_kits(strategy: Strategy | None) -> bool:
    """Whether it is one of the kit's own, which never change. A user's function may be edited at any time."""
    return isinstance(strategy, StandAt | Balanced | None) or any(strategy is each for each in NAMED.values())


def best_reply(rules: Rules, side: Side, other: Strategy | None, progress: bool | None = False) -> Solution:
    """One side's best play against the other's strategy, or the player's against the fixed dealer."""
    if other is None:
        return solution_of(rules, progress)
    if other is best:
        raise ValueError(errors.BEST_AGAINST_BEST())

    def solve() -> Solution:
        tables = tables_of(rules, dealer_chooses=True)
        with _policy(tables, side.other, other, best, progress, lambda done: None) as policy:
            return Solution(rules, patiently(lambda: Duel(tables, side, policy)), progress)

    state: Hashable = other if is_kits(other) else snapshot_of(other)
    return kept_solution((rules, side, state), solve)


def solution_for(view: View) -> Solution:
    check_view(view)
    return best_reply(view.rules, PLAYER, view._dealer)
