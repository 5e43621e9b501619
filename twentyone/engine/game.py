"""One round, step by step."""

from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple, Self, cast

from twentyone.engine.dealing.one_deck import OneDeck
from twentyone.engine.dealing.randomness import Seed, seed_from
from twentyone.engine.dealing.shuffles import ShuffleLike, as_shuffle
from twentyone.engine.model import Rules, RulesLike, as_rules
from twentyone.engine.playing.round import Round
from twentyone.engine.playing.tables import tables_of
from twentyone.engine.playing.view import View
from twentyone.engine.rules.cards import Cards
from twentyone.engine.rules.judging import Outcome
from twentyone.engine.rules.pack import take_from_deck
from twentyone.engine.rules.turns import DEALER, PLAYER, SIDES
from twentyone.engine.strategies.given import StrategyLike, as_dealer, as_strategy, strategy_name
from twentyone.engine.strategies.preparing import best
from twentyone.engine.written.naming import game_in_words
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


class Game(Displayed):
    """One round. Making it deals all that comes before the player's turn.

    `rng` and `round` choose the deck: the same one as that round of `simulate`, `record` and the panel.
    `deck` lays some cards on top of it, such as "9H 7S 10D". `dealer` is a strategy in place of the fixed rule.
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
    player, dealer = (ended.tables.standing(ended.hands[side], side) for side in SIDES)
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
