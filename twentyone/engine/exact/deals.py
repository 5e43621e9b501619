"""Every way in which a round can be dealt: each of one side's hands, against each ending of the other's.

This is the player against the fixed dealer, and `duel.py` has what changes when the other side chooses. Nothing here
depends on who wins or what that scores, so rules that differ only in that share one `Deals`.

Most hands are bust, and most rules treat all bust hands alike. Those are `FAR_BUST`, and all others `near`. One
side's far bust hands are `left_out`: their chance is what the listed hands leave over. It cannot be a side whose
further card changes the other's hand.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from math import inf
from typing import NamedTuple, TypeAlias
from weakref import WeakValueDictionary

import numpy as np

from twentyone.engine.exact.dealer import Group, Ways
from twentyone.engine.exact.listed import Columns
from twentyone.engine.exact.listing import Kinds, Listing, check_size
from twentyone.engine.exact.products import Products
from twentyone.engine.model import Rules
from twentyone.engine.playing.policies import stopping_rule
from twentyone.engine.playing.tables import HandTable, Tables, tables_of
from twentyone.engine.rules.hands import Hand, highest_named_total
from twentyone.engine.rules.judging import Score, Standing, score, without_stakes
from twentyone.engine.rules.turns import DEALER, PLAYER, Side, in_step
from twentyone.helpers.arrays import Bools, Floats, Ints
from twentyone.texts import errors

FAR_BUST = Hand(lowest=10**6)
FAR = Standing(FAR_BUST.total, bust=True)
ROUNDING = 1e-13  # a chance that is left over is none at all, if it is below this share of the whole
MOST_PAIRS = 60_000_000_000  # a dealer's hand counts once for each set of face-up ranks that it can show
MOST_CHOICES = 25_000_000  # pairs of a hand that may draw and a clue
MOST_SITUATIONS = 60_000_000  # pairs of any hand and a clue
MOST_BYTES = 300_000_000  # if the chances would take a solution past this, they are worked out each time
_BATCH = 1_000_000  # situations that are worked on at one time

Test: TypeAlias = Callable[[Ints], Bools]  # of a table's states


class Detail(NamedTuple):
    """What is told apart. By default, that is all that judging needs and no more."""

    judged: bool = True
    own_busts: bool = False  # they are all listed ...
    most_hit: float = inf  # ... as far as a side can come to them that does not choose to hit above this total
    own_opening: bool = False  # all opening hands are listed
    of_other: Callable[[Hand], Hashable] | None = None  # something more about the other's hand


PLAIN = Detail()


class Deals:
    """`finals` and `endings` have one hand for each way in which this side's and the other's can finish.

    The last of each is `FAR_BUST`. `final[hand]` is a listed hand's place in `finals`.
    """

    side = PLAYER

    def __init__(self, tables: Tables, detail: Detail = PLAIN) -> None:
        self.rules, self._tables, self._detail = tables.rules, tables, detail
        self.clues: Columns = tables.clues
        self.left_out: Side | None = None
        self.root = self.rules.opening_cards if detail.own_opening else 0  # up to this size, every hand is listed
        self._near: Test | None = None
        self.hands, theirs, finished = self._list_both()
        hands, self.open = self.hands, self.hands.table.can_hit[self.hands.state]
        check_size(len(hands) * len(self.clues), MOST_SITUATIONS, errors.SITUATIONS)
        check_size(choices := int(self.open.sum()) * len(self.clues), MOST_CHOICES, errors.SITUATIONS)

        self.finals, self.final = one_of_each(hands.table, hands.state)
        near = near_test(theirs.table, [*hands.standings, FAR])
        self.endings, ending = one_of_each(theirs.table, theirs.state[finished], near, detail)
        self._groups = self._group(theirs, finished, ending)

        ours = np.zeros((len(hands), len(theirs.kinds)), np.int16)
        for kind, their_kind in enumerate(hands.kinds.within(theirs.kinds)):
            ours[:, their_kind] += hands.counts[:, kind]
        self._products, self._their_size = Products(theirs.kinds, ours, theirs.counts), theirs.size
        self._kept: dict[int, tuple[Ints, Floats]] = {}
        self._possible: dict[int, Bools] = {}
        self.nbytes = 8 * choices + len(hands) * (2 * len(self.clues) + 300) + self._products.nbytes
        chances = 8 * len(hands) * sum(map(len, self._groups))
        self._keeps = self.nbytes + chances <= MOST_BYTES
        self.nbytes += chances * self._keeps

    def _list_both(self) -> tuple[Listing, Listing, Ints]:
        """This side's hands, the other's, and which of those are finished."""
        rules, table, kinds, face_up = self.rules, self._tables.hands[DEALER], Kinds.by_value(self.rules), self._face_up
        # A face-down card matters only for what it counts to the dealer.
        their_kinds = kinds if face_up else Kinds.by_value(rules, [DEALER])
        if not in_step(rules):
            dealer = stopping_rule(table)
            theirs = Listing(table, their_kinds, grows=lambda states, _: dealer.hits(states))
            self._leave_out_own(theirs)
            return self.list_hands(kinds), theirs, (~dealer.hits(theirs.state)).nonzero()[0]
        ours = self.list_hands(kinds)
        self.left_out = None if self._detail.of_other else DEALER
        near = near_test(table, ours.standings) if self.left_out else lambda states: states >= 0
        theirs = Listing(
            table,
            their_kinds,
            grows=lambda states, size: np.full(len(states), size < len(ours.levels) - 1),
            keep=lambda states, size: near(states) | (size <= face_up),
        )
        return ours, theirs, ((theirs.size >= rules.opening_cards) & near(theirs.state)).nonzero()[0]

    @property
    def _face_up(self) -> int:
        return self._tables.clues.face_up

    def _leave_out_own(self, theirs: Listing) -> None:
        if (self.side == DEALER or self.rules.bust_ends_turn) and not self._detail.own_busts:
            self.left_out, self._near = self.side, near_test(self._tables.hands[self.side], theirs.standings)

    def list_hands(self, kinds: Kinds, cuts: tuple[int, ...] = (), opening: int = 0) -> Listing:
        """This side's hands that are not left out, told apart as `Listing` says."""
        table, near = self._tables.hands[self.side], self._near

        def grows(states: Ints, size: int) -> Bools:
            return table.must_hit[states] | (table.can_hit[states] & (table.total[states] <= self._detail.most_hit))

        keep = (lambda states, size: near(states) | (size <= self.root)) if near else None
        return Listing(table, kinds, grows, keep, cuts, opening)

    def _group(self, theirs: Listing, finished: Ints, ending: Ints) -> list[list[Group]]:
        """For each clue, the other's finished hands that give it, by their endings."""
        ways = Ways(theirs, self._tables.clues)
        check_size(len(self.hands) * len(ways.hand), MOST_PAIRS, errors.PAIRS)
        groups = ways.by_clue(finished, ending)
        if self.left_out == self.side.other:  # a last group has whatever follows the face-up cards
            whole = ways.by_clue((theirs.size == self._face_up).nonzero()[0], len(self.endings) - 1)
            return [listed + rest for listed, rest in zip(groups, whole, strict=True)]
        return groups

    def batches(self, hands: int) -> Iterator[slice]:
        """The clues, a few at a time. Each clue is a game by itself, so memory need not grow with their number."""
        step, clues = max(_BATCH // hands, 1), len(self.clues)
        return (slice(start, min(start + step, clues)) for start in range(0, clues, step))

    def chances(self, clue: int) -> tuple[Ints, Floats]:
        """The endings that can go with a clue and, for each, the chance of both, given each of this side's hands."""
        if clue in self._kept:
            return self._kept[clue]
        groups = self._groups[clue]
        chances = np.empty((len(groups), len(self.hands)))
        for nth, group in enumerate(groups):
            if self.left_out == self.side.other and group is groups[-1]:
                chances[nth] = left_over(self._products.chance(group.hands, group.ways), chances[:-1].sum(axis=0))
            else:
                self._weigh(group, out=chances[nth])
        found = np.array([group.ending for group in groups], int), chances
        if self._keeps:
            self._kept[clue] = found
        return found

    def _weigh(self, group: Group, out: Floats) -> None:
        ways = group.ways
        if in_step(self.rules):  # only a hand of as many cards as the player's counts
            ways = ways[:, None] * (self._their_size[group.hands, None] == np.arange(len(self.hands.levels)))
        self._products.chance(group.hands, ways, out)

    def mass(self, clue: int, chances: Floats | None = None) -> Floats:
        """For each hand, the chance of it in one order, together with a clue. Its `chances` may be given."""
        mass: Floats = (self.chances(clue)[1] if chances is None else chances).sum(axis=0) * self.hands.chance
        self._possible[clue] = mass > 0
        return mass

    def possible(self, clue: int) -> Bools:
        return self._possible[clue] if clue in self._possible else self.mass(clue) > 0


_in_use = WeakValueDictionary[Rules, Deals]()


def deals_of(rules: Rules) -> Deals:
    """The deals of some rules. They are shared for as long as any solution holds them."""
    plain = rules.replace(**without_stakes(rules))
    return _in_use.get(plain) or _in_use.setdefault(plain, Deals(tables_of(plain)))


def left_over(whole: Floats, listed: Floats) -> Floats:
    return np.where(whole - listed > ROUNDING * whole, whole - listed, 0)


def one_of_each(
    table: HandTable, states: Ints, near: Test | None = None, detail: Detail = PLAIN
) -> tuple[list[Hand], Ints]:
    """One hand for each sort among some states and then `FAR_BUST`, and each state's place in that list.

    Hands are of one sort if they have one standing, or are not `near`, and are alike in the `detail` too.
    """
    present = np.bincount(states).nonzero()[0]
    standings = np.where(near(present) if near else True, table.standing[present], -1) * detail.judged
    sorts: dict[Hashable, tuple[int, Hand]] = {}
    places = np.zeros(present.max(initial=0) + 1, int)
    for state, standing in zip(present.tolist(), standings.tolist(), strict=True):
        hand = table.hand(state)
        sort = standing, detail.of_other and detail.of_other(hand)
        places[state] = -1 if sort == (-1, None) else sorts.setdefault(sort, (len(sorts), hand))[0]
    return [*(hand for _, hand in sorts.values()), FAR_BUST], places[states] % (len(sorts) + 1)


def near_test(table: HandTable, others: list[Standing]) -> Test:
    """A hand is far bust, and not near, if neither it nor any longer one scores other than `FAR_BUST`."""
    rules = table.rules
    within_reach = highest_named_total(rules)

    def scores(own: Standing) -> Iterator[Score]:
        return (score(rules, *table.side.ordered(own, other)) for other in reversed(others))

    far = list(scores(FAR))

    @cache
    def is_near(own: Standing) -> bool:
        return own.total <= within_reach or any(one != other for one, other in zip(scores(own), far, strict=True))

    def test(states: Ints) -> Bools:
        near: Bools = np.array([is_near(standing) for standing in table.standings])[table.standing[states]]
        return near

    return test
