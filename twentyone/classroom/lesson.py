"""All that can happen in a room. Its state is the file and nothing else, so what is not saved has not happened."""

import base64
import hashlib
from dataclasses import dataclass
from typing import Any

import pandas as pd

from twentyone.classroom import names
from twentyone.classroom.games import ClassGame, Exact, seed_after
from twentyone.classroom.store import Store
from twentyone.engine import Game, Rules, as_rules, dealt_in, spec_of
from twentyone.helpers.checks import FLAG, one_of, or_none, whole
from twentyone.roundlog.rows import row_of, table_of
from twentyone.table.state import Table
from twentyone.texts import room as say

MOST_PUPILS = 300
MOST_ROUNDS = 1000  # for one pupil in one game
SETTINGS: dict[str, Any] = {
    "paused": FLAG,
    "rounds": or_none(whole(1, MOST_ROUNDS)),
    "coach": one_of("off", "before", "after"),
    "hide_names": FLAG,
    "show": one_of(*say.VIEWS),
}
_BUTTONS = {"hit": "draw", "stand": "end"}  # what the table calls each move
_ENDING = ("deck", "player_total", "dealer_total", "outcome", "payoff")


@dataclass(frozen=True)
class Seat:
    """Where one pupil stands just now."""

    pupil: Any
    settings: Any
    game: ClassGame  # the class's
    last: Any  # their latest round, which may be of an earlier game, or None

    @property
    def playing(self) -> bool:
        return self.last is not None and self.last["outcome"] is None

    @property
    def begun(self) -> int:
        """How many rounds of the class's game they have begun."""
        return int(self.last["round"]) if self.last and self.last["game"] == self.game.number else 0

    @property
    def finished(self) -> bool:
        return not self.playing and self.begun >= (self.settings["rounds"] or MOST_ROUNDS)

    @property
    def turn(self) -> str:
        """A word that every move changes. A form carries it, so one that comes twice, or late, does not fit."""
        facts = self.pupil["phone"], self.pupil["id"], self.last and self.last["id"], self.playing or self.game.number
        return base64.urlsafe_b64encode(hashlib.sha256(repr(facts).encode()).digest()[:9]).decode()


