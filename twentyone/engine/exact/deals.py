"""Step 2 of `docs/solver.md`: the chance of each way in which the dealer can end, given each hand of the player's.

With a dealer who stops at 15, the cards 5, 9, 10 can come as 5, 9, 10 or 9, 5, 10. They cannot come as 9, 10, 5, since
that dealer stops on 19. So this hand has 2 *ways*. Its *ending* is "bust", and the player's *observation* is "three
cards". Hands with one ending and one observation are a group, and `products.py` adds up a group's chances.

Most hands are bust, and most rules score 23 and 29 alike. Such hands are *far bust*, and all others *near*: 22 is near
only under a rule such as "the closer bust wins". One side's far bust hands are `left_out`, and their chance is what the
listed hands leave over. That is the player's, except in lockstep: there the player's last card brings the dealer one
too, so the player's hands are all listed, and the dealer's are left out.

Nothing here depends on who wins or what that scores, so rules that differ only in that share one `Deals`.
`best_response.py` has what changes when the other side chooses.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from math import factorial, inf, prod
from typing import NamedTuple, TypeAlias
from weakref import WeakValueDictionary

import numpy as np

from twentyone.engine.exact.hand_lists import Columns, HandList, Kinds, check_size
from twentyone.engine.exact.products import Products
from twentyone.engine.measures import CardCount
from twentyone.engine.policies import stopping_rule
from twentyone.engine.rules.hands import Hand, highest_named_total
from twentyone.engine.rules.judging import FinalHand, Score, score, without_stakes
from twentyone.engine.rules.model import Rules
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES, Side, in_step
from twentyone.engine.tables import HandTable, ListedObservations, Tables, tables_of
from twentyone.helpers import stopping
from twentyone.helpers.arrays import Bools, Floats, Ints, distinct
from twentyone.texts import errors

FAR_BUST = Hand(lowest=10**6)
FAR = FinalHand(FAR_BUST.total, bust=True)
ROUNDING = 1e-13  # a chance that is left over is none at all, if it is below this share of the whole
MOST_WAYS = 16_000_000
MOST_PAIRS = 60_000_000_000  # a dealer's hand counts once for each set of face-up ranks that it can show
MOST_CHOICES = 25_000_000  # pairs of a hand that may draw and an observation
MOST_SITUATIONS = 60_000_000  # pairs of any hand and an observation
MOST_BYTES = 300_000_000  # if the chances would take a solution past this, they are worked out each time
_BATCH = 1_000_000  # situations that are worked on at one time

Test: TypeAlias = Callable[[Ints], Bools]  # of a table's states


class Group(NamedTuple):
    """The other side's hands that give the same observation and have the same ending."""

    ending: int
    hands: Ints
    ways: Floats


class Detail(NamedTuple):
    """What is told apart. By default, that is all that judging needs and no more."""

    judged: bool = True
    own_busts: bool = False  # they are all listed ...
    most_hit: float = inf  # ... as far as a side can come to them that does not choose to hit above this total
    own_opening: bool = False  # all opening hands are listed
    of_other: Callable[[Hand], Hashable] | None = None  # something more about the other's hand
    counted: tuple[CardCount, ...] = ()  # how many of these ranks each side holds


PLAIN = Detail()


