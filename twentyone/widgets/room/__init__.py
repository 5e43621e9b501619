"""A live class in a notebook: the board and the controls of a `twentyone.classroom` room, as widgets."""

from __future__ import annotations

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
) -> Room:
    """Open a room in which each pupil plays on a phone. Make it the last line of a cell, to see its board.

    It returns once the room is serving, and needs the `web` extra. Whatever is not given is as the file has it, so
    the same call carries on after a restart. The defaults below are those of a new room.

    Parameters
    ----------
    rules : str or Rules, default "face_one"
        The first game. Other rules than the last call's start a new game in the same file.
    file : str or Path, optional
        Keeps every move. By default it is a new ``class-DATE-TIME.sqlite`` in the current folder or, if that is
        read-only, at home.
    rng : int, optional
        The seed that chooses the deals. By default it is a secret one.
    deals : {"own", "same"}, optional
        Whether each pupil has other cards, or everyone's round n is round n of the seed. The default is "same" with
        `rng`, and otherwise "own".
    rounds : int, optional
        A limit for each pupil, in each game.
    coach : bool or "after", default False
        Whether a phone shows the odds of each choice: True before it is made, and "after" afterwards.
    language : {"en", "zh"}, optional
        By default, the one that `set_language` chose.
    host : str, default "127.0.0.1"
        Where the room listens. The default is for this computer only, until the teacher presses "Let phones in";
        "0.0.0.0" lets them in from the start.
    port : int, default 8866
        If it is taken, the next free one is used.

    Returns
    -------
    Room
        It has `url`, `history`, `new_game`, `rehearse` and `close`.

    Examples
    --------
    >>> room = t21.open_room("joker", file="7B.sqlite", rounds=5)
    >>> room.rehearse(4)
    >>> room.close()
    >>> len(room.history)
    20
    """
    with speaking(language):
        check_installed()
        from twentyone.classroom.room import Call
        from twentyone.widgets.room.notebook import open_here

        return open_here(Call.of(rules, file, rng, deals, rounds, coach, language, host, port))


def no_code_step(step: int, *, language: str | None = None, explanation: str = "") -> None:
    """Run and show one step of "Who wins in the long run?", the lesson with phones and no code.

    Any step may be run again, at any moment. Each class has a file in the current folder, and the first and last steps
    list them. It needs the `web` extra.

    Parameters
    ----------
    step : int
        From 1 to 7.
    language : {"en", "zh"}, optional
        By default, the one that `set_language` chose.
    explanation : str, optional
        Words that are folded under the step until a click, and again for each new class. ``**bold**`` is bold, and an
        empty line starts a paragraph.

    Returns
    -------
    None
        The step is shown in the notebook.

    Examples
    --------
    >>> t21.no_code_step(1)  # in a notebook, where a button of step 7 closes the room  # doctest: +SKIP
    """
    with speaking(language):
        check_installed()
        from twentyone.widgets.room.no_code import show_step
        from twentyone.widgets.steps import EXPLANATION

        show_step(whole(1, 7)("step", step), EXPLANATION("explanation", explanation))
