"""One round, step by step: `Game` for users, `Round` behind it, and the deck that it draws from."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray

from twentyone.engine.deck import (
    BATCH,
    Decks,
    Picks,
    Seed,
    Shuffle,
    ShuffleLike,
    SwapShuffle,
    as_shuffle,
    check_repeatable,
    coins,
    seed_from,
    shuffled,
    sorted_deck,
)
from twentyone.engine.rules.cards import RANKS, Cards, rank_of, ranks_in_order, take_from_deck
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.hands import Hand
from twentyone.engine.rules.judging import Outcome
from twentyone.engine.rules.model import Rules, RulesLike, as_rules
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES, Side, dealt_to, face_up, turns
from twentyone.engine.rules.words import game_in_words
from twentyone.engine.strategies import StrategyLike, as_dealer, as_strategy, best, strategy_name
from twentyone.engine.tables import Tables, tables_of
from twentyone.engine.views import AnyView, Strategy, View, ask
from twentyone.helpers import stopping
from twentyone.helpers.checks import name_of, whole
from twentyone.helpers.display import Displayed, Sheet, points
from twentyone.texts import Text, errors, names, results

ROUND_NUMBER = whole(1, 10**12)
NEARBY = 512  # rounds whose picks, or coins, are kept together


@dataclass(frozen=True, kw_only=True, repr=False)
class Result(Displayed):
    """How a round ended."""

    outcome: Outcome
    payoff: float
    player_cards: tuple[str, ...]
    dealer_cards: tuple[str, ...]
    player_total: float
    dealer_total: float
    _why: Text
    _specials: tuple[str, str]  # the names of the player's and the dealer's special hands, or ""

    @property
    def reason(self) -> str:
        """Why, in a sentence."""
        ours, theirs = map(names.special, self._specials)
        player, dealer = points(self.player_total), points(self.dealer_total)
        return self._why(player=player, dealer=dealer, ours=ours, theirs=theirs)

    def _sheet(self) -> Sheet:
        title = results.VERDICT(outcome=results.OUTCOMES[self.outcome], reason=self.reason)
        return Sheet(title, _rows(self.player_cards, self.player_total, self.dealer_cards, self.dealer_total))


class Game(Displayed):
    """One round, to play move by move. Making it deals all that comes before the player's turn.

    It has `hit()`, `stand()` and `play(strategy)`; `view`, `player_cards` and `dealer_cards`; and `over` and `result`.

    Parameters
    ----------
    rules : Rules or str
        The game: a `Rules`, or a preset's name such as "joker".
    rng : int, Generator or None
        The seed. The same seed deals the same cards.
    round : int
        Which of the seed's decks: the same one as that round of `simulate`, `record` and the panel.
    deck : str or list, optional
        Cards to lay on top, such as "9H 7S 10D".
    shuffle : function, optional
        A shuffle in place of the fair one, as for `simulate`.
    dealer : function, optional
        The dealer's strategy, in place of the fixed stopping rule.

    Examples
    --------
    >>> game = t21.Game("classic", deck="10H 9S 6C 8D 4H")
    >>> game.view.total, game.dealer_cards
    (16, ('9S',))
    >>> game.hit()
    >>> game.stand()
    >>> game.result.payoff, game.result.dealer_total
    (1.0, 17)
    """

    def __init__(
        self,
        rules: RulesLike = "face_one",
        *,
        rng: Seed = None,
        round: int = 1,
        deck: Cards | None = None,
        shuffle: ShuffleLike = None,
        dealer: StrategyLike | None = None,
    ) -> None:
        rules, self._seed, self._number = as_rules(rules), seed_from(rng), ROUND_NUMBER("round", round)
        top = () if deck is None else take_from_deck(rules, deck)
        shuffle = as_shuffle(shuffle, rules)
        self._stacked, self._shuffle = bool(top), name_of(shuffle) if shuffle else None
        cards = OneDeck(rules, self._seed, self._number, shuffle, top)
        self._round = Round(tables_of(rules, dealer is not None), cards.draw, cards.coin, as_dealer(dealer, rules))
        self._result: Result | None = None

    @property
    def rules(self) -> Rules:
        return self._round.rules

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def round(self) -> int:
        return self._number

    @property
    def over(self) -> bool:
        return not self._round.turns

    @property
    def result(self) -> Result | None:
        """None until the round is over."""
        if self._result is None and self.over:
            self._result = _result_of(self._round)
        return self._result

    @property
    def player_cards(self) -> tuple[str, ...]:
        return self._round.cards[PLAYER]

    @property
    def dealer_cards(self) -> tuple[str, ...]:
        """The face-up cards until the round is over, and then all of them."""
        return self._round.cards[DEALER] if self.over else self._round.shown(DEALER)

    @property
    def view(self) -> View:
        """What a strategy is given."""
        return cast(View, self._round.view(PLAYER))

    def hit(self) -> None:
        """Draw a card."""
        self._check_open()
        self._round.move(hit=True)

    def stand(self) -> None:
        """End the turn, and with it the round."""
        self._check_open()
        if self._round.tables.must_hit(hand := self._round.hands[PLAYER], PLAYER):
            raise ValueError(errors.MUST_HIT(total=hand.total, least=self.rules.min_stand))
        self._round.move(hit=False)

    def play(self, strategy: StrategyLike = best) -> Result:
        """Finish the round by a strategy."""
        self._round.play(as_strategy(strategy))
        assert self.result
        return self.result

    def __copy__(self) -> Self:
        """A copy is a game of its own, with the same cards to come."""
        return deepcopy(self)

    def _check_open(self) -> None:
        if self.over:
            raise ValueError(errors.ROUND_IS_OVER())

    def _sheet(self) -> Sheet:
        if self.result:
            return self.result._sheet()
        hidden = ("?",) * (self.view.dealer_count - len(self.dealer_cards))
        rows = _rows(self.player_cards, self.view.total, self.dealer_cards + hidden, None)
        return Sheet(game_in_words(self.rules), rows, results.YOUR_MOVE())


def _result_of(ended: Round) -> Result:
    player, dealer = (ended.tables.final_hand(ended.hands[side], side) for side in SIDES)
    outcome, payoff, why = ended.tables.verdict(player, dealer)
    ours, theirs = ("" if s.special is None else ended.rules.specials[s.special]["name"] for s in (player, dealer))
    return Result(
        outcome=outcome,
        payoff=payoff,
        player_cards=ended.cards[PLAYER],
        dealer_cards=ended.cards[DEALER],
        player_total=player.total,
        dealer_total=dealer.total,
        _why=why,
        _specials=(ours, theirs),
    )


class Dealt(NamedTuple):
    """What a game has dealt so far, face down or not. It is for the kit's logs and tables, and not for a player."""

    cards: tuple[str, ...]  # in the order of dealing
    hits: int
    stacked: bool  # some cards were laid on top, so the seed alone does not deal this round
    shuffle: str | None  # its name, unless it is the fair one
    player_special: str  # the name of a special hand, once the round is over, or ""
    dealer_special: str
    dealer: str | None  # the name of the dealer's strategy, unless it is the fixed rule


