"""A live class in a notebook: the board and the controls of a `twentyone.classroom` room, as widgets."""

from typing import TYPE_CHECKING

from twentyone.classroom import check_installed
from twentyone.engine import RulesLike, Seed
from twentyone.helpers.checks import whole
from twentyone.helpers.textfiles import FileName
from twentyone.texts import speaking

if TYPE_CHECKING:
    from twentyone.classroom.room import Room

__all__ = ["no_code_step", "open_room"]


def open_room(
    rules: RulesLike | None = None,
    *,
    file: FileName | None = None,
    rng: Seed = None,
    deals: str | None = None,
    rounds: int | None = None,
    coach: bool | str | None = None,
    language: str | None = None,
    host: str | None = None,
    port: int | None = None,
) -> "Room":
    """Open a room in which each pupil plays on a phone. Make it the last line of a cell, to see its board.

    `file` keeps every move, and the same call carries on from it. Whatever is not given is as the file has it; a new
    room plays "face_one". `deals` is "own" or, the default with `rng`, "same". `rounds` is a limit for each pupil, and
    `coach` is True, False or "after". `host="0.0.0.0"` lets phones in. If `port` is taken, the next free one is used.
    """
    with speaking(language):
        check_installed()
        from twentyone.classroom.opening import Call
        from twentyone.widgets.room.notebook import NotebookRoom, open_here

        return open_here(Call.of(rules, file, rng, deals, rounds, coach, language, host, port), NotebookRoom)


def no_code_step(step: int, *, language: str | None = None) -> None:
    """Run and show one step, from 1 to 7, of the lesson with no code. Any step may be run again, at any moment."""
    with speaking(language):
        check_installed()
        from twentyone.widgets.room.no_code import show_step

        show_step(whole(1, 7)("step", step))
