"""One round, step by step."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from twentyone.engine.dealing import randomness
from twentyone.engine.dealing.one_deck import OneDeck
from twentyone.engine.dealing.shuffles import ShuffleLike, as_shuffle
from twentyone.engine.exact import StrategyLike, as_strategy, best
from twentyone.engine.rules import Outcome, Rules, RulesLike, as_rules, hands
from twentyone.engine.rules.arrays import remembered
from twentyone.engine.rules.cards import Cards, rank_of
from twentyone.engine.rules.naming import game_in_words
from twentyone.engine.rules.pack import take_from_deck
from twentyone.engine.strategies.simple import ask
from twentyone.engine.strategies.view import View, view_of
from twentyone.helpers.checks import name_of, whole
from twentyone.helpers.display import Displayed, Sheet, points
from twentyone.texts import Text, errors, names, results

ROUND_NUMBER = whole(1, 10**12)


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


@dataclass
class _Side:
    dealer: bool
    cards: list[str] = field(default_factory=list)
    hand: hands.Hand = hands.Hand()  # noqa: RUF009 (a Hand cannot change)


class Game(Displayed):
    """One round. Making it deals all that comes before the player's turn.

    `rng` and `round` choose the deck: the same one as that round of `simulate`, `record` and the panel.
    `deck` lays some cards on top of it, such as "9H 7S 10D".
    """

    def __init__(
        self,
        rules: RulesLike = "face_one",
        *,
        rng: randomness.Seed = None,
        round: int = 1,
        deck: Cards | None = None,
        shuffle: ShuffleLike = None,
    ) -> None:
        self._rules = rules = as_rules(rules)
        self._says = remembered(rules)
        self._seed, self._round = randomness.seed_from(rng), ROUND_NUMBER("round", round)
        top = () if deck is None else take_from_deck(rules, deck)
        shuffle = as_shuffle(shuffle, rules)
        self._shuffle = name_of(shuffle) if shuffle else None
        self._deck = OneDeck(rules, self._seed, self._round, shuffle, top)
        self._stacked = bool(top)
        self._dealt: list[str] = []
        self._player, self._dealer = _Side(dealer=False), _Side(dealer=True)
        self._result: Result | None = None

        for _ in range(rules.opening_cards):
            self._deal(self._player)
            self._deal(self._dealer)
        if rules.order == "dealer_first":
            self._complete_dealer()
        self._end_if_no_move()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def round(self) -> int:
        return self._round

    @property
    def over(self) -> bool:
        return self._result is not None

    @property
    def result(self) -> Result | None:
        """None until the round is over."""
        return self._result

    @property
    def player_cards(self) -> tuple[str, ...]:
        return tuple(self._player.cards)

    @property
    def dealer_cards(self) -> tuple[str, ...]:
        """The face-up cards until the round is over, and then all of them."""
        return tuple(self._dealer.cards if self.over else self._dealer.cards[: self._rules.dealer_shows])

    @property
    def view(self) -> View:
        """What a strategy is given."""
        shown = self._dealer.cards[: self._rules.dealer_shows]
        return view_of(self._rules, self._player.hand, self._player.cards, shown, len(self._dealer.cards), self.over)

    def hit(self) -> None:
        """Draw a card."""
        self._check_open()
        self._deal(self._player)
        if self._rules.order == "lockstep":
            self._deal(self._dealer)
        self._end_if_no_move()

    def stand(self) -> None:
        """End the turn, and with it the round."""
        self._check_open()
        if self._says.must_hit(self._player.hand):
            raise ValueError(errors.MUST_HIT(total=self._player.hand.total, least=self._rules.min_stand))
        self._end()

    def play(self, strategy: StrategyLike = best) -> Result:
        """Finish the round by a strategy."""
        strategy = as_strategy(strategy)
        while self._result is None:
            view = self.view
            if not view.can_stand or self._happens(ask(strategy, view)):
                self.hit()
            else:
                self.stand()
        return self._result

    def _happens(self, probability: float) -> bool:
        """Settle a chance of hitting with the coin that `simulate` would use."""
        return probability == 1 or (probability > 0 and self._deck.coin(len(self._dealt)) < probability)

    def __copy__(self) -> Self:
        """A copy is a game of its own, with the same cards to come."""
        return deepcopy(self)

    @property
    def _hits(self) -> int:
        return self._player.hand.size - self._rules.opening_cards

    def _deal(self, side: _Side) -> None:
        card = self._deck.draw()
        self._dealt.append(card)
        side.cards.append(card)
        side.hand = self._says.add(side.hand, rank_of(card), side.dealer)

    def _complete_dealer(self) -> None:
        while self._says.dealer_wants_card(self._dealer.hand):
            self._deal(self._dealer)

    def _check_open(self) -> None:
        if self.over:
            raise ValueError(errors.ROUND_IS_OVER())

    def _end_if_no_move(self) -> None:
        if not self._says.can_hit(self._player.hand):
            self._end()

    def _end(self) -> None:
        if self._rules.order == "player_first":
            self._complete_dealer()
        player, dealer = self._says.standing(self._player.hand, False), self._says.standing(self._dealer.hand, True)
        outcome, payoff, why = self._says.verdict(player, dealer)
        ours, theirs = ("" if s.special is None else self._rules.specials[s.special]["name"] for s in (player, dealer))
        self._result = Result(
            outcome=outcome,
            payoff=payoff,
            player_cards=tuple(self._player.cards),
            dealer_cards=tuple(self._dealer.cards),
            player_total=player.total,
            dealer_total=dealer.total,
            _why=why,
            _specials=(ours, theirs),
        )

    def _sheet(self) -> Sheet:
        if self._result:
            return self._result._sheet()
        hidden = ("?",) * (len(self._dealer.cards) - self._rules.dealer_shows)
        rows = _rows(self.player_cards, self._player.hand.total, self.dealer_cards + hidden, None)
        return Sheet(game_in_words(self.rules), rows, results.YOUR_MOVE())


class Dealt(NamedTuple):
    """What a game has dealt so far, face down or not. It is for the kit's logs and tables, and not for a player."""

    cards: tuple[str, ...]  # in the order of dealing
    hits: int
    stacked: bool  # some cards were laid on top, so the seed alone does not deal this round
    shuffle: str | None  # its name, unless it is the fair one
    player_special: str  # the name of a special hand, once the round is over, or ""
    dealer_special: str


def dealt_in(game: Game) -> Dealt:
    specials = game._result._specials if game._result else ("", "")
    return Dealt(tuple(game._dealt), game._hits, game._stacked, game._shuffle, *specials)


def _rows(player: tuple[str, ...], ours: float, dealer: tuple[str, ...], theirs: float | None) -> list[tuple[str, ...]]:
    return [
        ("", results.CARDS(), results.TOTAL()),
        (results.PLAYER(), " ".join(player), points(ours)),
        (results.DEALER(), " ".join(dealer), "?" if theirs is None else points(theirs)),
    ]
