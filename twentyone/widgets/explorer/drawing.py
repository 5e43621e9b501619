"""The explorer's answers as HTML: a sentence with the odds, and the curve of the edge."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from markupsafe import Markup

from twentyone.engine import Rules, Run, changes_in_words, differences, game_in_words, nearest_preset
from twentyone.helpers.display import percent, width_of
from twentyone.helpers.markup import join, tag, warning
from twentyone.table.plots import Axis, draw_shares
from twentyone.texts import explorer as say
from twentyone.texts import names, results
from twentyone.widgets.controls.draft import Dial, is_number
from twentyone.widgets.explorer.answers import Answer, Questions

NOTHING = 1e-9  # a smaller edge, or change, is rounding error
WORD_ROOM = 0.22  # the share of a curve's width that a position such as "no limit" has to itself
LONG_HEADLINE, LONG_LABEL = 70, 36  # more letters need smaller type


def draw_verdict(questions: Questions) -> Markup:
    rules, baseline, failures = questions.rules, questions.baseline, questions.answers.failures
    now = None if questions.hidden else questions.answer
    before = now if rules == baseline else questions.answers.known.get(baseline)
    if failure := failures.get(rules) or failures.get(baseline):
        headline = warning(say.FAILED(problem=" ".join([repr(failure), *getattr(failure, "__notes__", [])])))
    elif questions.hidden:
        headline = tag("p", say.GUESS_WHO_LEADS() if rules == baseline else say.GUESS_WHO_GAINS())
    else:
        first, second = sentences(now, before) if now else (say.WORKING(), "")
        headline = tag("p.long" if width_of(first + second) > LONG_HEADLINE else "p", first, " ", tag("span", second))
    return join(
        tag("div.headline", headline, role="status"),
        _row("now", say.NOW(), _what_changed(rules, baseline, questions.dial.setting), now),
        _row("before", say.BASELINE(), game_in_words(baseline), before),
    )


def sentences(now: Answer, before: Answer | None) -> tuple[str, str]:
    """Who gains by the change, and who is then ahead. They say no more than the intervals allow."""
    if now.stand_in:
        return say.FIRST_LOOK(strategy=names.strategy(now.odds.strategy)), ""
    if now.at_least:
        return say.AT_LEAST(edge=percent(now.interval()[0], 1, signed=True)), say.CANNOT_COMPARE()
    if before and before.at_least:
        return _who_leads(now), say.CANNOT_COMPARE()
    if before is None or before.stand_in:
        return _who_leads(now), ""
    if now is before:
        return _who_leads(now), say.TRY_A_CHANGE()
    return _who_gains(now, before), _who_leads(now, before)


def _who_leads(answer: Answer, before: Answer | None = None) -> str:
    if not (leader := _leader(answer)):
        return say.FAIR() if answer.exact else say.MAY_BE_FAIR()
    return (say.STILL_FAVOURS if before and _leader(before) == leader else say.FAVOURS)(side=leader)


def _leader(answer: Answer) -> str:
    low, high = answer.interval()
    return _side(low) if low > NOTHING or high < -NOTHING else ""


def _who_gains(now: Answer, before: Answer) -> str:
    change, low, high = now.change_from(before)
    if now.exact and before.exact:
        size = f"{100 * abs(change):.2f}" if abs(change) >= 1e-4 else say.TINY()
        return say.GAINS(side=_side(change), size=size) if abs(change) > NOTHING else say.NO_CHANGE()
    if low <= 0 <= high:
        return say.TOO_CLOSE(size=f"{100 * max(-low, high):.2f}")
    size, error = f"{100 * abs(change):.1f}", f"{max(100 * (high - low) / 2, 0.1):.1f}"
    return say.GAINS_ABOUT(side=_side(change), size=size, error=error)


def _side(edge: float) -> str:
    return say.PLAYER() if edge > 0 else say.DEALER()


def _what_changed(rules: Rules, baseline: Rules, latest: str) -> str:
    """The changes from the baseline, the latest first; or the game's name, if it is another game altogether."""
    if len(differences(rules, baseline)) > len(nearest_preset(rules)[1]) + 2:
        return game_in_words(rules)
    return changes_in_words(rules, baseline, first=latest) or say.SAME_AS_BASELINE()


