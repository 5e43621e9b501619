"""The steps of "Is this pack rigged?", the lesson with real cards."""

from functools import cache
from itertools import islice
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from twentyone import charts
from twentyone.charts._text import chart_language
from twentyone.helpers.arrays import Floats
from twentyone.helpers.checks import whole
from twentyone.helpers.markup import join, warning
from twentyone.probability import chances
from twentyone.texts import packs as say
from twentyone.texts import set_language, speaking
from twentyone.widgets.packs.pages import PackLesson, Page, Question, TallyForm, TruthForm, notes, tiles, verdicts
from twentyone.widgets.packs.tallies import ALTERED, FAIR, HANDS, LEVEL, shares, simulated
from twentyone.widgets.parts import Frame
from twentyone.widgets.steps import EXPLANATION, ClassList, Step

GUESS_SEED = 1  # of four fair packs, one of which looks rigged
FAIR_PACKS, HIGHEST_SUM = 10_000, 40  # on the chart of what luck does


def rigged_pack_step(step: int, *, language: str | None = None, explanation: str = "") -> None:
    """Show one step of "Is this pack rigged?", the lesson with real cards and no code.

    The class's tallies are kept in ``pack_tallies.json``, in the current folder. Step 3 lists the folder's classes.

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
    >>> t21.rigged_pack_step(3)  # a notebook shows the form for the tallies in place of this title
    Twenty-one
    """
    step, explanation = whole(1, 7)("step", step), EXPLANATION("explanation", explanation)
    lesson = lesson_in(Path.cwd())
    if language is not None:
        set_language(language)
    if step in _CHARTS:
        with speaking(chart_language(None)):
            _CHARTS[step]()
    lesson.steps.show(step, Step(*_parts(lesson, step), explanation=explanation, chart=step in _CHARTS))


@cache
def lesson_in(folder: Path) -> PackLesson:
    return PackLesson(folder)


def _parts(lesson: PackLesson, step: int) -> list[Frame]:
    def which_class() -> str:
        return warning(say.WHOSE_TALLIES() if lesson.asking else "")

    match step:
        case 1:
            lesson.begin()
            four = list(islice(simulated(False, seed=GUESS_SEED), 4))
            return [Question(lesson), Page(lambda: which_class() or join(tiles(four, tested=False), notes(four)))]
        case 3:
            return [ClassList(lesson), TallyForm(lesson)]
        case 5:
            return [Question(lesson), Page(lambda: which_class() or verdicts(lesson.sheet()))]
        case 6:
            return [Question(lesson), TruthForm(lesson)]
    return []


def _fair_pack() -> None:
    charts.chances(chances(FAIR, "dealer_count").query("dealer_count < 10"), title=say.A_FAIR_PACK())


def sums_by_luck() -> Floats:
    """Pearson's sum for the tallies of many fair packs."""
    counts = np.array([pack.tally for pack in islice(simulated(False, seed=1), FAIR_PACKS)])
    expected = HANDS * shares(FAIR)
    return np.asarray(((counts - expected) ** 2 / expected).sum(axis=1))


def _luck() -> None:
    sums = sums_by_luck()
    line = round(np.quantile(sums, 1 - LEVEL))
    title = say.LUCK(packs=FAIR_PACKS, hands=HANDS)
    ax = charts.axes(title=title, xlabel=say.CHI_SQUARE(highest=HIGHEST_SUM), ylabel=say.PACKS())
    parts = [sums[sums < line], sums[sums >= line].clip(max=HIGHEST_SUM)]
    labels = [say.USUAL(), say.UNUSUAL(line=line)]
    ax.hist(parts, range(HIGHEST_SUM + 2), stacked=True, rwidth=0.9, label=labels)
    ax.legend(fontsize=14, frameon=False)


def _what_to_count() -> None:
    _, pair = plt.subplots(1, 2, figsize=(12, 4.8), layout="constrained", sharey=True)
    for ax, (fact, title) in zip(pair, say.COUNTING.items(), strict=True):
        charts.axes(title=title(), ylabel=say.PERCENT(), ax=ax)
        for rules, name, shift in (FAIR, say.TRUTHS[False], -0.2), (ALTERED, say.TRUTHS[True], 0.2):
            table = chances(rules, fact).query("chance > 0.001")
            ax.bar(table[fact] + shift, 100 * table["chance"], 0.4, label=name())
        ax.locator_params(axis="x", integer=True, nbins=12)
    pair[1].legend(fontsize=14, frameon=False)


_CHARTS = {2: _fair_pack, 4: _luck, 7: _what_to_count}
