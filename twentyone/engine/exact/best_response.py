"""Step 5 of `docs/solver.md`: step 2 against a side that chooses, from which step 3 finds the best response.

The fixed dealer ends with 10 + 6 in two ways, whatever the player holds. A dealer who stands on 16 against two cards,
and draws against three, ends so in two ways or in none. So the other's policy is followed forwards for each observation
that this side's hand may give it, and its ways to finish are one number for each of those.
"""

import numpy as np

from twentyone.engine.exact.deals import MOST_SITUATIONS, PLAIN, Deals, Detail, Group, grouped
from twentyone.engine.exact.forwards import MOST_VIEWS, Walk
from twentyone.engine.exact.hand_lists import Columns, HandList, Kinds, ObservationColumns, check_size, dealer_choosing
from twentyone.engine.policies import Policy
from twentyone.engine.rules.cards import ranks_in_order
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, cuts, is_watched, waits
from twentyone.engine.tables import Observations, Tables
from twentyone.helpers.arrays import Bools, Floats, Ints, distinct
from twentyone.texts import errors

MOST_WATCHED = 2_000_000_000  # pairs of hands, where the other side watches this one's face-up cards


class DealsAgainst(Deals):
    """`_stops[hand, column]` is the other's ways to finish with a hand, for that one of our `_columns`."""

    def __init__(self, tables: Tables, side: Side, other: Policy, detail: Detail = PLAIN) -> None:
        self.side, self._other = side, other
        with dealer_choosing():
            super().__init__(tables, detail)
        del self._other  # these deals may be kept, and a user's strategy may be large

    def _list_both(self) -> tuple[HandList, HandList, Ints]:
        rules, side, other = self.rules, self.side, self._other
        table, kinds, its_cuts = self._tables.hands[side.other], self._kinds(), cuts(rules, side.other)
        self._watched = other.reads_face_up and is_watched(rules, side)
        if other.reads_ranks or (
            self._watched and other.asks and len(kinds) < len(kinds.of) and self._tells_ranks_apart(kinds)
        ):
            kinds = Kinds.by_rank(rules)
        theirs = HandList(table, kinds, cuts=its_cuts * other.reads_shown)
        self.root = rules.opening_cards  # so that the other side has something to see, even if all of those are bust
        if not (other.observations and waits(rules, side.other)):
            self._leave_out_own(theirs)
        ours = self.list_hands(kinds, cuts(rules, side) * self._watched)
        self._columns = ObservationColumns(other.observations, ours)
        self._stops, drawn = self._follow(theirs, self._columns)
        if theirs.cuts != its_cuts and is_watched(rules, side.other):  # again, with its face-up cards told apart
            theirs = HandList(table, kinds, lambda states, _: np.isin(states, drawn), cuts=its_cuts)
            self._stops, _ = self._follow(theirs, self._columns)
        if side == DEALER:
            self.observations = ObservationColumns(Observations(rules, side, kinds.called), theirs)
        finished = np.flatnonzero(self._stops.any(axis=1))
        check_size(len(ours) * len(finished) * self._watched, MOST_WATCHED, errors.PAIRS)
        return ours, theirs, finished

    def _tells_ranks_apart(self, kinds: Kinds) -> bool:
        """Whether a strategy that reads our face-up cards may treat two of one kind differently."""
        if self.side == PLAYER:
            return self._dealer_tells_ranks_apart(kinds)
        observations = self._tables.observations
        stops, _ = self._follow(HandList(self._tables.hands[PLAYER], kinds), observations)
        seen = (observations.seen(obs, 0) for obs in range(len(observations)))
        alike = [
            observations.number(ranks_in_order(kinds.called[rank] for rank in shown), count) for shown, count in seen
        ]
        return not np.array_equal(stops, stops[:, alike])

    def _dealer_tells_ranks_apart(self, kinds: Kinds) -> bool:
        """The player can show too many sets of ranks to follow each. But one hand of each state can be asked."""
        rules, theirs = self.rules, HandList(self._tables.hands[DEALER], kinds)
        ours = self.list_hands(Kinds.by_rank(rules), cuts(rules, PLAYER))
        columns, numbering = (
            ObservationColumns(self._other.observations, ours),
            Observations(rules, DEALER, kinds.called),
        )
        first, alike = distinct(np.array([numbering.number(*columns.seen(obs, 0)) for obs in range(len(columns))]))
        hands = theirs.has_choice.nonzero()[0][distinct(theirs.state[theirs.has_choice])[0]]
        check_size(len(hands) * len(columns), MOST_VIEWS, errors.SITUATIONS)
        walk, every = Walk(self._other, theirs.table, theirs, columns, kinds), np.arange(len(columns))
        answers = (walk.ask(np.full(len(every), hand), every) for hand in hands)
        return any(not np.array_equal(hits, hits[first[alike]]) for hits in answers)

    def _follow(self, theirs: HandList, observations: Columns) -> tuple[Floats, Ints]:
        """The other's ways to finish, and the states in which it ever draws."""
        check_size(len(theirs) * len(observations), MOST_SITUATIONS, errors.SITUATIONS)
        kinds = theirs.kinds

        def in_stock(some: slice) -> Bools:
            fits = np.ones((len(theirs), some.stop - some.start), bool)
            for column, obs in enumerate(range(some.start, some.stop) if self._watched and kinds.used_up else ()):
                shown = [kinds.of[rank] for rank in observations.seen(obs, 0)[0]]
                for kind in set(shown):
                    fits[:, column] &= theirs.counts[:, kind] + shown.count(kind) <= kinds.supply[kind]
            return fits

        _, ways, hits = Walk(self._other, theirs.table, theirs, observations, kinds).flow(
            slice(0, len(observations)), in_stock
        )
        onward = ways * hits
        return ways - onward, np.unique(theirs.state[onward.any(axis=1)])

    def _group(self, theirs: HandList, finished: Ints, ending: Ints) -> list[list[Group]]:
        if isinstance(self.observations, ObservationColumns):
            return grouped(
                len(self.observations), self.observations.of[finished], ending, finished, np.ones(len(finished))
            )
        # The player tells face-up ranks of one kind apart, so a hand's ways are shared out among those.
        groups = super()._group(theirs, finished, ending)
        orders = np.zeros(len(theirs))
        for group in (group for of_obs in groups for group in of_obs):
            orders[group.hands] += group.ways
        return [[group._replace(ways=group.ways / orders[group.hands]) for group in of_obs] for of_obs in groups]

    def _weigh(self, group: Group, out: Floats) -> None:
        ways, column = self._stops[group.hands] * group.ways[:, None], self._columns.of
        if self._watched:
            out[:] = 0
            for rows, pairs in self._products.pairs(group.hands):
                out += np.einsum("rh,rh->h", pairs, ways[rows].take(column, axis=1))
        else:
            self._products.chance(group.hands, ways[:, column[[level.start for level in self.hands.levels]]], out)
