"""The parts of the small pictures on the table, the explorer and a room's board. They take the page's own colours."""

from collections.abc import Iterable, Sequence
from math import ceil, floor

from markupsafe import Markup

from twentyone.engine import Outcome
from twentyone.helpers.display import percent
from twentyone.helpers.markup import join, tag
from twentyone.texts import results


class Axis:
    """Places numbers along one side of an SVG picture. It runs between round numbers that take in all the `values`."""

    def __init__(self, values: Sequence[float], start: float, end: float, least_step: float, unit: str = "") -> None:
        steps = (least_step * each for each in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000))
        step = next(each for each in steps if max(values) - min(values) <= 4 * each)
        first = floor(round(min(values) / step, 6))
        last = max(ceil(round(max(values) / step, 6)), first + 1)
        self.ticks = [number * step for number in range(first, last + 1)]
        self._start, self._length, self._unit = start, end - start, unit

    def __call__(self, value: float) -> str:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return f"{self._start + self._length * share:.1f}{self._unit}"

    def levels(self, left: object, right: object, edges: Iterable[float] | None = None, zero: str = "0") -> Markup:
        """For an axis of edges: a line across at each tick, or at these `edges`, with its figure to the left."""
        marks = []
        for edge in self.ticks if edges is None else edges:
            y, figure = self(edge), percent(edge, 0, signed=True) if edge else zero
            kind = "level" if edge else "level.fair"
            marks.append(tag(f"line.{kind}", x1=left, x2=right, y1=y, y2=y))
            marks.append(tag(f"text.{kind}", figure, x=left, dx="-.4em", y=y))
        return join(*marks)


def draw_shares(odds: object, digits: int = 1) -> Markup:
    """The chances of a win, a tie and a loss as one bar, with their figures under it."""
    parts, figures = [], []
    for outcome in Outcome:
        share = getattr(odds, outcome)
        parts.append(tag(f"i.{outcome}", style=f"width:{share:.2%}"))
        figures.append(tag(f"span.{outcome}", results.MEASURES[outcome](), " ", tag("b", percent(share, digits))))
    return join(tag("div.bar", *parts), tag("div.row.chances", *figures))
