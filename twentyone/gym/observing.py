"""What the player sees, as a few small whole numbers; and the way back, from a policy on those to a strategy."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import gcd
from typing import Any

import numpy as np

from twentyone.engine import DEALER, PLAYER, CountsCards, Rules, Strategy, View, hands, ranks_in_pack, tables_of, turns
from twentyone.helpers.arrays import Ints
from twentyone.helpers.checks import brief, name_of
from twentyone.texts import gym as say


class Observer:
    """The observations of one set of rules. `sizes` has each entry's name, and how many values it can take."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.observations = rules, tables_of(rules).observations
        self._per_point = 2 if hands.has_halves(rules) else 1
        self.sizes = self._player_sizes()
        dealer = self._dealer_entries()
        self.sizes |= {name: max(values) + 1 for name, values in dealer.items()}
        self.of_obs: Ints = np.array(list(dealer.values()), int).reshape(-1, len(self.observations)).T

    def _player_sizes(self) -> dict[str, int]:
        rules = self.rules
        cards = [hands.card_values(rules, rank, PLAYER) for rank in ranks_in_pack(rules)]
        biggest, longest = max(values[0] for values in cards), hands.longest_hand(rules, PLAYER)
        highest = max(rules.target + biggest, biggest * (rules.opening_cards if rules.bust_ends_turn else longest))

        # A soft total can drop only in steps of some size, and no further than if all its cards were the softest.
        drops = [(int(2 * (value - values[0])), value) for values in cards for value in values[1:]]
        self._step = gcd(*(drop for drop, _ in drops)) or 1
        softest = max((int(rules.target * drop // value) for drop, value in drops), default=0)
        sizes = {"total": int(highest * self._per_point) + 1, "soft": softest // self._step + 1}

        named = hands.named_sizes(rules)
        if turns.in_step(rules):
            sizes["cards"] = longest + 1
        elif max(named) > rules.opening_cards or any(special["cards"] for special in rules.specials):
            sizes["cards"] = max(named) + 2
        return sizes | {f"special_{place}": 2 for place, special in enumerate(rules.specials) if special["ranks"]}

    def _dealer_entries(self) -> dict[str, list[int]]:
        """Each entry's value for every observation."""
        observations = self.observations
        counted = [hands.count(self.rules, shown, DEALER) for shown in observations.shown]
        shown = [hand for hand in counted for _ in observations.counts]
        entries = {}
        if self.rules.dealer_shows:
            entries["dealer_total"] = [int(hand.total * self._per_point) for hand in shown]
        if len({hand.total for hand in counted}) < len({(hand.total, hand.lowest) for hand in counted}):
            drops = sorted({hand.total - hand.lowest for hand in counted})
            entries["dealer_soft"] = [drops.index(hand.total - hand.lowest) for hand in shown]
        if turns.waits(self.rules, PLAYER):
            entries["dealer_count"] = list(observations.counts) * len(counted)
        return entries

    def of_hand(self, hand: hands.Hand) -> list[int]:
        """The player's entries."""
        entries = [int(hand.total * self._per_point), int(2 * (hand.total - hand.lowest)) // self._step]
        if "cards" in self.sizes:
            entries.append(min(hand.size, self.sizes["cards"] - 1))
        specials = enumerate(self.rules.specials)
        return entries + [1 - (hand.ruled_out >> place & 1) for place, special in specials if special["ranks"]]

    def of_view(self, view: View) -> Ints:
        """A whole observation. It reads `view.cards` only if it must, since `simulate` is faster without."""
        if self.sizes["soft"] <= 2 and len(self.sizes) == 2 + self.of_obs.shape[1]:
            ours = [int(view.total * self._per_point), int(view.soft)]
        else:
            ours = self.of_hand(hands.count(self.rules, view.cards, PLAYER))
        obs = self.observations.number(view.dealer_cards, view.dealer_count)
        return np.array([*ours, *self.of_obs[obs]], np.int64)


observer_of = lru_cache(maxsize=8)(Observer)


def as_action(given: Any) -> bool:
    """Whether an action is a hit."""
    action = np.asarray(given)
    if action.size != 1 or action.item() not in (0, 1):
        raise ValueError(say.NOT_AN_ACTION(given=brief(given)))
    return bool(action.item())


class _Learned(CountsCards):
    def __init__(self, policy: Callable[[Ints], Any]) -> None:
        self.function, self.__name__ = policy, name_of(policy)

    def __call__(self, view: View) -> bool:
        return as_action(self.function(observer_of(view.rules).of_view(view)))


def as_strategy(policy: Callable[[Ints], Any]) -> Strategy:
    """A strategy for `solve`, `simulate` and the charts, from a policy that was learned in the environment.

    Parameters
    ----------
    policy : function
        It takes one observation, and returns 1 to hit or 0 to stand. It must not explore at random.

    Returns
    -------
    function
        A strategy.

    Examples
    --------
    >>> from twentyone.gym import as_strategy
    >>> round(t21.solve("classic", as_strategy(lambda observation: int(observation[0] < 17))).edge, 3)
    -0.057
    """
    if not callable(policy):
        raise TypeError(say.NOT_A_POLICY(given=brief(policy)))
    return _Learned(policy)
