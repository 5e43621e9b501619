"""Step 4 of `docs/solver.md`: follow a policy forwards through every round, and add up how the rounds end.

A player who stands at 15 comes to 5 + 9 in two orders, and hits. So those two *ways* pass on to 5 + 9 + 10, which gets
none from 5 + 10 or 9 + 10, since those stand. A hand's ways to stop, times the chance of one order, times step 2's
chance of an ending, is the chance of that whole round. Any fact's chance is a sum of those.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from twentyone.engine.exact.best_play import LookupPolicy
from twentyone.engine.exact.deals import FAR_BUST, PLAIN, Deals, Detail, left_over
from twentyone.engine.exact.hand_lists import Columns, HandList, Kinds, TooLarge
from twentyone.engine.measures import OF_A_HAND, OF_CARDS, OF_THE_VERDICT, side_in
from twentyone.engine.policies import Choices, Policy
from twentyone.engine.rules import hands, turns
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.turns import DEALER, PLAYER
from twentyone.engine.tables import HandTable, Tables
from twentyone.engine.views import AnyView, view_of
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Floats, Ints, distinct
from twentyone.texts import errors

MOST_VIEWS = 4_000_000


class Flow(NamedTuple):
    """`ways` and `hits` have a row for each of one side's hands, and a column for each of some observations."""

    observations: slice
    ways: Floats  # the orders of the cards that lead here, each weighted by the chance of hitting all the way
    hits: Floats | Bools


class Walk:
    """A policy on some listed hands. It knows a hand by its state in `table`.

    The hands may be listed by rank, where a card is `weighed` as one of a whole kind.
    """

    def __init__(
        self, policy: Policy, table: HandTable, hands: HandList, observations: Columns, weighed: Kinds
    ) -> None:
        self.policy, self.table, self.hands, self.observations = policy, table, hands, observations
        views = int(hands.has_choice.sum()) * (len(observations) if policy.observations else 1)
        if policy.asks and policy.cards and views > MOST_VIEWS:
            raise TooLarge(errors.TOO_MANY_VIEWS(name=policy.name, count=views, limit=MOST_VIEWS))
        self._kind_of = hands.kinds.within(weighed) if len(hands.kinds) > len(weighed) else None
        self._states = hands.state if isinstance(policy, LookupPolicy) else hands.numbered_by(table)
        self._cards = hands.numbered_by(policy.cards or hands)
        seen = (observations.seen(obs, 0) for obs in range(len(observations)))
        self._seen = np.array([policy.observations.number(*each) if policy.observations else 0 for each in seen])

    def flow(self, observations: slice, possible: Callable[[slice], Bools], everywhere: bool = False) -> Flow:
        """A user's strategy is asked only about what is `possible`. With `everywhere`, go on even where it stands."""
        hands, policy = self.hands, self.policy
        ways = np.zeros((len(hands), observations.stop - observations.start))
        ways[0] = 1
        if isinstance(policy, LookupPolicy):
            hits, asked = policy.grid(self._cards, self._seen[observations]), None
        else:
            hits = np.zeros(ways.shape)
            asked = hands.has_choice[:, None] & (possible(observations) if policy.asks else True)
        hits[hands.table.must_hit[hands.state]] = 1
        for size, level in enumerate(hands.levels):
            if asked is not None:
                row, column = (asked[level] & (ways[level] > 0)).nonzero()
                hits[level][row, column] = self.ask(row + level.start, column + observations.start)
            onward: Floats = ways[level] if everywhere else np.multiply(ways[level], hits[level])
            if not onward.any():
                break
            hands.pass_on(ways, size, onward, None if self._kind_of is None else partial(self._share, observations))
            stopping.check()
        return Flow(observations, ways, hits)

    def _share(self, observations: slice, hands: Ints, rank: int) -> Floats:
        """One rank's share of the cards of its kind that are left."""
        assert self._kind_of is not None
        kinds, alike = self.hands.kinds, (self._kind_of == self._kind_of[rank]).nonzero()[0]
        face_up = [self.observations.seen(obs, 0)[0] for obs in range(observations.start, observations.stop)]

        def left(each: int) -> Ints:
            shown = np.array([cards.count(kinds.ranks[each][0]) for cards in face_up])
            cards: Ints = kinds.supply[each] - (self.hands.counts[hands, each, None] + shown) * kinds.used_up
            return cards.clip(min=0)

        return left(rank) / np.maximum(sum(map(left, alike)), 1)

    def ask(self, hands: Ints, observations: Ints) -> Floats | Bools:
        def views(some: Ints) -> list[AnyView]:
            return list(map(self._view, hands[some].tolist(), observations[some].tolist()))

        live = np.ones(len(hands), bool)
        return self.policy.chances(
            Choices(self._states[hands], self._cards[hands], self._seen[observations], live, views)
        )

    def _view(self, hand: int, obs: int) -> AnyView:
        counted = self.table.hand(self._states[hand])
        shown, count = self.observations.seen(obs, counted.size)
        return view_of(self.table.rules, self.table.side, counted, self.hands.cards(hand, beside=shown), shown, count)


