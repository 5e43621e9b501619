"""The card table's state: the round that is on it, and the rounds that were played. It knows nothing of drawing."""

import secrets
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeAlias

import pandas as pd

from twentyone.engine import (
    Cards,
    Game,
    Rules,
    Seed,
    StrategyLike,
    View,
    as_dealer,
    seed_from,
    spec_of,
    strategy_name,
    take_from_deck,
)
from twentyone.helpers.textfiles import FileName
from twentyone.roundlog.rows import Row, row_of, table_of
from twentyone.roundlog.writing import LogFile

Endings: TypeAlias = Counter[tuple[str, float]]  # how many rounds had each outcome and payoff


class Choice(NamedTuple):
    """A moment at which the player could have done either, and what they did."""

    view: View
    hit: bool


class VoidRound(Exception):
    """The dealer's strategy failed, so the round was taken off the table. Its cause says how."""


class Scorebook:
    """It carries on from the file's rounds, and from its last player's name if no other is given.

    Rounds without a name are the present player's, and get that name for good when they are signed.
    """

    def __init__(self, player: str | None = None, path: FileName | None = None) -> None:
        self.path, self.file = path, None if path is None else LogFile(path)
        self.rows: list[Row] = [] if self.file is None else self.file.read()
        names = (row["player"] for row in reversed(self.rows) if row["player"])
        self.player: str = next(names, "") if player is None else player
        self.signed = False  # whether the name stands under some rounds, so that it cannot simply be typed over
        self.trouble: Exception | None = None  # why the file is behind
        self._to_write: deque[Callable[[LogFile], None]] = deque()
        self._pencilled = ""  # the name that the file has, for now, under the rounds that have none
        self.sign()
        if player:
            self._catch_up()

    def add(self, row: Row) -> None:
        row = row | {"player": self.player}
        self.rows.append(dict(row))
        self.sign()
        self._to_write.append(lambda file: file.append(row))
        self._catch_up()

    def give_name(self, name: str) -> None:
        """A name as far as it has been typed. The file has it at once, since no further round may come."""
        self.player = name
        self._pencil_in()
        self._catch_up()

    def sign(self) -> None:
        """Put the player's name under the rounds that have none. The file gets it with its next change."""
        if self.player and not self.signed and self.own_rows():
            self._pencil_in()
            self._rename("", self.player)
            self.signed, self._pencilled = True, ""

    def correct_name(self, name: str) -> None:
        """The same player under a better name, in every round of theirs."""
        old, self.player = self.player, name
        self._rename(old, name)
        self._to_write.append(lambda file: file.rename(old, name))
        self._catch_up()

    def has_played(self, name: str) -> bool:
        """Whether some round has this name: here, or in the file, to which another panel may have added."""
        rows = self.rows
        with suppress(OSError, ValueError):
            rows = rows + (self.file.read() if self.file and not self._to_write else [])
        return any(row["player"] == name for row in rows if name)

    def own_rows(self) -> list[Row]:
        return [row for row in self.rows if row["player"] in ("", self.player)]

    def log(self, own: bool = False) -> pd.DataFrame:
        """The round log: everyone's, or the present player's own."""
        rows = self.own_rows() if own else self.rows
        return table_of(row | {"player": row["player"] or self.player} for row in rows)

    def last_seed(self) -> int | None:
        return next((int(row["seed"]) for row in reversed(self._own_dealt_rows())), None)

    def last_round(self, seed: int) -> int:
        """How far this player has come with a seed."""
        return max((int(row["round"]) for row in self._own_dealt_rows() if row["seed"] == seed), default=0)

    def _own_dealt_rows(self) -> list[Row]:
        return [row for row in self.own_rows() if row["seed"] is not None and row["round"] is not None]

    def _rename(self, old: str, new: str) -> None:
        for row in self.rows:
            if row["player"] == old:
                row["player"] = new

    def _pencil_in(self) -> None:
        """A round without a session was not played at a panel, and the file keeps it as it is."""
        old, new = self._pencilled, self.player
        sessions = {row["session"] for row in self.rows if row["session"] and not row["player"]}
        if sessions and old != new:
            self._to_write.append(lambda file: file.rename(old, new, sessions))
            self._pencilled = new

    def _catch_up(self) -> None:
        """If the file cannot take a change, as when a spreadsheet has it open, the next change tries both."""
        self.trouble = None
        try:
            while self.file and self._to_write:
                self._to_write[0](self.file)
                self._to_write.popleft()
        except (OSError, ValueError) as trouble:
            self.trouble = trouble


