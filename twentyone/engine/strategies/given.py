"""Checks on what users pass as a strategy, for either side."""

import inspect
import re
from typing import TypeAlias

from twentyone.engine.model import Rules
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.rules.conflicts import check_dealer_can_choose
from twentyone.engine.rules.turns import DEALER
from twentyone.engine.strategies.kit import Balanced, StandAt, copy_dealer, stand_at
from twentyone.engine.strategies.near_best import near_best
from twentyone.engine.strategies.preparing import NAMED, best
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import errors

StrategyLike: TypeAlias = Strategy | str


def as_strategy(strategy: StrategyLike) -> Strategy:
    """Catch what beginners pass in place of a strategy. For the kit's own, the name in a study's table will do."""
    if isinstance(strategy, str) and (match := re.fullmatch(r"stand_at\((\d+\.?\d*)\)", strategy)):
        return stand_at(float(match[1]))
    if isinstance(strategy, str) and strategy in NAMED:
        return NAMED[strategy]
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
    return f"{strategy.__module__}.{name}" if NAMED.get(name, strategy) is not strategy else name


def as_dealer(dealer: StrategyLike | None, rules: Rules, player: Strategy | None = None) -> Strategy | None:
    """Check a `dealer=` argument, beside the player's strategy if that is known. None is the fixed dealer."""
    if dealer is None:
        return None
    dealer = as_strategy(dealer)
    check_dealer_can_choose(rules)
    if dealer is near_best or dealer is copy_dealer:
        raise ValueError(errors.NO_DEALER(name=name_of(dealer)))
    if dealer is best and (player is None or player is best):
        raise ValueError((errors.BEST_AGAINST_BEST if player else errors.BEST_AGAINST_NOBODY)())
    if isinstance(dealer, Balanced):
        dealer.check(rules, DEALER)
    return dealer
