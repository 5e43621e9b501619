"""The kit's strategies, and how any strategy becomes the policy that plays it. `near_best` is in `endless.py`."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, update_wrapper
from typing import Any, TypeAlias

from twentyone.engine.exact.best_play import Solution, kept_solution, kept_solutions, solution_of
from twentyone.engine.exact.best_response import DealsAgainst
from twentyone.engine.policies import Policy, patiently, stopping_rule, threshold
from twentyone.engine.rules import hands
from twentyone.engine.rules.model import Rules, check_dealer_can_choose
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES, Side
from twentyone.engine.strategies.memory import Asker, MemoryCheck
from twentyone.engine.strategies.tabulated import Answers, Tabulated
from twentyone.engine.tables import Tables, tables_of
from twentyone.engine.views import AnyView, Strategy, View, check_view
from twentyone.helpers.checks import brief, halves, name_of
from twentyone.helpers.progress import Progress
from twentyone.texts import errors

StrategyLike: TypeAlias = Strategy | str
NAMED: dict[str, Strategy] = {}  # the kit's strategies that go by a plain name


class KitStrategy:
    """One of the kit's own strategies. Unlike a user's function it never changes, and it knows its own policy."""

    def policy(self, tables: Tables, side: Side, other: Strategy | None, progress: bool | None) -> Policy:
        raise NotImplementedError

    def check(self, rules: Rules, side: Side) -> None:
        """Refuse to play a side that it cannot."""


class Named(KitStrategy):
    """A strategy that shows, and is stored, as its name."""

    def __init__(self, policy: Callable[..., Policy], function: Callable[[View], bool]) -> None:
        update_wrapper(self, function)
        self.policy, self._function, NAMED[function.__name__] = policy, function, self  # type: ignore[method-assign]

    def __call__(self, view: View) -> bool:
        return self._function(view)

    def check(self, rules: Rules, side: Side) -> None:
        if side == DEALER and self is not best:
            raise ValueError(errors.NO_DEALER(name=self))

    def __reduce__(self) -> tuple[Any, ...]:
        return as_strategy, (repr(self),)

    def __repr__(self) -> str:
        return self._function.__name__


def with_policy(policy: Callable[..., Policy]) -> Callable[[Callable[[View], bool]], Named]:
    return partial(Named, policy)


@with_policy(lambda tables, side, other, progress: best_response(tables.rules, side, other, progress))
def best(view: View) -> bool:
    """Best play: hit where that has the higher edge, given all that the view shows.

    It is basic strategy, refined by the very cards in the hand. Against a strategy on the other side, it is the best
    response. It needs rules that `solve` can solve.

    Parameters
    ----------
    view : View
        What the player sees.

    Returns
    -------
    bool
        True to hit.

    Examples
    --------
    >>> t21.best(t21.Game("classic", deck="10 K 6").view)  # 16 against a king
    True
    """
    solution = solution_for(view)
    return view.can_hit and bool(solution.hits[solution.place_of(view)])


@with_policy(lambda tables, side, *_: stopping_rule(tables.hands[side]))
def copy_dealer(view: View) -> bool:
    """Hit where the dealer's stopping rule would, on the player's total.

    Parameters
    ----------
    view : View
        What the player sees.

    Returns
    -------
    bool
        True to hit.

    Examples
    --------
    >>> t21.copy_dealer(t21.Game("classic", deck="10 K 6").view)  # 16 against a king
    True
    """
    like_ours = hands.Hand(lowest=view.total - view.soft / 2, extras=0b11 if view.soft else 0b1)
    return hands.below_stop(view.rules, like_ours)


@dataclass(frozen=True, repr=False)
class StandAt(KitStrategy):
    total: float

    def __call__(self, view: AnyView) -> bool:
        return view.total < self.total

    def policy(self, tables: Tables, side: Side, *_: object) -> Policy:
        return threshold(tables.hands[side], self.total)

    def __repr__(self) -> str:
        return f"stand_at({self.total})"


def stand_at(total: float) -> Strategy:
    """The strategy that hits below a total, and stands from there on.

    Parameters
    ----------
    total : float
        The lowest total to stand on.

    Returns
    -------
    function
        A strategy, for either side.

    Examples
    --------
    >>> round(t21.solve("classic", t21.stand_at(17)).edge, 3)
    -0.057
    """
    return StandAt(halves(0, 1000)("total", total))


class Memoryless:
    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self.__name__, self.__doc__ = strategy, strategy_name(strategy), strategy.__doc__

    def __call__(self, view: AnyView) -> Any:
        return self.strategy(view)

    def __repr__(self) -> str:
        return f"memoryless({self.__name__})"


def memoryless(strategy: StrategyLike) -> Strategy:
    """Promise that a strategy's answer depends only on the view. It also works as a decorator.

    The kit then makes no copy and no check, and asks about each different situation once. Use it where a strategy is
    refused, or played round by round, for something that does not change its answers. If the promise is false, the
    figures are wrong.

    Parameters
    ----------
    strategy : function
        A function of a `View`.

    Returns
    -------
    function
        A strategy with the same name and the same answers.

    Examples
    --------
    >>> asked = []
    >>> @t21.memoryless
    ... def noting(view):
    ...     asked.append(view.total)
    ...     return view.total < 17
    >>> round(t21.solve("classic", noting).edge, 4), len(asked)
    (-0.0568, 18)
    """
    strategy = as_strategy(strategy)
    return strategy if isinstance(strategy, KitStrategy | Memoryless) else Memoryless(strategy)


# From strategies to policies


@contextmanager
def prepared(
    tables: Tables,
    player: Strategy,
    dealer: Strategy | None,
    progress: bool | None = False,
    tick: Progress = lambda done: None,
) -> Iterator[list[Policy]]:
    """The two sides' policies, for as long as some work with them takes.

    A user's strategy may prove to have a memory, at the latest when the work is done. Then `HasMemory` is raised,
    and the work is void. The strategy has not been disturbed, so it can still be asked round by round, in order.
    """
    policies = [_policy(tables, side, *side.ordered(player, dealer), progress, tick) for side in SIDES]
    yield policies
    for policy in policies:
        if isinstance(policy, Tabulated):
            policy.asker.confirm(policy.given.questions)


def _policy(
    tables: Tables, side: Side, own: Strategy | None, other: Strategy | None, progress: bool | None, tick: Progress
) -> Policy:
    if own is None:
        return stopping_rule(tables.hands[side])
    if isinstance(own, KitStrategy):
        own.check(tables.rules, side)
        return own.policy(tables, side, other, progress)
    asker = Asker(own.strategy) if isinstance(own, Memoryless) else MemoryCheck(own)
    return Tabulated(tables, side, asker, tick, dealer=other if side == PLAYER else None)


def is_kits(strategy: Strategy | None) -> bool:
    return isinstance(strategy, KitStrategy | None)


def best_response(rules: Rules, side: Side, other: Strategy | None, progress: bool | None = False) -> Solution:
    """One side's best play against the other's strategy, or the player's against the fixed dealer.

    A user's strategy may be edited, or read a slider or a file. So a response is kept under the answers that it was
    worked out from, and is used again only if the strategy still gives them.
    """
    if other is None:
        return solution_of(rules, progress)
    if other is best:
        raise ValueError(errors.BEST_AGAINST_BEST())
    tables = tables_of(rules, dealer_chooses=True)
    policy = _policy(tables, side.other, other, best, progress, lambda done: None)

    def solve() -> Solution:
        solution = Solution(rules, patiently(lambda: DealsAgainst(tables, side, policy)), progress)
        if isinstance(policy, Tabulated):
            policy.asker.confirm(policy.given.questions)
            policy.given.fingerprint = policy.asker.fingerprint()
            solution.deals.nbytes += 600 * len(policy.given.questions)
        return solution

    if not isinstance(policy, Tabulated):
        return kept_solution((rules, side, other), solve)
    for key, solution in kept_solutions():
        if key[:2] == (rules, side) and isinstance(key[2], Answers) and policy.gives(key[2]):
            return kept_solution(key, lambda: solution)  # noqa: B023
    return kept_solution((rules, side, policy.given), solve)


def is_response_to(solution: Solution, dealer: Strategy | None) -> bool:
    """Whether the player's best response to a dealer still is one, without solving anything."""
    given = [key[2] for key, kept in kept_solutions() if kept is solution and isinstance(key[2], Answers)]
    policy = given and _policy(tables_of(solution.rules, True), DEALER, dealer, best, False, lambda done: None)
    return not isinstance(policy, Tabulated) or policy.gives(*given)


def solution_for(view: View) -> Solution:
    check_view(view)
    return best_response(view.rules, PLAYER, view._dealer)


# Checks on what users pass as a strategy, for either side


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
    if not (isinstance(strategy, KitStrategy) or _takes_one_argument(strategy)):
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
    if dealer is best and (player is None or player is best):
        raise ValueError((errors.BEST_AGAINST_BEST if player else errors.BEST_AGAINST_NOBODY)())
    if isinstance(dealer, KitStrategy):
        dealer.check(rules, DEALER)
    return dealer
