"""Putting one exact question to many games."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import partial
from typing import TypeVar

from twentyone.engine import Rules, TooLarge, label_of
from twentyone.helpers.progress import progress_bar, within
from twentyone.helpers.workers import run_all
from twentyone.texts import results
from twentyone.texts import studies as say

T = TypeVar("T")


def for_each_game(
    question: Callable[..., T], games: Iterable[Rules], executor: Executor | None, progress: bool | None
) -> dict[Rules, T]:
    """The answer of `question(rules, progress=...)` for each different game."""
    games = list(dict.fromkeys(games))
    inner = within(progress) if executor is None else False
    answers = {}
    with progress_bar(len(games), results.GAMES, progress) as tick:
        for rules, answer in run_all(((rules, partial(_ask, question, rules, inner)) for rules in games), executor):
            answers[rules] = answer
            tick(1)
    return answers


def _ask(question: Callable[..., T], rules: Rules, progress: bool | None) -> T:
    try:
        return question(rules, progress=progress)
    except TooLarge as problem:
        raise TooLarge(say.UNDER_RULES(rules=label_of(rules), problem=problem)) from None
