"""The edge over a dial's whole range, as SVG. Places are percentages, so that it stretches and its text does not."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from markupsafe import Markup

from twentyone.helpers.markup import join, tag
from twentyone.table.plots import Axis
from twentyone.texts import explorer as say
from twentyone.texts import names
from twentyone.widgets.controls.dials import Dial, is_number
from twentyone.widgets.explorer.answers import Answer
from twentyone.widgets.explorer.questions import Questions
from twentyone.widgets.explorer.verdict import edge_in_words


class Dot(NamedTuple):
    value: Any
    x: str
    answer: Answer


def draw_curve(questions: Questions) -> Markup:
    dial, label = questions.dial, questions.dial.label(questions.rules)
    values = [point.value for point in questions.curve]
    places = [f"{place:.1%}" for place in _places(values)]
    answers = [questions.answers.known.get(point.rules) if point.rules else None for point in questions.curve]
    row = [
        Dot(value, x, answer) if answer and not answer.stand_in else None
        for value, x, answer in zip(values, places, answers, strict=True)
    ]
    dots = [dot for dot in row if dot]
    # The fair line is always in sight, and a switch's dots have their figures above them.
    y = Axis([0, *(dot.answer.odds.edge for dot in dots)], 100, 12 if dial.choices else 0, 0.01, "%")
    marks = [*_ground(y), *_ticks(dial, values, places), *_trend(row, y), *_dots(questions, dots, y)]
    picture = tag("svg", *marks, role="img", aria_label=say.CURVE(setting=label))
    return join(tag("div.plot", picture), tag("p.caption", tag("b", label), _key(questions, dots)))


def _places(values: Sequence[Any]) -> list[float]:
    """From 0 to 1. Numbers stand to scale, and any other position stands apart, after them."""
    numbers = list(filter(is_number, values))
    others = len(values) - len(numbers)
    if len(numbers) < 2:
        return [(place + 0.5) / len(values) for place in range(len(values))]
    width = 0.94 - 0.22 * others
    scaled = [0.03 + width * (number - numbers[0]) / (numbers[-1] - numbers[0]) for number in numbers]
    return scaled + [width + 0.22 * place + 0.15 for place in range(others)]


def _ground(y: Axis) -> Iterator[Markup]:
    """The player's side of the fair line and the dealer's, and the lines across."""
    yield tag("rect.ahead", width="100%", height=y(0))
    yield tag("svg", tag("rect.behind", width="100%", height="100%", y=y(0)))  # which cuts it off at the bottom
    yield y.levels(0, "100%", zero=say.FAIR_LINE())


def _ticks(dial: Dial, values: Sequence[Any], places: Sequence[str]) -> Iterator[Markup]:
    numbers = list(filter(is_number, values)) or [0]
    every = next(step for step in (1, 2, 5, 10, 20) if numbers[-1] - numbers[0] <= 12 * step)
    for value, x in zip(values, places, strict=True):
        if not is_number(value) or value % every == 0:
            kind = ".crowded" if len(dial.choices) > 2 else ""
            yield tag(f"text.tick{kind}", dial.in_words(value), x=x, y="100%", dy="1.25em")


def _trend(row: Sequence[Dot | None], y: Axis) -> Iterator[Markup]:
    for left, right in pairwise(row):
        if left and right and left.answer.comparable and right.answer.comparable and is_number(right.value):
            yield tag("line.trend", x1=left.x, x2=right.x, y1=y(left.answer.odds.edge), y2=y(right.answer.odds.edge))


def _dots(questions: Questions, dots: Sequence[Dot], y: Axis) -> Iterator[Markup]:
    for value, x, answer in dots:
        tip = tag("title", names.SETTING_IS(setting=questions.dial.in_words(value), value=edge_in_words(answer)))
        place = dict(cx=x, cy=y(answer.odds.edge))
        if not answer.exact:
            low, high = answer.interval()
            yield tag("line", x1=x, x2=x, y1=y(max(low, y.ticks[0])), y2=y(min(high, y.ticks[-1])))
        yield tag("circle.solved" if answer.exact else "circle.estimated", tip, r=".25em", **place)
        if questions.dial.choices:
            yield tag("text.tick", edge_in_words(answer), x=x, y=place["cy"], dy="-.9em")
        if answer is questions.answers.known.get(questions.baseline):
            yield tag("circle.pinned", r=".65em", **place)
        if answer is questions.answer:
            yield tag("circle.here", tip, r=".45em", **place)


def _key(questions: Questions, dots: Sequence[Dot]) -> Markup:
    kinds = {
        "here": True,
        "pinned": any(point.rules == questions.baseline for point in questions.curve),
        "estimated": not all(dot.answer.exact for dot in dots),
    }
    return tag("span.key", *(join(tag(f"i.{kind}"), say.KEY[kind]()) for kind, shown in kinds.items() if shown))
