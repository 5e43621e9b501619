"""Every way in which a round can be dealt: each of the player's hands, against each ending of the dealer's.

Nothing here depends on who wins or what that scores, so rules that differ only in that share one `Deals`.

Most hands are bust, and most rules treat all bust hands alike. Those are `FAR_BUST`, and are not listed: their chance
is what the listed hands leave over. They are the player's or, under `lockstep`, the dealer's, since there a further
card of the player's changes the dealer's hand too.
"""

from collections.abc import Callable, Iterator
from functools import cache
from weakref import WeakValueDictionary

import numpy as np

from twentyone.engine.exact.dealer import Ways
from twentyone.engine.exact.listing import Kinds, Listing, check_size
from twentyone.engine.exact.products import Products
from twentyone.engine.model import Rules
from twentyone.engine.playing.policies import stopping_rule
from twentyone.engine.playing.tables import HandTable, tables_of
from twentyone.engine.rules.hands import Hand, highest_named_total
from twentyone.engine.rules.judging import Score, Standing, score, without_stakes
from twentyone.engine.rules.turns import DEALER, PLAYER, in_step
from twentyone.helpers.arrays import Bools, Floats, Ints
from twentyone.texts import errors

FAR_BUST = Hand(lowest=10**6)
ROUNDING = 1e-13  # a chance that is left over is none at all, if it is below this share of the whole
MOST_PAIRS = 60_000_000_000  # a dealer's hand counts once for each set of face-up ranks that it can show
MOST_CHOICES = 25_000_000  # pairs of a hand that may draw and a clue
MOST_SITUATIONS = 60_000_000  # pairs of any hand and a clue
MOST_BYTES = 300_000_000  # if the chances would take a solution past this, they are worked out each time
_BATCH = 1_000_000  # situations that are worked on at one time
_FAR = Standing(FAR_BUST.total, bust=True)