def edge_in_words(answer: Answer) -> str:
    edge, sign = (answer.interval()[0], "≥") if answer.at_least else (answer.odds.edge, "" if answer.exact else "≈")
    digits = 1 + answer.exact - (abs(edge) > 0.999)  # so that it is never wider than its place
    return sign + percent(edge, digits, signed=True)


def _row(kind: str, title: str, words: str, answer: Answer | None) -> Markup:
    long = width_of(title + words) > LONG_LABEL
    heading = tag("p.which.long" if long else "p.which", tag("b", title), words, title=words)
    figure = tag("b", edge_in_words(answer) if answer else "?")
    edge = tag("p.edge", tag("small", results.MEASURES["edge"]()), figure, title=results.EDGE_MEANS())
    if answer is None:
        return tag(f"div.odds.{kind}", heading, tag("div.bar"), edge)
    return tag(f"div.odds.{kind}", heading, draw_shares(answer.odds, int(answer.exact)), edge, _method(answer))


def _method(answer: Answer) -> Markup:
    strategy = names.strategy(answer.odds.strategy)
    if not isinstance(answer.odds, Run):
        return tag("p.method", say.EXACT(strategy=strategy))
    low, high = (percent(bound, 1, signed=True) for bound in answer.odds.interval())
    words = say.ESTIMATE(strategy=strategy, rounds=answer.odds.rounds, low=low, high=high)
    return tag("p.method.long", tag("b", say.A_BOUND() if answer.at_least else say.AN_ESTIMATE()), words, title=words)


class Dot(NamedTuple):
    value: Any
    x: str
    answer: Answer


def draw_curve(questions: Questions) -> Markup:
    """The edge over a dial's whole range. Places are percentages, so that the SVG stretches and its text does not."""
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
    marks = [*_ground(y), *_trend(row, y), *_dots(questions, dots, y)]
    picture = tag("svg", *marks, role="img", aria_label=say.CURVE(setting=label))
    plot = tag("div.plot", picture, *_ticks(dial, values, places))
    return join(plot, tag("p.caption", tag("b", label), _key(questions, dots)))


def _places(values: Sequence[Any]) -> list[float]:
    """From 0 to 1. Numbers stand to scale, and any other position stands apart, after them."""
    numbers = list(filter(is_number, values))
    others = len(values) - len(numbers)
    if len(numbers) < 2:
        return [(place + 0.5) / len(values) for place in range(len(values))]
    width = 0.94 - WORD_ROOM * others
    scaled = [0.03 + width * (number - numbers[0]) / (numbers[-1] - numbers[0]) for number in numbers]
    return scaled + [width + 0.06 + WORD_ROOM * (place + 0.5) for place in range(others)]


def _ground(y: Axis) -> Iterator[Markup]:
    """The player's side of the fair line and the dealer's, and the lines across."""
    yield tag("rect.ahead", width="100%", height=y(0))
    yield tag("svg", tag("rect.behind", width="100%", height="100%", y=y(0)))  # which cuts it off at the bottom
    yield y.levels(0, "100%", zero=say.FAIR_LINE())


def _ticks(dial: Dial, values: Sequence[Any], places: Sequence[str]) -> Iterator[Markup]:
    """The labels under the curve. Words wrap inside their own room, so that no two meet."""
    numbers = list(filter(is_number, values)) or [0]
    every = next(step for step in (1, 2, 5, 10, 20) if numbers[-1] - numbers[0] <= 12 * step)
    for value, x in zip(values, places, strict=True):
        if not is_number(value):
            room = 1 / len(values) if dial.choices else WORD_ROOM
            yield tag("span.words", dial.in_words(value), style=f"left:{x};width:{room:.0%}")
        elif value % every == 0:
            yield tag("span", dial.in_words(value), style=f"left:{x}")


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
