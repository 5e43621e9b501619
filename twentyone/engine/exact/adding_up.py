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

    `finals` and `openings` have a whole hand and an opening hand for each sort. The last sorts are not listed: they
    are the far bust hands that come from each opening total.
    """

    def __init__(self, walk: WalkOnDeals, by_count: bool) -> None:
        listed, table = walk.hands, walk.hands.table
        opened = listed.state[listed.after(walk.opening)]
        firsts, self.opening = distinct((2 * table.total[opened]).astype(int))
        examples, self.of = distinct(self.opening, walk.deals.final[walk.places], listed.size * by_count)
        self.finals = [*map(table.hand, listed.state[examples]), *[FAR_BUST] * len(firsts)]
        self.openings = [*map(table.hand, opened[examples]), *map(table.hand, opened[firsts])]
        self.by_opening = self.opening[examples, None] == np.arange(len(firsts))


def add_up(tables: Tables, walk: WalkOnDeals, facts: Sequence[str]) -> dict[tuple[Any, ...], float]:
    """The chance of each set of values that the facts can have together."""
    sorts, found = _Sorts(walk, by_count="player_count" in facts), defaultdict[tuple[Any, ...], float](float)
    ours = [tables.standing(hand, PLAYER) for hand in sorts.finals]
    theirs = [tables.standing(hand, DEALER) for hand in walk.deals.endings]
    for up, chances in _chances(walk, sorts, by_up="dealer_up" in facts).items():
        ending, sort = (each.tolist() for each in chances.nonzero())
        parts = {  # the hands that each part of the cards may make, and which of them it is in each case
            (PLAYER, "all"): (sorts.finals, sort),
            (PLAYER, "opening"): (sorts.openings, sort),
            (DEALER, "all"): (walk.deals.endings, ending),
            (DEALER, "face_up"): ([up], [0] * len(sort)),
        }
        columns = []
        for fact in facts:
            if fact in OF_THE_VERDICT:
                verdicts = (tables.verdict(ours[own], theirs[its]) for own, its in zip(sort, ending, strict=True))
                columns.append([getattr(verdict, fact) for verdict in verdicts])
            else:
                side, part, of = OF_A_HAND[fact]
                values = [of(tables.rules, hand) for hand in parts[side, part][0]]
                columns.append([values[which] for which in parts[side, part][1]])
        for *key, chance in zip(*columns, chances[ending, sort].tolist(), strict=True):
            found[tuple(key)] += chance
    return dict(found)


def _chances(walk: WalkOnDeals, sorts: _Sorts, by_up: bool) -> dict[Hand, Floats]:
    """For each hand that the dealer shows: a row for each of the dealer's endings, and a column for each sort.

    A listed sort has the chance that the player `stopped` on its hands. A far bust one has what those leave of the
    `whole` chance of its opening total.
    """
    deals, (listed, openings) = walk.deals, sorts.by_opening.shape
    roots, chance = walk.hands.levels[deals.root], deals.hands.chance[walk.places]
    stopped: dict[Hand, Floats] = defaultdict(lambda: np.zeros((len(deals.endings), listed)))
    whole: dict[Hand, Floats] = defaultdict(lambda: np.zeros((len(deals.endings), openings)))
    for clues, ways, hits in walk.flows():
        reached = (ways > 0).T.copy()
        for column, clue in enumerate(range(clues.start, clues.stop)):
            up = hands.count(deals.rules, deals.clues.seen(clue, 0)[0] if by_up else (), DEALER)
            some = reached[column].nonzero()[0]
            sort, places = sorts.of.take(some), walk.places.take(some)
            weights = ways[some, column] * (1.0 - hits[some, column]) * chance.take(some)
            begun = ways[roots, column] * chance[roots]
            for ending, given in zip(*deals.chances(clue), strict=True):
                stopped[up][ending] += np.bincount(sort, given.take(places) * weights, listed)
                whole[up][ending] += np.bincount(sorts.opening[roots], given[walk.places[roots]] * begun, openings)
    far_bust = {up: left_over(whole[up], stopped[up] @ sorts.by_opening) * (deals.left_out == PLAYER) for up in whole}
    return {up: np.hstack([stopped[up], far_bust[up]]) for up in whole}
