"""The play panel: the table of `twentyone.table` with buttons, and pages for the rules and for a class."""

import os

from twentyone.engine import Cards, RulesLike, Seed, as_rules
from twentyone.helpers.checks import FLAG, where
from twentyone.helpers.textfiles import FileName
from twentyone.helpers.typed import tidy
from twentyone.table.scorebook import Scorebook
from twentyone.table.state import Table
from twentyone.table.typed import LONGEST_NAME
from twentyone.texts import panel as say
from twentyone.texts import speaking
from twentyone.widgets.panel.layout import Panel

__all__ = ["play"]

_PLAYER = where(lambda name: isinstance(name, str) and len(name) <= LONGEST_NAME, tidy, say.A_NAME)
_LOG = where(lambda path: isinstance(path, str | os.PathLike) and bool(os.fspath(path)), os.fspath, say.A_FILE)


def play(
    rules: RulesLike = "face_one",
    *,
    rng: Seed = None,
    deck: Cards | None = None,
    language: str | None = None,
    coach: bool = False,
    player: str | None = None,
    log: FileName | None = None,
) -> Panel:
    """A card table to play at. Make it the last line of a cell; its `history` is the round log so far.

    `rng` is the class code: with the same one, round n is the same deck for everyone. `deck` lays some cards, such as
    "9H 7S 10D", on top of the first round. `coach` shows the odds before each choice. `player` is the name in the log.
    `log` names a CSV file to which each round is added, and from which a later panel carries on.
    """
    with speaking(language):
        rules, coach = as_rules(rules), FLAG("coach", coach)
        book = Scorebook(
            None if player is None else _PLAYER("player", player), None if log is None else _LOG("log", log)
        )
        return Panel(Table(rules, book, rng, deck), coach)
