"""All that can happen in a room. Its state is the file and nothing else, so what is not saved has not happened."""

import base64
import hashlib
import json
import secrets
from dataclasses import dataclass
from typing import Any

import pandas as pd

from twentyone.classroom.roster import Roster, shown
from twentyone.classroom.store import Store
from twentyone.engine import SEED_BITS, Game, Rules, as_rules, dealt_in, spec_of
from twentyone.helpers.checks import FLAG, one_of, or_none, whole
from twentyone.roundlog.rows import hands_in, row_of, table_of
from twentyone.table.solving import Solving
from twentyone.texts import room as say

MOST_ROUNDS = 1000  # for one pupil in one game
SETTINGS: dict[str, Any] = {
    "revealed": FLAG,
    "paused": FLAG,
    "rounds": or_none(whole(1, MOST_ROUNDS)),
    "coach": one_of("off", "before", "after"),
    "hide_names": FLAG,
    "door_closed": FLAG,
    "show": one_of(*say.VIEWS),
}
_ENDING = ("deck", "player_total", "dealer_total", "outcome", "payoff")


def seed_after(seed: int, purpose: str) -> int:
    """Another seed, which follows from this one. Stored rooms rely on it, so it must stay as it is."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[: SEED_BITS // 8])


@dataclass(frozen=True)
class ClassGame:
    number: int
    rules: Rules
    seed: int
    deals: str  # "same" or "own"

    def seed_of(self, pupil: int) -> int:
        return self.seed if self.deals == "same" else seed_after(self.seed, f"pupil {pupil}")

    def deal(self, pupil: int, round: int, hits: int = 0) -> Game:
        game = Game(self.rules, rng=self.seed_of(pupil), round=round)
        for _ in range(hits):
            game.hit()
        return game

    def name_of_deal(self, pupil: int, round: int) -> str:
        """The same for rounds on the same cards. Unlike their seed, it deals no others."""
        return f"d{seed_after(self.seed_of(pupil), f'deal {round}'):012x}"


@dataclass(frozen=True)
class Seat:
    """Where one pupil stands just now."""

    pupil: Any
    settings: Any
    game: ClassGame  # the class's
    last: Any  # their hand in play, or else their latest round; it may be of another game, or None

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
        self.store, self.roster = store, Roster(store)
        self.solved: dict[Rules, Solving] = {}

    def close(self) -> None:
        self.store.close()
        for solving in list(self.solved.values()):
            solving.drop()

    # The teacher's side

    @property
    def settings(self) -> Any:
        return self.store.first("SELECT * FROM room")

    @property
    def title(self) -> str:
        """The class's name or, until it has one, its file's."""
        return str(self.settings["name"] or self.store.path.stem)

    @property
    def revealed(self) -> bool:
        """Whether the odds and results of the game that is on may show. Every board and phone goes by this alone.

        No class is guessing in a file that can only be read.
        """
        return bool(self.settings["revealed"]) or self.store.read_only

    @property
    def showing(self) -> str:
        """The board's view. The code to join stands in for the teacher's choice while pupils are coming back."""
        return "join" if self.roster.awaited() else str(self.settings["show"])

    def note(self, **facts: object) -> None:
        """Keep some facts in the `room` table."""
        with self.store.together():
            for name, value in facts.items():
                self.store.write(f"UPDATE room SET {name} = ? WHERE {name} IS NOT ?", value, value)

    def set(self, name: str, value: object) -> None:
        value = SETTINGS[name](name, value)
        with self.store.together():
            self.note(**{name: value})
            if name == "coach" and value != "off":  # a round is coached if the coach was on at any moment of it
                self.store.write("UPDATE rounds SET coach = 1 WHERE outcome IS NULL")
            elif name == "show":
                self.roster.stop_waiting()
            elif name == "revealed" and value and self.showing == "join":
                self.set("show", self.settings["show"].replace("join", "all"))

    def games(self) -> list[ClassGame]:
        rows = self.store.all("SELECT id, rules, seed, deals FROM games ORDER BY id")
        return [ClassGame(number, as_rules(rules), int(seed), deals) for number, rules, seed, deals in rows]

    @property
    def game(self) -> ClassGame:
        """The one that is on."""
        with self.store.lock:
            return self.games()[int(self.settings["game"]) - 1]

    def new_game(self, rules: Rules, seed: int | None = None, deals: str | None = None) -> None:
        """Without a seed, one follows from the last game's: the class has seen those cards."""
        with self.store.together():
            games = self.games()
            seed = seed_after(games[-1].seed, "next game") if seed is None else seed
            values = len(games) + 1, spec_of(rules), str(seed), deals or self.game.deals
            self.store.write("INSERT INTO games VALUES (?, ?, ?, ?)", *values)
            self.note(game=len(games) + 1, revealed=False)
        self.exact(rules)

    def exact(self, rules: Rules) -> Solving:
        """This may start a solve, so a pupil's page looks in `solved` instead."""
        with self.store.lock:
            if rules not in self.solved:
                self.solved[rules] = Solving(rules).start()
            return self.solved[rules]

    def is_mixed(self) -> bool:
        """Whether the class has both real pupils and simulated ones."""
        return len({pupil["simulated"] for pupil in self.roster.everyone()}) == 2

    def download(self, simulated: bool) -> pd.DataFrame:
        """The class's log. If it has real pupils, the simulated ones are left out unless they are asked for."""
        return self.log(simulated=simulated or not self.is_mixed())

    def log(self, pupil: int | None = None, simulated: bool = True) -> pd.DataFrame:
        """The finished rounds of the class, or of one pupil. Only the class's has a seed, and only if it was chosen."""
        with self.store.lock:
            games, chosen = self.games(), "seed" in json.loads(self.settings["opened_with"])
            query = "SELECT * FROM rounds JOIN pupils ON pupils.id = pupil WHERE outcome IS NOT NULL"
            query += " AND ? IN (0, pupil) AND (? OR NOT simulated) ORDER BY rounds.id"
            rows = self.store.all(query, pupil or 0, simulated)

        def in_the_log(row: Any) -> dict[str, object]:
            game: ClassGame = games[row["game"] - 1]
            return dict(row) | {
                "rules": spec_of(game.rules),
                **hands_in(game.rules, row["deck"], row["hits"]),
                "seed": game.seed_of(row["pupil"]) if chosen and not pupil else None,
                "deal": None if chosen else game.name_of_deal(row["pupil"], row["round"]),
                "player": shown(row),
                "coach": bool(row["coach"]),
            }

        return table_of(map(in_the_log, rows))

    # The pupils' side

    def seat(self, phone: str) -> Seat | None:
        with self.store.lock:
            pupil = self.store.first("SELECT * FROM pupils WHERE phone = ?", phone)
            return None if pupil is None else self.seat_of(pupil)

    def seat_of(self, pupil: Any) -> Seat:
        query = "SELECT * FROM rounds WHERE pupil = ? ORDER BY outcome IS NULL DESC, game = ? DESC, id DESC LIMIT 1"
        game = self.game
        return Seat(pupil, self.settings, game, self.store.first(query, pupil["id"], game.number))

    def guess(self, seat: Seat, more_than_half: bool) -> None:
        if not seat.begun:
            self.store.write(
                "REPLACE INTO guesses VALUES (?, ?, ?)", seat.game.number, seat.pupil["id"], more_than_half
            )

    def move(self, seat: Seat, move: str) -> None:
        """A move that does not apply changes nothing. A hand that was dealt in another game ends in that game."""
        if seat.settings["paused"]:
            return
        pupil, coached = seat.pupil["id"], seat.settings["coach"] != "off"
        if seat.playing:
            game = self.games()[seat.last["game"] - 1].deal(pupil, seat.last["round"], seat.last["hits"])
            if move == "hit" or (move == "stand" and game.view.can_stand):
                game.hit() if move == "hit" else game.stand()
                self.keep(seat.last["game"], pupil, game, coached or seat.last["coach"])
        elif move == "start" and not seat.finished:
            self.keep(seat.game.number, pupil, seat.game.deal(pupil, seat.begun + 1), coached)

    def keep(self, number: int, pupil: int, game: Game, coached: bool) -> None:
        """Save a round as far as it has come. It gets a new id each time, higher than any before.

        A session is named at its first round, and by chance, so two copies of one file never share a new one.
        """
        begun = self.store.first("SELECT session FROM rounds WHERE pupil = ? AND game = ? LIMIT 1", pupil, number)
        session = begun["session"] if begun else f"s{secrets.token_hex(6)}g{number}p{pupil}"
        row = row_of(game) if game.over else {}
        values = number, pupil, game.round, dealt_in(game).hits, coached, *map(row.get, _ENDING), session
        self.store.write("REPLACE INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *values)