def dealt_in(game: Game) -> Dealt:
    specials = game.result._specials if game.result else ("", "")
    dealer = None if game._round.dealer is None else strategy_name(game._round.dealer)
    hits = len(game.player_cards) - game.rules.opening_cards
    return Dealt(game._round.dealt, hits, game._stacked, game._shuffle, *specials, dealer)


def _rows(player: tuple[str, ...], ours: float, dealer: tuple[str, ...], theirs: float | None) -> list[tuple[str, ...]]:
    return [
        ("", results.CARDS(), results.TOTAL()),
        (results.PLAYER(), " ".join(player), points(ours)),
        (results.DEALER(), " ".join(dealer), "?" if theirs is None else points(theirs)),
    ]


class Round:
    """One round, card by card. It goes on by itself until the player has a move to make, or it is over.

    Given the number of cards dealt so far, `card` gives the next one, and `coin` a number that settles a side's chance.
    """

    def __init__(
        self, tables: Tables, card: Callable[[int], str], coin: Callable[[Side, int], float], dealer: Strategy | None
    ) -> None:
        self.tables, self.rules, self.dealer, self._card, self._coin = tables, tables.rules, dealer, card, coin
        self.dealt: tuple[str, ...] = ()
        self.cards: list[tuple[str, ...]] = [(), ()]
        self.hands = [Hand(), Hand()]
        self.turns = turns(self.rules)  # those that are not yet over
        self._face_up = face_up(self.rules, PLAYER), face_up(self.rules, DEALER)
        self._go_on()

    def shown(self, side: Side) -> tuple[str, ...]:
        return self.cards[side][self._face_up[side]]

    def view(self, side: Side) -> AnyView:
        cards, theirs = self.cards[side], self.cards[side.other]
        held = cards if cards[self._face_up[side]] else ranks_in_order(cards)  # so that more views are alike
        seen = ranks_in_order(theirs[self._face_up[side.other]])
        view = self.tables.view(side, self.hands[side], held, seen, len(theirs))
        if self.dealer is not None and isinstance(view, View):
            view = replace(view, _dealer=self.dealer)
        return view if self.turns else replace(view, can_hit=False, can_stand=False)

    def move(self, hit: bool) -> None:
        """Make the player's move. If the dealer's strategy then fails, it is taken back."""
        before = self.dealt, self.cards[:], self.hands[:], self.turns
        try:
            self._move(hit)
            self._go_on()
        except BaseException:
            self.dealt, self.cards, self.hands, self.turns = before
            raise

    def play(self, strategy: Strategy) -> Self:
        """Make all the player's moves that are left."""
        while self.turns:
            self.move(self._hits(PLAYER, strategy))
        return self

    def _hits(self, side: Side, strategy: Strategy | None) -> bool:
        if strategy is None:
            return self.tables.below_stop(self.hands[side])
        chance = 1 if self.tables.must_hit(self.hands[side], side) else ask(strategy, self.view(side))
        return chance == 1 or (chance > 0 and self._coin(side, len(self.dealt)) < chance)

    def _go_on(self) -> None:
        while self.turns:
            if (side := dealt_to(self.rules, len(self.dealt))) is not None:
                self._deal(side)
            elif not self.tables.can_hit(self.hands[side := self.turns[0]], side):
                self._move(hit=False)
            elif side == DEALER:
                self._move(self._hits(side, self.dealer))
            else:
                return

    def _move(self, hit: bool) -> None:
        if hit:
            self._deal(self.turns[0])
        else:
            self.turns = self.turns[1:]

    def _deal(self, side: Side) -> None:
        card = self._card(len(self.dealt))
        self.dealt += (card,)
        self.cards[side] += (card,)
        self.hands[side] = self.tables.add(self.hands[side], rank_of(card), side)