class Deals:
    """`finals` and `endings` have one hand for each way in which this side's and the other's can finish.

    The last of each is `FAR_BUST`. `final[hand]` is a listed hand's place in `finals`.
    """

    side = PLAYER

    def __init__(self, tables: Tables, detail: Detail = PLAIN) -> None:
        self.rules, self._tables, self._detail = tables.rules, tables, detail
        self.observations: Columns = tables.observations
        self.left_out: Side | None = None
        self.root = self.rules.opening_cards if detail.own_opening else 0  # up to this size, every hand is listed
        self._near: Test | None = None
        self.hands, theirs, finished = self._list_both()
        hands, self.open = self.hands, self.hands.table.can_hit[self.hands.state]
        check_size(len(hands) * len(self.observations), MOST_SITUATIONS, errors.SITUATIONS)
        check_size(choices := int(self.open.sum()) * len(self.observations), MOST_CHOICES, errors.SITUATIONS)

        self.finals, self.final = one_of_each(hands.table, hands.state)
        near = near_test(theirs.table, [*hands.finals, FAR])
        self.endings, ending = one_of_each(theirs.table, theirs.state[finished], near, detail)
        self.counted: dict[CardCount, Ints] = {}  # for each ending, once they are told apart by those cards too
        if counts := {each: theirs.how_many(each.ranks)[finished] for each in detail.counted if each.side != self.side}:
            first, finer = distinct(ending, *counts.values())
            self.endings, ending = [*(self.endings[each] for each in ending[first]), FAR_BUST], finer
            self.counted = {each: count[first] for each, count in counts.items()}
        self._groups = self._group(theirs, finished, ending)

        ours = np.zeros((len(hands), len(theirs.kinds)), np.int16)
        for kind, their_kind in enumerate(hands.kinds.within(theirs.kinds)):
            ours[:, their_kind] += hands.counts[:, kind]
        self._products, self._their_size = Products(theirs.kinds, ours, theirs.counts), theirs.size
        self._kept: dict[int, tuple[Ints, Floats]] = {}
        self._possible: dict[int, Bools] = {}
        self.nbytes = 8 * choices + len(hands) * (2 * len(self.observations) + 300) + self._products.nbytes
        chances = 8 * len(hands) * sum(map(len, self._groups))
        self._keeps = self.nbytes + chances <= MOST_BYTES
        self.nbytes += chances * self._keeps

    def _list_both(self) -> tuple[HandList, HandList, Ints]:
        """This side's hands, the other's, and which of those are finished."""
        rules, table, kinds, face_up = self.rules, self._tables.hands[DEALER], self._kinds(), self._face_up
        # A face-down card matters only for what it counts to the dealer.
        their_kinds = kinds if face_up else self._kinds(DEALER)
        if not in_step(rules):
            dealer = stopping_rule(table)
            theirs = HandList(table, their_kinds, grows=lambda states, _: dealer.hits(states))
            self._leave_out_own(theirs)
            return self.list_hands(kinds), theirs, (~dealer.hits(theirs.state)).nonzero()[0]
        ours = self.list_hands(kinds)
        every = self._detail.of_other or any(each.side == DEALER for each in self._detail.counted)
        self.left_out = None if every else DEALER
        near = near_test(table, ours.finals) if self.left_out else lambda states: states >= 0
        theirs = HandList(
            table,
            their_kinds,
            grows=lambda states, size: np.full(len(states), size < len(ours.levels) - 1),
            keep=lambda states, size: near(states) | (size <= face_up),
        )
        return ours, theirs, ((theirs.size >= rules.opening_cards) & near(theirs.state)).nonzero()[0]

    def _kinds(self, *sides: Side) -> Kinds:
        apart = [ranks for side, ranks in self._detail.counted if side in (sides or SIDES)]
        return Kinds.by_value(self.rules, sides or SIDES, apart)

    @property
    def _face_up(self) -> int:
        return self._tables.observations.face_up

    def _leave_out_own(self, theirs: HandList) -> None:
        if (self.side == DEALER or self.rules.bust_ends_turn) and not self._detail.own_busts:
            self.left_out, self._near = self.side, near_test(self._tables.hands[self.side], theirs.finals)

    def list_hands(self, kinds: Kinds, cuts: tuple[int, ...] = (), opening: int = 0) -> HandList:
        """This side's hands that are not left out, told apart as `HandList` says."""
        table, near = self._tables.hands[self.side], self._near

        def grows(states: Ints, size: int) -> Bools:
            return table.must_hit[states] | (table.can_hit[states] & (table.total[states] <= self._detail.most_hit))

        keep = (lambda states, size: near(states) | (size <= self.root)) if near else None
        return HandList(table, kinds, grows, keep, cuts, opening)

    def _group(self, theirs: HandList, finished: Ints, ending: Ints) -> list[list[Group]]:
        """For each observation, the other's finished hands that give it, by their endings."""
        ways = Ways(theirs, self._tables.observations)
        check_size(len(self.hands) * len(ways.hand), MOST_PAIRS, errors.PAIRS)
        groups = ways.by_obs(finished, ending)
        if self.left_out == self.side.other:  # a last group has whatever follows the face-up cards
            whole = ways.by_obs((theirs.size == self._face_up).nonzero()[0], len(self.endings) - 1)
            return [listed + rest for listed, rest in zip(groups, whole, strict=True)]
        return groups

    def batches(self, hands: int) -> Iterator[slice]:
        """The observations, a few at a time. Each is a game by itself, so memory need not grow with their number."""
        step, observations = max(_BATCH // hands, 1), len(self.observations)
        return (slice(start, min(start + step, observations)) for start in range(0, observations, step))

    def chances(self, obs: int) -> tuple[Ints, Floats]:
        """The endings that go with an observation and, for each, the chance of both, given each hand of this side."""
        if obs in self._kept:
            return self._kept[obs]
        groups = self._groups[obs]
        chances = np.empty((len(groups), len(self.hands)))
        for nth, group in enumerate(groups):
            if self.left_out == self.side.other and group is groups[-1]:
                chances[nth] = left_over(self._products.chance(group.hands, group.ways), chances[:-1].sum(axis=0))
            else:
                self._weigh(group, out=chances[nth])
        found = np.array([group.ending for group in groups], int), chances
        if self._keeps:
            self._kept[obs] = found
        return found

    def _weigh(self, group: Group, out: Floats) -> None:
        ways = group.ways
        if in_step(self.rules):  # only a hand of as many cards as the player's counts
            ways = ways[:, None] * (self._their_size[group.hands, None] == np.arange(len(self.hands.levels)))
        self._products.chance(group.hands, ways, out)

    def mass(self, obs: int, chances: Floats | None = None) -> Floats:
        """For each hand, the chance of it in one order, together with an observation. Its `chances` may be given."""
        mass: Floats = (self.chances(obs)[1] if chances is None else chances).sum(axis=0) * self.hands.chance
        self._possible[obs] = mass > 0
        return mass

    def possible(self, obs: int) -> Bools:
        return self._possible[obs] if obs in self._possible else self.mass(obs) > 0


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

    Hands are of one sort if they are judged alike, or are not `near`, and are alike in the `detail` too.
    """
    present = np.bincount(states).nonzero()[0]
    finals = np.where(near(present) if near else True, table.final[present], -1) * detail.judged
    sorts: dict[Hashable, tuple[int, Hand]] = {}
    places = np.zeros(present.max(initial=0) + 1, int)
    for state, final in zip(present.tolist(), finals.tolist(), strict=True):
        hand = table.hand(state)
        sort = final, detail.of_other and detail.of_other(hand)
        places[state] = -1 if sort == (-1, None) else sorts.setdefault(sort, (len(sorts), hand))[0]
    return [*(hand for _, hand in sorts.values()), FAR_BUST], places[states] % (len(sorts) + 1)


def near_test(table: HandTable, others: list[FinalHand]) -> Test:
    """A hand is far bust, and not near, if neither it nor any longer one scores other than `FAR_BUST`."""
    rules = table.rules
    within_reach = highest_named_total(rules)

    def scores(own: FinalHand) -> Iterator[Score]:
        return (score(rules, *table.side.ordered(own, other)) for other in reversed(others))

    far = list(scores(FAR))

    @cache
    def is_near(own: FinalHand) -> bool:
        return own.total <= within_reach or any(one != other for one, other in zip(scores(own), far, strict=True))

    def test(states: Ints) -> Bools:
        near: Bools = np.array([is_near(final) for final in table.finals])[table.final[states]]
        return near

    return test


class Ways:
    """The orders in which the fixed dealer would really draw each listed hand.

    There is an entry of `hand`, `shown` and `ways` for each hand, and each set of face-up ranks that it can show.
    """

    def __init__(self, hands: HandList, observations: ListedObservations) -> None:
        self._hands, self._observations = hands, observations
        ranks, starts = Kinds.by_rank(observations.rules), []
        for nth, cards in enumerate(observations.shown):
            if chance := ranks.chance(cards):
                orders = factorial(len(cards)) / prod(map(factorial, Counter(cards).values()))
                starts.append((hands.find(cards), nth, orders * chance / hands.kinds.chance(cards)))
        hand, shown, ways = map(np.array, zip(*starts, strict=True))
        by_size = [(hand, shown, ways)]
        while (drawn := hands.child[hand] >= 0).any():
            check_size(int(drawn.sum()) + sum(len(each[0]) for each in by_size), MOST_WAYS, errors.SITUATIONS)
            before, kind = drawn.nonzero()
            hand, shown = hands.child[hand[before], kind], shown[before]
            first, which = distinct(hand, shown)
            hand, shown, ways = hand[first], shown[first], np.bincount(which, ways[before])
            by_size.append((hand, shown, ways))
            stopping.check()
        self.hand, self.shown, self.ways = map(np.concatenate, zip(*by_size, strict=True))

    def by_obs(self, finished: Ints, endings: Ints | int) -> list[list[Group]]:
        """For each observation, the finished hands that can give it, grouped by their endings."""
        ending_of = np.full(len(self._hands), -1)
        ending_of[finished] = endings
        hand, shown, ways = (each[ending_of[self.hand] >= 0] for each in (self.hand, self.shown, self.ways))
        ending, counts = ending_of[hand], self._observations.counts
        obs = shown * len(counts) + (self._hands.size[hand] - counts.start if len(counts) > 1 else 0)
        return grouped(len(self._observations), obs, ending, hand, ways)


def grouped(observations: int, obs: Ints, ending: Ints, hand: Ints, ways: Floats) -> list[list[Group]]:
    """Some hands, for each of so many observations, by their endings."""
    key = obs * (ending.max(initial=0) + 1) + ending
    order = key.argsort(kind="stable")
    groups: list[list[Group]] = [[] for _ in range(observations)]
    for alike in np.split(order, np.diff(key[order]).nonzero()[0] + 1) if len(order) else ():
        groups[obs[alike[0]]].append(Group(int(ending[alike[0]]), hand[alike], ways[alike]))
    return groups
