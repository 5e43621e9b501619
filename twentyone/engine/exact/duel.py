"""The deals of one side against another that chooses.

The other's policy is followed forwards, for each thing that it may see of this side. So its ways to finish are no
longer one number for each of its hands, but one for each clue that this side's hand gives it.
"""

import numpy as np

from twentyone.engine.exact.dealer import Group, grouped
from twentyone.engine.exact.deals import MOST_SITUATIONS, PLAIN, Deals, Detail
from twentyone.engine.exact.following import MOST_VIEWS, Walk
from twentyone.engine.exact.listed import Columns, Signals
from twentyone.engine.exact.listing import Kinds, Listing, check_size, dealer_choosing
from twentyone.engine.playing.clues import Sight
from twentyone.engine.playing.policies import Policy
from twentyone.engine.playing.tables import Tables
from twentyone.engine.rules.cards import ranks_in_order
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, cuts, is_watched, waits
from twentyone.helpers.arrays import Bools, Floats, Ints, distinct
from twentyone.texts import errors

MOST_WATCHED = 2_000_000_000  # pairs of hands, where the other side watches this one's face-up cards


class Duel(Deals):
    """`_stops[hand, column]` is the other's ways to finish with a hand, on seeing that one of our `_signals`."""

    def __init__(self, tables: Tables, side: Side, other: Policy, detail: Detail = PLAIN) -> None:
        self.side, self._other = side, other
        with dealer_choosing():
            super().__init__(tables, detail)

    def _list_both(self) -> tuple[Listing, Listing, Ints]:
        rules, side, other = self.rules, self.side, self._other
        table, kinds, its_cuts = self._tables.hands[side.other], Kinds.by_value(rules), cuts(rules, side.other)
        self._watched = other.reads_face_up and is_watched(rules, side)
        if other.reads_ranks or (
            self._watched and other.asks and len(kinds) < len(kinds.of) and self._tells_ranks_apart(kinds)
        ):
            kinds = Kinds.by_rank(rules)
        theirs = Listing(table, kinds, cuts=its_cuts * other.reads_shown)
        if self._watched:
            self.root = rules.opening_cards
        if not (other.clues and waits(rules, side.other)):
            self._leave_out_own(theirs)
        ours = self.list_hands(kinds, cuts(rules, side) * self._watched)
        self._signals = Signals(other.clues, ours)
        self._stops, drawn = self._follow(theirs, self._signals)
        if theirs.cuts != its_cuts and is_watched(rules, side.other):  # again, with its face-up cards told apart
            theirs = Listing(table, kinds, lambda states, _: np.isin(states, drawn), cuts=its_cuts)
            self._stops, _ = self._follow(theirs, self._signals)
        if side == DEALER:
            self.clues = Signals(Sight(rules, side, kinds.called), theirs)
        finished = np.flatnonzero(self._stops.any(axis=1))
        check_size(len(ours) * len(finished) * self._watched, MOST_WATCHED, errors.PAIRS)
        return ours, theirs, finished

    def _tells_ranks_apart(self, kinds: Kinds) -> bool:
        """Whether a strategy that reads our face-up cards may treat two of one kind differently."""
        if self.side == PLAYER:
            return self._dealer_tells_ranks_apart(kinds)
        clues = self._tables.clues
        stops, _ = self._follow(Listing(self._tables.hands[PLAYER], kinds), clues)
        seen = (clues.seen(clue, 0) for clue in range(len(clues)))
        alike = [clues.number(ranks_in_order(kinds.called[rank] for rank in shown), count) for shown, count in seen]
        return not np.array_equal(stops, stops[:, alike])

    def _dealer_tells_ranks_apart(self, kinds: Kinds) -> bool:
        """The player can show too many sets of ranks to follow each. But one hand of each state can be asked."""
        rules, theirs = self.rules, Listing(self._tables.hands[DEALER], kinds)
        ours = self.list_hands(Kinds.by_rank(rules), cuts(rules, PLAYER))
        signals, sight = Signals(self._other.clues, ours), Sight(rules, DEALER, kinds.called)
        first, alike = distinct(np.array([sight.number(*signals.seen(clue, 0)) for clue in range(len(signals))]))
        hands = theirs.has_choice.nonzero()[0][distinct(theirs.state[theirs.has_choice])[0]]
        check_size(len(hands) * len(signals), MOST_VIEWS, errors.SITUATIONS)
        walk, every = Walk(self._other, theirs.table, theirs, signals, kinds), np.arange(len(signals))
        answers = (walk.ask(np.full(len(every), hand), every) for hand in hands)
        return any(not np.array_equal(hits, hits[first[alike]]) for hits in answers)

    def _follow(self, theirs: Listing, clues: Columns) -> tuple[Floats, Ints]:
        """The other's ways to finish, and the states in which it ever draws."""
        check_size(len(theirs) * len(clues), MOST_SITUATIONS, errors.SITUATIONS)
        kinds = theirs.kinds

        def in_stock(some: slice) -> Bools:
            fits = np.ones((len(theirs), some.stop - some.start), bool)
            for column, clue in enumerate(range(some.start, some.stop) if self._watched and kinds.used_up else ()):
                shown = [kinds.of[rank] for rank in clues.seen(clue, 0)[0]]
                for kind in set(shown):
                    fits[:, column] &= theirs.counts[:, kind] + shown.count(kind) <= kinds.supply[kind]
            return fits

        _, ways, hits = Walk(self._other, theirs.table, theirs, clues, kinds).flow(slice(0, len(clues)), in_stock)
        onward = ways * hits
        return ways - onward, np.unique(theirs.state[onward.any(axis=1)])

    def _group(self, theirs: Listing, finished: Ints, ending: Ints) -> list[list[Group]]:
        if isinstance(self.clues, Signals):
            return grouped(len(self.clues), self.clues.of[finished], ending, finished, np.ones(len(finished)))
        # The player tells face-up ranks of one kind apart, so a hand's ways are shared out among those.
        groups = super()._group(theirs, finished, ending)
        orders = np.zeros(len(theirs))
        for group in (group for of_clue in groups for group in of_clue):
            orders[group.hands] += group.ways
        return [[group._replace(ways=group.ways / orders[group.hands]) for group in of_clue] for of_clue in groups]

    def _weigh(self, group: Group, out: Floats) -> None:
        ways, signal = self._stops[group.hands] * group.ways[:, None], self._signals.of
        if self._watched:
            out[:] = 0
            for rows, pairs in self._products.pairs(group.hands):
                out += np.einsum("rh,rh->h", pairs, ways[rows].take(signal, axis=1))
        else:
            self._products.chance(group.hands, ways[:, signal[[level.start for level in self.hands.levels]]], out)
