"""The explorer: change any rule, and see what it does to the odds.

`answers` works the odds out, a little better each time, and `questions` holds what was asked and what to work on next.
`verdict`, `curve` and `best_play` draw them as HTML. Only `layout` knows of widgets.
"""

from collections.abc import Iterable

from twentyone.engine import RulesLike, StrategyLike, as_rules, as_strategy, best
from twentyone.helpers.checks import FLAG, where
from twentyone.texts import explorer as say
from twentyone.texts import speaking
from twentyone.widgets.controls.draft import Draft
from twentyone.widgets.explorer.layout import Explorer
from twentyone.widgets.scheduling import scheduler_here

__all__ = ["explore"]

_FIELDS = where(lambda fields: isinstance(fields, Iterable), lambda fields: fields, say.SOME_FIELDS)


def explore(
    rules: RulesLike = "face_one",
    *,
    strategy: StrategyLike = best,
    fields: str | Iterable[str] | None = None,
    guess: bool = False,
    language: str | None = None,
) -> Explorer:
    """Sliders and switches for every rule, beside the odds that they give. Make it the last line of a cell.

    `rules` is the baseline. `fields` names the controls that are shown first, such as ["target", "pack.10"].
    `guess` opens it on "Guess first", with the answer hidden until it is asked for.
    Its `rules` are those on show, its `answers` are a table of all that was asked, and `wait()` waits for the last.
    """
    with speaking(language):
        rules, strategy = as_rules(rules), as_strategy(strategy)
        first = [fields] if isinstance(fields, str) else _FIELDS("fields", () if fields is None else fields)
        return Explorer(Draft(rules, first), strategy, FLAG("guess", guess), scheduler_here())
