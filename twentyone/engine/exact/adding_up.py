"""From the player's ways to finish, and the dealer's endings, to the chance of any facts about a round."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from twentyone.engine.exact.deals import FAR_BUST, PLAIN, Detail, left_over
from twentyone.engine.exact.following import WalkOnDeals
from twentyone.engine.playing.tables import Tables
from twentyone.engine.rules import hands
from twentyone.engine.rules.facts import OF_A_HAND, OF_THE_VERDICT
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.turns import DEALER, PLAYER
from twentyone.helpers.arrays import Floats, distinct


def detail_for(rules: Fields, facts: Sequence[str]) -> Detail:
    """What the deals must tell apart, for some facts to be known."""
    more = [OF_A_HAND[fact].of for fact in ("dealer_total", "dealer_count") if fact in facts]
    detail = Detail(
        own_busts="player_total" in facts or "player_count" in facts,
        own_opening="opening_total" in facts and rules.opening_cards > 0,
        of_other=(lambda hand: tuple(of(rules, hand) for of in more)) if more else None,
    )
    judged = detail == PLAIN or any(fact in facts for fact in (*OF_THE_VERDICT, "dealer_bust"))
    return detail._replace(judged=judged)


class _Sorts:
    """The player's hands, in sorts that are alike in all that is asked. `of[hand]` is a hand's sort.

    `examples` has a whole hand and an opening hand for each, and then for the far bust hands of each opening total.
    """

    def __init__(self, walk: WalkOnDeals, by_count: bool) -> None:
        listed, table = walk.hands, walk.hands.table
        opened = listed.state[listed.after(walk.opening)]
        firsts, self.opening = distinct((2 * table.total[opened]).astype(int))
        examples, self.of = distinct(self.opening, walk.deals.final[walk.places], listed.size * by_count)
        self.examples = [(table.hand(listed.state[each]), table.hand(opened[each])) for each in examples]
        self.examples += [(FAR_BUST, table.hand(opened[each])) for each in firsts]
        self.by_opening = self.opening[examples, None] == np.arange(len(firsts))


def add_up(tables: Tables, walk: WalkOnDeals, facts: Sequence[str]) -> dict[tuple[Any, ...], float]:
    rules, sorts = tables.rules, _Sorts(walk, by_count="player_count" in facts)

    def value(fact: str, player: Hand, opening: Hand, dealer: Hand, up: Hand) -> Any:
        if fact in OF_THE_VERDICT:
            return getattr(tables.verdict(tables.standing(player, PLAYER), tables.standing(dealer, DEALER)), fact)
        side, part, of = OF_A_HAND[fact]
        return of(rules, opening if part == "opening" else up if part == "face_up" else (player, dealer)[side])

    found: dict[tuple[Any, ...], float] = defaultdict(float)
    for up, chances in _chances(walk, sorts, by_up="dealer_up" in facts).items():
        for ending, sort in np.argwhere(chances > 0).tolist():
            key = tuple(value(fact, *sorts.examples[sort], walk.deals.endings[ending], up) for fact in facts)
            found[key] += float(chances[ending, sort])
    return dict(found)


def _chances(walk: WalkOnDeals, sorts: _Sorts, by_up: bool) -> dict[Hand, Floats]:
    """For each hand that the dealer shows: a row for each of the dealer's endings, and a column for each sort."""
    deals, (listed, openings) = walk.deals, sorts.by_opening.shape
    roots, chance = walk.hands.levels[deals.root], deals.hands.chance[walk.places]
    stopped: dict[Hand, Floats] = defaultdict(lambda: np.zeros((len(deals.endings), listed)))
    whole: dict[Hand, Floats] = defaultdict(lambda: np.zeros((len(deals.endings), openings)))
    for clues, ways, hits in walk.flows():
        stops = np.subtract(1, hits.T, dtype=float, order="C")
        stops *= ways.T
        for column, clue in enumerate(range(clues.start, clues.stop)):
            up = hands.count(deals.rules, deals.clues.seen(clue, 0)[0] if by_up else (), DEALER)
            some = (stops[column] > 0).nonzero()[0]
            sort, places, weights = sorts.of[some], walk.places[some], stops[column, some] * chance[some]
            begun = ways[roots, column] * chance[roots]
            for ending, given in zip(*deals.chances(clue), strict=True):
                stopped[up][ending] += np.bincount(sort, given.take(places) * weights, listed)
                whole[up][ending] += np.bincount(sorts.opening[roots], given[walk.places[roots]] * begun, openings)
    far_bust = {up: left_over(whole[up], stopped[up] @ sorts.by_opening) * (deals.left_out == PLAYER) for up in whole}
    return {up: np.hstack([stopped[up], far_bust[up]]) for up in whole}