class Table:
    """Round after round from one seed. A move that does not apply changes nothing, so a second click is harmless."""

    def __init__(
        self,
        rules: Rules,
        book: Scorebook,
        rng: Seed = None,
        deck: Cards | None = None,
        dealer: StrategyLike | None = None,
    ) -> None:
        self.rules, self.book, self.dealer = rules, book, as_dealer(dealer, rules)
        self.dealer_name = "" if self.dealer is None else strategy_name(self.dealer)
        self.game: Game | None = None
        self.choices: list[Choice] = []
        self.shuffled = self.replaying = False
        self._coach_on = self._coached = False  # now, and at any moment of this round
        self._next_round = 1
        self._deal_from(book.last_seed() if rng is None else seed_from(rng))
        # The stacked cards of the next round, and of the one on the table.
        self._next_top = None if deck is None else take_from_deck(rules, deck)
        self._top: tuple[str, ...] | None = None

    @property
    def playing(self) -> bool:
        return self.game is not None and not self.game.over

    @property
    def round(self) -> int:
        """The number of the round on the table or, if there is none, of the next."""
        return self.game.round if self.game else self._next_round

    @property
    def stacked(self) -> bool:
        return bool(self._top if self.game else self._next_top)

    def tally(self) -> Endings:
        """The score. Each player has their own, under each set of rules, each dealer and each class code."""
        rows, game = self.book.own_rows(), (spec_of(self.rules), self.dealer_name)
        # A stacked round has no seed, and goes with the other rounds of its session.
        sessions = {row["session"] for row in rows if row["seed"] == self._seed and row["session"]} | {self._session}
        ours = (row for row in rows if row["seed"] == self._seed or row["session"] in sessions)
        return Counter((row["outcome"], row["payoff"]) for row in ours if (row["rules"], row["dealer"]) == game)

    def allows(self, move: str) -> bool:
        view = self.game.view if self.game else None
        return {
            "shuffle": not self.playing and not self.shuffled,
            "start": not self.playing,
            "draw": view is not None and view.can_hit,
            "end": view is not None and view.can_stand,
            "replay": view is not None and not self.playing,
        }[move]

    def shuffle(self) -> None:
        """Gather the cards. Which deck comes next is settled by the seed, however often this is done."""
        if self.allows("shuffle"):
            self._clear()
            self.shuffled = True

    def start(self) -> None:
        if self.allows("start"):
            self._top, self._next_top, self._next_round = self._next_top, None, self._next_round + 1
            self._deal(self._next_round - 1, replaying=False)

    def replay(self) -> None:
        """The last deal again, outside the score and the log."""
        if self.game and self.allows("replay"):
            self._deal(self.game.round, replaying=True)

    def draw(self) -> None:
        if self.game and self.allows("draw"):
            self._move(self.game, hit=True)

    def end(self) -> None:
        if self.game and self.allows("end"):
            self._move(self.game, hit=False)

    def switch_coach(self, on: bool) -> None:
        """A round is logged as coached if the coach was on at any moment of it."""
        self._coach_on = on
        self._coached |= on

    def change_rules(self, rules: Rules) -> None:
        """It raises ValueError, and changes nothing, if the dealer cannot play by them."""
        if self.playing or rules == self.rules:
            return
        as_dealer(self.dealer, rules)
        self.rules = rules
        self._clear()
        try:
            take_from_deck(rules, self._next_top or ())
        except ValueError:  # the stacked cards are not all in the new deck
            self._next_top = None

    def change_code(self, code: int | None) -> None:
        """Deal from a class code or, for None, from a fresh seed."""
        if not self.playing and code != self.code:
            self._deal_from(code)
            self._next_top = None
            self._clear()

    def give_name(self, name: str) -> None:
        """Name a player who has signed nothing yet. One who has played nothing either may be back from earlier."""
        self.book.give_name(name)
        if not self.playing and all(row["player"] for row in self.book.rows):
            self._next_round = self.book.last_round(self._seed) + 1

    def change_player(self, name: str) -> None:
        """Someone else sits down, and starts at round 1 of the class code or where they stopped."""
        if not self.playing:
            self.book.player, self.book.signed = name, False
            self.book.sign()
            self._deal_from(self.code)
            self._clear()

    def _deal_from(self, code: int | None) -> None:
        self.code, self._seed = code, seed_from(code)
        self._next_round = self.book.last_round(self._seed) + 1
        # Round numbers start again, and (session, round) must name one round. The letter keeps a spreadsheet from
        # taking the id for a number.
        self._session = "s" + secrets.token_hex(6)

    def _clear(self) -> None:
        self.game, self.choices, self.shuffled, self.replaying = None, [], False, False

    @contextmanager
    def _dealer_may_play(self) -> Iterator[None]:
        """A round in which the dealer fails could never be finished, and would block all the later ones."""
        try:
            yield
        except Exception as problem:
            if self.dealer is None:
                raise
            self._clear()
            raise VoidRound from problem

    def _deal(self, number: int, replaying: bool) -> None:
        with self._dealer_may_play():
            game = Game(self.rules, rng=self._seed, round=number, deck=self._top, dealer=self.dealer)
        self._clear()
        self.game, self.replaying, self._coached = game, replaying, self._coach_on
        self._record_if_over(game)

    def _move(self, game: Game, hit: bool) -> None:
        view = game.view
        with self._dealer_may_play():
            if hit:
                game.hit()
            else:
                game.stand()
        if view.can_hit and view.can_stand:
            self.choices.append(Choice(view, hit))
        self._record_if_over(game)

    def _record_if_over(self, game: Game) -> None:
        if game.over and not self.replaying:
            self.book.add(row_of(game) | {"session": self._session, "coach": self._coached})
