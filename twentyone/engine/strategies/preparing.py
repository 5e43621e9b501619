"""From what a user passes as a strategy to the policy that plays it. This is done once for a call, and only here."""

import inspect
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from twentyone.engine.exact.solution import solution_of
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.policies import Policy, stopping_rule, threshold
from twentyone.engine.playing.tables import Tables
from twentyone.engine.rules.turns import PLAYER
from twentyone.engine.strategies.kit import StandAt, best, copy_dealer, stand_at
from twentyone.engine.strategies.memory import Understudy
from twentyone.engine.strategies.near_best import near_best, near_best_policy
from twentyone.engine.strategies.tabulated import Tabulated
from twentyone.helpers.checks import brief, name_of
from twentyone.helpers.progress import Progress
from twentyone.texts import errors

StrategyLike: TypeAlias = Strategy | str

_NAMED: dict[str, Strategy] = {"best": best, "near_best": near_best, "copy_dealer": copy_dealer}


@contextmanager
def prepared(
    tables: Tables, strategy: Strategy, progress: bool | None = False, tick: Progress = lambda done: None
) -> Iterator[Policy]:
    """A strategy's policy, for as long as some work with it takes.

    A user's strategy may prove to have a memory, at the latest when the work is done. Then `HasMemory` is raised,
    and the work is void. The strategy has not been disturbed, so it can still be asked round by round, in order.
    """
    if strategy is best:
        yield solution_of(tables.rules, progress)
    elif strategy is near_best:
        yield near_best_policy(tables)
    elif strategy is copy_dealer:
        yield stopping_rule(tables.hands[PLAYER])
    elif isinstance(strategy, StandAt):
        yield threshold(tables.hands[PLAYER], strategy.total)
    else:
        understudy = Understudy(strategy, strategy_name(strategy))
        yield Tabulated(tables, understudy, tick)
        understudy.confirm()


def is_kits(strategy: Strategy) -> bool:
    """Whether it is one of the kit's own, which never change. A user's function may be edited at any time."""
    return isinstance(strategy, StandAt) or any(strategy is each for each in _NAMED.values())


def as_strategy(strategy: StrategyLike) -> Strategy:
    """Catch what beginners pass in place of a strategy. For the kit's own, the name in a study's table will do."""
    if isinstance(strategy, str) and (match := re.fullmatch(r"stand_at\((\d+\.?\d*)\)", strategy)):
        return stand_at(float(match[1]))
    if isinstance(strategy, str) and strategy in _NAMED:
        return _NAMED[strategy]
    if strategy is stand_at:  # type: ignore[comparison-overlap]
        raise TypeError(errors.STAND_AT_NEEDS_TOTAL())
    if not callable(strategy):
        raise TypeError(errors.NOT_A_STRATEGY(given=brief(strategy)))
    if not (isinstance(strategy, StandAt) or _takes_one_argument(strategy)):
        raise TypeError(errors.STRATEGY_ARGUMENTS(name=name_of(strategy)))
    return strategy


def _takes_one_argument(strategy: Strategy) -> bool:
    if inspect.isfunction(strategy) and (strategy.__code__.co_argcount, strategy.__code__.co_kwonlyargcount) == (1, 0):
        return True  # the usual kind, which a loop over `Game` should not wait for
    try:
        inspect.signature(strategy, follow_wrapped=False).bind("view")
    except TypeError:
        return False
    except ValueError:  # a built-in function may have no signature to check
        pass
    return True


def strategy_name(strategy: Strategy) -> str:
    """A strategy's name. A user's own function never passes for one of the kit's."""
    name = name_of(strategy)
    return f"{strategy.__module__}.{name}" if _NAMED.get(name, strategy) is not strategy else name