class WalkOnDeals(Walk):
    """A walk on hands that are listed as finely as the policy reads them, and told apart by their `opening` total.

    `places` has each one's place among the hands of the `deals`.
    """

    def __init__(self, tables: Tables, deals: Deals, policy: Policy, opening: int = 0) -> None:
        listed = deals.hands
        kinds = Kinds.by_rank(tables.rules) if policy.reads_ranks else listed.kinds
        cuts = listed.cuts or turns.cuts(tables.rules, deals.side) * policy.reads_shown
        same = (len(kinds), cuts, opening) == (len(listed.kinds), listed.cuts, 0)
        hands = listed if same else deals.list_hands(kinds, cuts, opening)
        super().__init__(policy, tables.hands[deals.side], hands, deals.observations, listed.kinds)
        self.deals, self.opening, self.places = deals, opening, hands.numbered_by(listed)

    def flows(self, everywhere: bool = False) -> Iterator[Flow]:
        return (
            self.flow(observations, self._possible, everywhere) for observations in self.deals.batches(len(self.hands))
        )

    def _possible(self, observations: slice) -> Bools:
        return np.column_stack([self.deals.possible(obs) for obs in range(observations.start, observations.stop)])[
            self.places
        ]


def detail_for(rules: Fields, facts: Sequence[str]) -> Detail:
    """What the deals must tell apart, for some facts to be known."""
    more = [OF_A_HAND[fact].of for fact in ("dealer_total", "dealer_count") if fact in facts]
    counted = tuple(OF_CARDS[fact] for fact in facts if fact in OF_CARDS)
    detail = Detail(
        own_busts="player_total" in facts or "player_count" in facts or any(each.side == PLAYER for each in counted),
        counted=counted,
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

    def __init__(self, walk: WalkOnDeals, facts: Sequence[str]) -> None:
        listed, table = walk.hands, walk.hands.table
        opened = listed.state[listed.after(walk.opening)]
        firsts, self.opening = distinct((2 * table.total[opened]).astype(int))
        asked = (OF_CARDS[fact] for fact in facts if fact in OF_CARDS and side_in(fact) == PLAYER)
        counts, sizes = {each: listed.how_many(each.ranks) for each in asked}, listed.size * ("player_count" in facts)
        examples, self.of = distinct(self.opening, walk.deals.final[walk.places], sizes, *counts.values())
        self.counted = {each: count[examples] for each, count in counts.items()}
        self.finals = [*map(table.hand, listed.state[examples]), *[FAR_BUST] * len(firsts)]
        self.openings = [*map(table.hand, opened[examples]), *map(table.hand, opened[firsts])]
        self.by_opening = self.opening[examples, None] == np.arange(len(firsts))


def add_up(tables: Tables, walk: WalkOnDeals, facts: Sequence[str]) -> dict[tuple[Any, ...], float]:
    """The chance of each set of values that the facts can have together."""
    sorts, found = _Sorts(walk, facts), defaultdict[tuple[Any, ...], float](float)
    ours = [tables.final_hand(hand, PLAYER) for hand in sorts.finals]
    theirs = [tables.final_hand(hand, DEALER) for hand in walk.deals.endings]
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
            elif (cards := OF_CARDS.get(fact)) is not None:
                counts = sorts.counted[cards][sort] if cards.side == PLAYER else walk.deals.counted[cards][ending]
                columns.append(counts.tolist())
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
    for observations, ways, hits in walk.flows():
        reached = (ways > 0).T.copy()
        for column, obs in enumerate(range(observations.start, observations.stop)):
            up = hands.count(deals.rules, deals.observations.seen(obs, 0)[0] if by_up else (), DEALER)
            some = reached[column].nonzero()[0]
            sort, places = sorts.of.take(some), walk.places.take(some)
            weights = ways[some, column] * (1.0 - hits[some, column]) * chance.take(some)
            begun = ways[roots, column] * chance[roots]
            for ending, given in zip(*deals.chances(obs), strict=True):
                stopped[up][ending] += np.bincount(sort, given.take(places) * weights, listed)
                whole[up][ending] += np.bincount(sorts.opening[roots], given[walk.places[roots]] * begun, openings)
    far_bust = {up: left_over(whole[up], stopped[up] @ sorts.by_opening) * (deals.left_out == PLAYER) for up in whole}
    return {up: np.hstack([stopped[up], far_bust[up]]) for up in whole}
