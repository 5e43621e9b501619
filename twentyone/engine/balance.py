"""`equilibrium`: the game as two sides would play it who both choose, and both know how the other does."""

from dataclasses import dataclass

from twentyone.engine.exact.listing import dealer_choosing
from twentyone.engine.exact.regrets import learn
from twentyone.engine.model import RulesLike, as_rules
from twentyone.engine.odds import Odds, solve
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.rules.conflicts import check_dealer_can_choose
from twentyone.engine.rules.turns import SIDES
from twentyone.engine.strategies.kit import Balanced
from twentyone.engine.written.naming import game_in_words
from twentyone.helpers.blas import one_thread
from twentyone.helpers.checks import number
from twentyone.helpers.display import Sheet, percent
from twentyone.helpers.progress import progress_bar, within
from twentyone.texts import results

GAP = number(1e-7, 1)
ROUNDING = 1e-12


@dataclass(frozen=True, kw_only=True, repr=False)
class Equilibrium(Odds):
    """Two strategies, and their six measures. The game's value lies from `low` to `high`.

    No dealer leaves `player` less than `low`, and no player gets more than `high` from `dealer`.
    """

    player: Strategy
    dealer: Strategy
    low: float
    high: float

    def _sheet(self) -> Sheet:
        low, high = (percent(each, 3, signed=True) for each in (self.low, self.high))
        title = results.EQUILIBRIUM(rules=game_in_words(self.rules))
        return Sheet(title, super()._sheet().rows, results.VALUE_BETWEEN(low=low, high=high))


def equilibrium(rules: RulesLike, *, gap: float = 1e-4, progress: bool | None = None) -> Equilibrium:
    """Strategies for the player and for a dealer who chooses, from which neither gains more than `gap` by changing."""
    rules, gap = as_rules(rules), GAP("gap", gap)
    check_dealer_can_choose(rules)
    with dealer_choosing(), one_thread(), progress_bar(None, results.TRIES, progress) as tick:
        hits, low, high = learn(rules, gap - 2 * ROUNDING, tick)
    player, dealer = (Balanced(rules, side, hits[side]) for side in SIDES)
    odds = solve(rules, player, dealer=dealer, progress=within(progress))
    return Equilibrium(**vars(odds), player=player, dealer=dealer, low=low - ROUNDING, high=high + ROUNDING)