class Lesson:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.solved: dict[Rules, Exact] = {}

    # The teacher's side

    @property
    def settings(self) -> Any:
        return self.store.first("SELECT * FROM room")

    def set(self, name: str, value: object) -> None:
        value = SETTINGS[name](name, value)
        with self.store.together():
            self.store.write(f"UPDATE room SET {name} = ?", value)
            if name == "coach" and value != "off":  # a round is coached if the coach was on at any moment of it
                self.store.write("UPDATE rounds SET coach = 1 WHERE outcome IS NULL")

    def games(self) -> list[ClassGame]:
        rows = self.store.all("SELECT id, rules, seed, deals FROM games ORDER BY id")
        return [ClassGame(number, as_rules(rules), int(seed), deals) for number, rules, seed, deals in rows]

    def new_game(self, rules: Rules, seed: int | None = None, deals: str | None = None) -> None:
        """Without a seed, one follows from the last game's: the class has seen those cards."""
        with self.store.together():
            games = self.games()
            seed = seed_after(games[-1].seed, "next game") if seed is None else seed
            values = spec_of(rules), str(seed), deals or games[-1].deals
            self.store.write("INSERT INTO games (rules, seed, deals) VALUES (?, ?, ?)", *values)
        self.exact(rules)

    def exact(self, rules: Rules) -> Exact:
        """This may start a solve, so a pupil's page looks in `solved` instead."""
        with self.store.lock:
            if rules not in self.solved:
                self.solved[rules] = Exact(rules, lambda: self.store.closed)
            return self.solved[rules]

    def pupils(self) -> list[Any]:
        return self.store.all("SELECT * FROM pupils ORDER BY id")

    def rename(self, pupil: int, typed: str) -> None:
        with self.store.together():
            name = names.tidy(typed)
            if (other := self._called(name)) and other["id"] != pupil:
                raise ValueError(say.NAME_IS_ANOTHERS(name=name))
            self.store.write("UPDATE pupils SET name = ? WHERE id = ?", name, pupil)

    def free(self, pupil: int) -> None:
        """Sign a pupil's phone out. The next phone to give their name carries on from where they were."""
        self.store.write("UPDATE pupils SET phone = NULL WHERE id = ?", pupil)

    def remove(self, pupil: int) -> None:
        """Delete a pupil, with their guesses and rounds."""
        self.store.write("DELETE FROM pupils WHERE id = ?", pupil)

    def log(self, pupil: int | None = None) -> pd.DataFrame:
        """The finished rounds of the class or, without the seed, of one pupil."""
        with self.store.lock:
            games, room = {game.number: game for game in self.games()}, self.settings["id"]
            query = "SELECT * FROM rounds JOIN pupils ON pupils.id = pupil WHERE outcome IS NOT NULL"
            rows = self.store.all(f"{query} AND ? IN (0, pupil) ORDER BY rounds.id", pupil or 0)
        return table_of(
            {
                **row,
                "rules": spec_of(games[row["game"]].rules),
                "seed": None if pupil else games[row["game"]].seed_of(row["pupil"]),
                "player": names.shown(row),
                "session": f"s{room}g{row['game']}p{row['pupil']}",
                "coach": bool(row["coach"]),
            }
            for row in rows
        )

    # The pupils' side. A phone is known by a hash of its cookie.

    def join(self, phone: str, typed: str) -> None:
        with self.store.together():
            if self.seat(phone):
                return
            name = names.tidy(typed)
            if (other := self._called(name)) is None:
                self.add_pupil(name, phone)
            elif other["phone"] is None and not other["simulated"]:
                self.store.write("UPDATE pupils SET phone = ? WHERE id = ?", phone, other["id"])
            else:
                raise ValueError(say.NAME_IN_USE(name=name))

    def add_pupil(self, name: str, phone: str | None) -> None:
        """One without a phone is simulated."""
        if len(self.pupils()) >= MOST_PUPILS:
            raise ValueError(say.FULL(limit=MOST_PUPILS))
        self.store.write("INSERT INTO pupils (name, phone, simulated) VALUES (?, ?, ?)", name, phone, phone is None)

    def seat(self, phone: str) -> Seat | None:
        with self.store.lock:
            pupil = self.store.first("SELECT * FROM pupils WHERE phone = ?", phone)
            return None if pupil is None else self.seat_of(pupil)

    def seat_of(self, pupil: Any) -> Seat:
        query = "SELECT * FROM rounds WHERE pupil = ? ORDER BY game DESC, round DESC LIMIT 1"
        return Seat(pupil, self.settings, self.games()[-1], self.store.first(query, pupil["id"]))

    def table(self, seat: Seat) -> Table:
        """A pupil's latest round."""
        game = self.games()[int(seat.last["game"]) - 1]
        return game.table(seat.pupil["id"], seat.last["round"], seat.last["hits"], over=not seat.playing)

    def guess(self, seat: Seat, more_than_half: bool) -> None:
        if not seat.begun:
            self.store.write(
                "REPLACE INTO guesses VALUES (?, ?, ?)", seat.game.number, seat.pupil["id"], more_than_half
            )

    def move(self, seat: Seat, move: str) -> None:
        """A move that does not apply changes nothing. A hand that was dealt in an earlier game ends in that game."""
        if seat.settings["paused"]:
            return
        pupil, coached = seat.pupil["id"], seat.settings["coach"] != "off"
        if seat.playing:
            table = self.table(seat)
            if table.game and move in _BUTTONS and table.allows(_BUTTONS[move]):
                table.draw() if move == "hit" else table.end()
                self.keep(seat.last["game"], pupil, table.game, coached or seat.last["coach"])
        elif move == "start" and not seat.finished:
            game = Game(seat.game.rules, rng=seat.game.seed_of(pupil), round=seat.begun + 1)
            self.keep(seat.game.number, pupil, game, coached)

    def keep(self, number: int, pupil: int, game: Game, coached: bool) -> None:
        """Save a round as far as it has come. It gets a new id each time, higher than any before."""
        row = row_of(game) if game.over else {}
        values = number, pupil, game.round, dealt_in(game).hits, coached, *map(row.get, _ENDING)
        self.store.write("REPLACE INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *values)

    def _called(self, name: str) -> Any:
        wanted = names.likeness(name)
        return next((pupil for pupil in self.pupils() if names.likeness(pupil["name"]) == wanted), None)