class Deals:
    """`finals` and `endings` have one hand for each way in which the player's and the dealer's can be judged.

    The last of each is `FAR_BUST`. `final[hand]` is a listed hand's place in `finals`.
    """

    def __init__(self, rules: Rules) -> None:
        self._tables = tables_of(rules)
        self.rules, self.clues, self.in_step = rules, self._tables.clues, in_step(rules)
        self._keep: Callable[[Ints, int], Bools] | None = None
        kinds = Kinds.by_value(rules)
        # A face-down card matters only for what it counts to the dealer.
        their_kinds = kinds if self.clues.face_up else Kinds.by_value(rules, [DEALER])
        theirs, finished = (self._list_in_step if self.in_step else self._list_in_turn)(kinds, their_kinds)
        hands = self.hands
        self.open = hands.table.can_hit[hands.state]
        check_size(len(hands) * len(self.clues), MOST_SITUATIONS, errors.SITUATIONS)
        check_size(choices := int(self.open.sum()) * len(self.clues), MOST_CHOICES, errors.SITUATIONS)

        self.finals, self.final = _one_of_each(hands.table, hands.state)
        near = _near_test(theirs.table, [*_standings(hands), _FAR])(theirs.state[finished])
        self.endings, ending = _one_of_each(theirs.table, theirs.state[finished], near)
        ways = Ways(theirs, self.clues)
        check_size(len(hands) * len(ways.hand), MOST_PAIRS, errors.PAIRS)
        self._groups = ways.by_clue(finished, ending)
        if self.in_step:  # whatever follows the face-up cards
            self._whole = ways.by_clue((theirs.size == self.clues.face_up).nonzero()[0], len(self.endings) - 1)

        ours = np.zeros((len(hands), len(their_kinds)), np.int16)
        for kind, their_kind in enumerate(kinds.within(their_kinds)):
            ours[:, their_kind] += hands.counts[:, kind]
        self._products = Products(their_kinds, ours, theirs.counts)
        self._kept: dict[int, tuple[Ints, Floats]] = {}
        self.nbytes = 8 * choices + len(hands) * (len(self.clues) + 300) + self._products.nbytes
        chances = 8 * len(hands) * sum(len(groups) + self.in_step for groups in self._groups)
        self._keeps = self.nbytes + chances <= MOST_BYTES
        self.nbytes += chances * self._keeps

    def _list_in_turn(self, kinds: Kinds, their_kinds: Kinds) -> tuple[Listing, Ints]:
        """List the player's hands. Return the dealer's, and which of those are finished."""
        dealer = stopping_rule(table := self._tables.hands[DEALER])
        theirs = Listing(table, their_kinds, grows=lambda states, _: dealer.hits(states))
        if self.rules.bust_ends_turn:
            near = _near_test(self._tables.hands[PLAYER], _standings(theirs))
            self._keep = lambda states, _: near(states)
        self.hands = self.list_hands(kinds)
        return theirs, (~dealer.hits(theirs.state)).nonzero()[0]

    def _list_in_step(self, kinds: Kinds, their_kinds: Kinds) -> tuple[Listing, Ints]:
        self.hands = self.list_hands(kinds)
        table, longest = self._tables.hands[DEALER], len(self.hands.levels) - 1
        near = _near_test(table, _standings(self.hands))
        theirs = Listing(
            table,
            their_kinds,
            grows=lambda states, size: np.full(len(states), size < longest),
            keep=lambda states, size: near(states) | (size <= self.clues.face_up),
        )
        return theirs, ((theirs.size >= self.rules.opening_cards) & near(theirs.state)).nonzero()[0]

    def list_hands(self, kinds: Kinds) -> Listing:
        """The player's hands that are not far bust, told apart by these kinds."""
        table = self._tables.hands[PLAYER]
        return Listing(table, kinds, grows=lambda states, _: table.can_hit[states], keep=self._keep)

    def batches(self, hands: int) -> Iterator[slice]:
        """The clues, a few at a time. Each clue is a game by itself, so memory need not grow with their number."""
        step, clues = max(_BATCH // hands, 1), len(self.clues)
        return (slice(start, min(start + step, clues)) for start in range(0, clues, step))

    def chances(self, clue: int) -> tuple[Ints, Floats]:
        """The endings that can go with a clue and, for each, the chance of both, given each of the player's hands."""
        if clue in self._kept:
            return self._kept[clue]
        listed = self._groups[clue]
        groups = listed + self._whole[clue] if self.in_step else listed
        chances = np.empty((len(groups), len(self.hands)))
        for nth, group in enumerate(groups):
            self._products.chance(group.hands, group.ways, self.in_step and nth < len(listed), out=chances[nth])
        if len(groups) > len(listed):
            chances[-1] = left_over(chances[-1], chances[:-1].sum(axis=0))
        found = np.array([group.ending for group in groups], int), chances
        if self._keeps:
            self._kept[clue] = found
        return found


_in_use = WeakValueDictionary[Rules, Deals]()


def deals_of(rules: Rules) -> Deals:
    """The deals of some rules. They are shared for as long as any solution holds them."""
    plain = rules.replace(**without_stakes(rules))
    return _in_use.get(plain) or _in_use.setdefault(plain, Deals(plain))


def left_over(whole: Floats, listed: Floats) -> Floats:
    return np.where(whole - listed > ROUNDING * whole, whole - listed, 0)


def _standings(hands: Listing) -> list[Standing]:
    return [hands.table.standings[each] for each in np.bincount(hands.table.standing[hands.state]).nonzero()[0]]


def _one_of_each(table: HandTable, states: Ints, near: Bools | bool = True) -> tuple[list[Hand], Ints]:
    """One hand for each standing among some states and then `FAR_BUST`, and each state's place in that list."""
    last = len(table.standings)
    standings = np.where(near, table.standing[states], last)
    example = np.full(last + 1, -1)
    example[standings] = states
    present = (example[:last] >= 0).nonzero()[0]
    return [*map(table.hand, example[present]), FAR_BUST], np.searchsorted(present, standings)


def _near_test(table: HandTable, others: list[Standing]) -> Callable[[Ints], Bools]:
    """A test of one side's states. A hand is far bust if neither it nor any longer one scores other than `FAR_BUST`."""
    rules = table.rules
    within_reach = highest_named_total(rules)

    def scores(own: Standing) -> Iterator[Score]:
        return (score(rules, *((other, own) if table.side == DEALER else (own, other))) for other in reversed(others))

    far = list(scores(_FAR))

    @cache
    def is_near(own: Standing) -> bool:
        return own.total <= within_reach or any(one != other for one, other in zip(scores(own), far, strict=True))

    def test(states: Ints) -> Bools:
        near: Bools = np.array([is_near(standing) for standing in table.standings])[table.standing[states]]
        return near

    return test