def one_by_one(tables: Tables, decks: Decks, dealer: Strategy | None) -> Iterator[Round]:
    """A round from each of a block's decks, for strategies that must be asked in order."""
    ranks, tossed = cache(decks.next_card), cache(decks.coins)

    def card(row: int, depth: int) -> str:
        if not ranks(depth)[row]:
            decks.next_card(depth, needed=np.arange(decks.count) == row)  # which refuses it
        return RANKS[ranks(depth)[row] - 1]

    def coin(row: int, side: Side, depth: int) -> float:
        return float(tossed(side, depth)[row])

    for row in range(decks.count):
        stopping.check()
        yield Round(tables, partial(card, row), partial(coin, row), dealer)


class OneDeck:
    """The cards of round `number` (from 1), with those of `top` taken out and laid on top.

    Cards are shuffled for many rounds at once, so those of the rounds nearby are kept for the games that come next.
    """

    def __init__(self, rules: Fields, seed: int, number: int, shuffle: Shuffle | None, top: tuple[str, ...]) -> None:
        cards, places, _ = sorted_deck(rules)
        self._seed, (self._stretch, self._row) = seed, divmod(number - 1, NEARBY)
        self._used_up = rules.decks is not None
        self._picks = None if shuffle else _kept_picks(len(cards), self._used_up, seed, self._stretch)
        self._dealt, self._taken = list(top), list(top if rules.decks else ())
        self._left = list(cards)
        if shuffle:
            self._left = [cards[place] for place in places[_shuffled(shuffle, rules, seed, number - 1)].tolist()]
        self._depth = 0

    def draw(self, depth: int) -> str:
        """The next card, when so many have been dealt."""
        while depth >= len(self._dealt):
            pick = self._picks.at(self._depth).item(self._row) if self._picks else 0
            card = self._left.pop(pick) if self._used_up else self._left[pick]
            self._depth += 1
            if card in self._taken:
                self._taken.remove(card)
            else:
                self._dealt.append(card)
        return self._dealt[depth]

    def coin(self, side: int, depth: int) -> float:
        """The number that settles a chance of hitting when so many cards have been dealt."""
        return float(_kept_coins(self._seed, self._stretch, side, depth)[self._row])


@lru_cache(maxsize=512)
def _kept_picks(size: int, used_up: bool, seed: int, stretch: int) -> Picks:
    return Picks(size, used_up, seed, range(stretch * NEARBY, (stretch + 1) * NEARBY))


@lru_cache(maxsize=2_048)
def _kept_coins(seed: int, stretch: int, side: int, depth: int) -> NDArray[np.float64]:
    return coins(seed, range(stretch * NEARBY, (stretch + 1) * NEARBY), side, depth)


@lru_cache(maxsize=8)
def _kept_batch(*key: object) -> list[tuple[int, NDArray[np.uint16], Shuffle]]:
    """Room for a batch of decks, with the last round that was dealt from it and the shuffle whose id is in the key."""
    return []


_checked = deque[object](maxlen=8)


def _shuffled(shuffle: Shuffle, rules: Fields, seed: int, index: int) -> NDArray[np.uint16]:
    """One deck. A user may edit a shuffle and play a round again, so its batch serves only for later rounds."""
    size, ours = len(sorted_deck(rules)[0]), isinstance(shuffle, SwapShuffle)
    first = index - index % BATCH
    kept = _kept_batch(shuffle if ours else id(shuffle), size, seed, first)
    if kept and (ours or kept[0][0] < index):
        decks = kept[0][1]
    else:
        decks = shuffled(shuffle, size, seed, range(first, first + BATCH))
        if (code := getattr(shuffle, "__code__", shuffle)) not in tuple(_checked):
            check_repeatable(shuffle, rules)
            _checked.append(code)
    kept[:] = [(index, decks, shuffle)]
    deck: NDArray[np.uint16] = decks[index - first]
    return deck
